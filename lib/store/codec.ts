/** Bytes to events and back, telling an unfinished last line from a damaged one. No I/O. */
import { ThinkError } from "../base/error.ts";
import { digest } from "../base/hash.ts";
import { isRecord, parseJson } from "../base/json.ts";
import { LIMITS, MIB } from "../base/limits.ts";
import { byteLength } from "../base/text/shorten.ts";
import type { Chain } from "../chain/chain.ts";
import { applyEvent, emptyChain } from "../chain/fold.ts";
import { chainIdFrom, isChainId } from "../log/chain_id.ts";
import { bareHeader, type Event, FORMAT_VERSION, type Header, LOST_GOAL } from "../log/event.ts";
import { isEvent, isHeader } from "../log/event_check.ts";
import { basename } from "../platform/path.ts";

export const LINE_FEED = 0x0a;
const MAGIC = '{"format":"think",';
/** `{"type":"step","step":1,"at":"…","text":"x"}`: a shorter damaged line was never a step. */
const SHORTEST_STEP_LINE = 67;
/** A file whose header is damaged is ours if it has an event among this many lines. */
const RECOGNITION_LINES = 50;

export interface Log {
  chain: Chain;
  events: Event[];
  /** False where only the state is wanted: a long log reads faster if its events are let go. */
  keepsEvents: boolean;
  /** Line numbers, counting from 1. */
  damaged: number[];
  /** How many line feeds have been read. */
  lines: number;
  /** Where the next line belongs. Bytes past it are an unfinished write. */
  end: number;
  /** Whether the last line is whole but lacks its line feed. */
  unterminated: boolean;
}

const strictDecoder = new TextDecoder("utf-8", { fatal: true });

function utf8(bytes: Uint8Array): string | undefined {
  try {
    return strictDecoder.decode(bytes);
  } catch {
    return undefined;
  }
}

/** What can be read of bytes that are not UTF-8, with a mark at the end so that it never parses. */
function lossy(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes) + "\ufffd";
}

/** Without the blank space, BOM or CR of an editor, or the zeros that a power cut leaves. */
function unpadded(line: string): string {
  let start = 0;
  let end = line.length;
  while (line.charCodeAt(start) <= 0x20 || line.charCodeAt(start) === 0xfeff) start++;
  while (end > start && line.charCodeAt(end - 1) <= 0x20) end--;
  return line.slice(start, end);
}

/** The JSON object on a line, if there is one. */
function parseLine(line: string | undefined): unknown {
  if (line?.[0] === "{" && line[line.length - 1] === "}") return parseJson(line);
  const text = unpadded(line ?? "");
  return text.startsWith("{") && text.endsWith("}") ? parseJson(text) : undefined;
}

export function parseLineBytes(bytes: Uint8Array): unknown {
  return parseLine(utf8(bytes));
}

