/** One line of a log, from bytes and to bytes. */
import { ThinkError } from "../base/error.ts";
import { isRecord, parseJson } from "../base/json.ts";
import { MIB } from "../base/limits.ts";
import { byteLength } from "../base/text/shorten.ts";
import { isoTime } from "../base/time.ts";
import { type Event, FORMAT_VERSION, type Header } from "./event.ts";

export const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;

const strictDecoder = new TextDecoder("utf-8", { fatal: true });

export function utf8(bytes: Uint8Array): string | undefined {
  try {
    return strictDecoder.decode(bytes);
  } catch {
    return undefined;
  }
}

/** Without the blank space, BOM or CR of an editor, or the zeros that a power cut leaves. */
export function unpadded(line: string): string {
  let start = 0;
  let end = line.length;
  while (line.charCodeAt(start) <= 0x20 || line.charCodeAt(start) === 0xfeff) start++;
  while (end > start && line.charCodeAt(end - 1) <= 0x20) end--;
  return line.slice(start, end);
}

/** A record whose times another program has spelled its own way, with the log's spelling. */
export function withPlainTimes(record: unknown): unknown {
  if (!isRecord(record)) return record;
  for (const key of ["at", "latestAt"]) {
    const time = record[key];
    if (
      typeof time === "string" &&
      !(time.length === 24 && time[10] === "T" && time[19] === "." && time[23] === "Z")
    ) record[key] = isoTime(time) ?? time;
  }
  return record;
}

/** The same bytes with a line feed for each bare CR, so that no offset moves. JSON holds no raw CR. */
export function withLineFeeds(bytes: Uint8Array): Uint8Array {
  for (
    let at = bytes.indexOf(CARRIAGE_RETURN);
    at >= 0;
    at = bytes.indexOf(CARRIAGE_RETURN, at + 1)
  ) {
    if (bytes[at + 1] !== LINE_FEED) bytes[at] = LINE_FEED;
  }
  return bytes;
}

/** The JSON object on a line, if there is one. */
export function parseLine(line: string | undefined): unknown {
  const text = unpadded(line ?? "");
  return text.startsWith("{") && text.endsWith("}") ? withPlainTimes(parseJson(text)) : undefined;
}

export function parseLineBytes(bytes: Uint8Array): unknown {
  return parseLine(utf8(bytes));
}

export function refuseNewerFormat(first: unknown, path: string): void {
  if (!isRecord(first) || first.format !== "think") return;
  if (typeof first.version !== "number" || first.version <= FORMAT_VERSION) return;
  throw new ThinkError(
    `${path} is in log format ${first.version}, and this think reads up to ${FORMAT_VERSION}`,
    "upgrade think; the file was not touched",
    "newer",
  );
}

/** A log's lines in pieces of about 1 MiB, to be written from byte `offset` on. Bytes go as they are. */
export function encodeLines(
  lines: readonly (Header | Event | Uint8Array)[],
  offset: number,
): Uint8Array[] {
  const pieces: Uint8Array[] = [];
  let text = "";
  const flush = (): void => {
    if (text !== "") pieces.push(new TextEncoder().encode(text));
    text = "";
  };
  for (const record of lines) {
    if (record instanceof Uint8Array) {
      flush();
      pieces.push(record);
      offset += record.length;
      continue;
    }
    const line = JSON.stringify("type" in record ? { ...record, offset } : record) + "\n";
    offset += byteLength(line);
    text += line;
    if (text.length >= MIB) flush();
  }
  flush();
  return pieces;
}