/** Visits the lines of `bytes`, which ends in a line feed. One that is not UTF-8 cannot parse. */
function eachLine(bytes: Uint8Array, visit: (line: string) => void, blockBytes = 65536): void {
  for (let start = 0; start < bytes.length;) {
    const end = bytes.indexOf(LINE_FEED, Math.min(start + blockBytes, bytes.length - 1));
    const block = bytes.subarray(start, end);
    const text = utf8(block);
    if (text !== undefined) text.split("\n").forEach(visit);
    else if (blockBytes > 0) eachLine(bytes.subarray(start, end + 1), visit, 0);
    else visit(lossy(block));
    start = end + 1;
  }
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

/** An id that is the same on every read, for a file that does not state one. */
export function chainIdOfPath(path: string): string {
  const stem = basename(path).replace(/\.jsonl$/, "");
  if (stem.length === 6 && isChainId(stem)) return stem;
  return chainIdFrom((digest(path).match(/../g) ?? []).map((pair) => parseInt(pair, 16)));
}

function standInHeader(damagedLine: string, path: string, at: string | undefined): Header {
  const id = /"chain":"([a-z0-9]{6})"/.exec(damagedLine.slice(0, 200))?.[1] ?? chainIdOfPath(path);
  return bareHeader(at ?? new Date(0).toISOString(), LOST_GOAL, id);
}

export function emptyLog(header: Header, keepsEvents = true): Log {
  return {
    chain: emptyChain(header),
    events: [],
    keepsEvents,
    damaged: [],
    lines: 0,
    end: 0,
    unterminated: false,
  };
}

/** A damaged line may have been an acknowledged step, whose number must not be given out again. */
function reserveNumber(chain: Chain, line: string): void {
  const claimed = Number(/"step":(\d{1,6}),/.exec(line.slice(0, 200))?.[1]);
  const wasStep = claimed === chain.lastStep + 1 ||
    (claimed !== chain.lastStep && line.length >= SHORTEST_STEP_LINE);
  if (wasStep && chain.lastStep < LIMITS.entries) chain.lastStep++;
}

export function takeEvent(log: Log, event: Event): void {
  applyEvent(log.chain, event);
  if (log.keepsEvents) log.events.push(event);
}

/** Reads on from `log.end`: `bytes` is the rest of the file. */
export function continueLog(log: Log, bytes: Uint8Array): void {
  const finished = bytes.lastIndexOf(LINE_FEED) + 1;
  eachLine(bytes.subarray(0, finished), (line) => {
    log.lines++;
    const value = parseLine(line);
    if (isEvent(value)) takeEvent(log, value);
    else if (line.trim() !== "" && !isHeader(value)) {
      log.damaged.push(log.lines);
      if (log.lines > 1) reserveNumber(log.chain, line);
    }
  });
  log.end += finished;
  let end = bytes.length;
  while (end > finished && bytes[end - 1] === 0) end--;
  const last = end > finished ? parseLineBytes(bytes.subarray(finished, end)) : undefined;
  if (!isEvent(last) && !isHeader(last)) return;
  if (isEvent(last)) takeEvent(log, last);
  log.end += end - finished;
  log.unterminated = true;
}

/** The first lines that hold anything, finished or not. */
function* openingLines(bytes: Uint8Array): Generator<string> {
  for (let start = 0, count = 0; start < bytes.length && count < RECOGNITION_LINES; count++) {
    const feed = bytes.indexOf(LINE_FEED, start);
    const end = feed < 0 ? bytes.length : feed;
    const line = bytes.subarray(start, end);
    const text = unpadded(utf8(line) ?? lossy(line));
    if (text !== "") yield text;
    start = end + 1;
  }
}

/** `empty`: nothing, or only the start of a header. `foreign`: some other kind of file. */
export function decodeLog(
  bytes: Uint8Array,
  path: string,
  keepsEvents = true,
): Log | "empty" | "foreign" {
  const opening = openingLines(bytes);
  const firstLine: string | undefined = opening.next().value;
  if (firstLine === undefined) return unpadded(utf8(bytes) ?? "?") === "" ? "empty" : "foreign";
  const parsed = parseLine(firstLine);
  refuseNewerFormat(parsed, path);
  const isOurs = (value: unknown): value is Header | Event => isHeader(value) || isEvent(value);
  const first = isOurs(parsed) ? parsed : Array.from(opening, parseLine).find(isOurs);
  refuseNewerFormat(first, path);
  if (!first) {
    const startsLikeOurs = firstLine.startsWith(MAGIC) || MAGIC.startsWith(firstLine);
    if (startsLikeOurs && !bytes.includes(LINE_FEED)) return "empty";
    if (!firstLine.startsWith(MAGIC)) return "foreign";
  }
  const header = isHeader(first) ? first : standInHeader(firstLine, path, first?.at);
  const log = emptyLog(header, keepsEvents);
  continueLog(log, bytes);
  return log;
}

/** The lines for `records`, to be written from byte `offset` on, in pieces of about 1 MiB. */
export function encodeLines(records: readonly (Header | Event)[], offset: number): Uint8Array[] {
  const pieces: Uint8Array[] = [];
  let text = "";
  records.forEach((record, index) => {
    const line = JSON.stringify("type" in record ? { ...record, offset } : record) + "\n";
    const isLast = index === records.length - 1;
    if (!isLast) offset += byteLength(line);
    text += line;
    if (!isLast && text.length < MIB) return;
    pieces.push(new TextEncoder().encode(text));
    text = "";
  });
  return pieces;
}
