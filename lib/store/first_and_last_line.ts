/** The short way through a log: its first and last lines, whatever lies between. */
import type { ChainHead } from "../chain/chain.ts";
import { chainHeadAfter } from "../chain/head.ts";
import { FORMAT_VERSION, isEvent, isHeader } from "../log/event.ts";
import { LINE_FEED, parseLineBytes } from "../log/lines.ts";
import { readRange } from "./files.ts";

/** Most lines fit the first; past the last, a full read is no slower. */
const WINDOWS = [4096, 65536, 2 * 1024 * 1024];

function firstLine(file: Deno.FsFile, size: number): Uint8Array | undefined {
  for (const window of WINDOWS) {
    const bytes = readRange(file, 0, Math.min(size, window));
    const feed = bytes.indexOf(LINE_FEED);
    if (feed >= 0) return bytes.subarray(0, feed + 1);
  }
  return undefined;
}

function lastLine(file: Deno.FsFile, size: number): Uint8Array | undefined {
  for (const window of WINDOWS) {
    const bytes = readRange(file, Math.max(0, size - window), size);
    if (bytes.at(-1) !== LINE_FEED) return undefined;
    const feed = bytes.lastIndexOf(LINE_FEED, -2);
    if (feed >= 0) return bytes.subarray(feed + 1);
  }
  return undefined;
}

/** `undefined` unless both lines are just as we wrote them; the full read handles everything else. */
export function readChainEnds(file: Deno.FsFile, size: number): ChainHead | undefined {
  const first = firstLine(file, size);
  const header = first && parseLineBytes(first);
  if (!isHeader(header) || header.version > FORMAT_VERSION) return undefined;
  if (first?.length === size) return chainHeadAfter(header, undefined);
  const last = lastLine(file, size);
  const event = last && parseLineBytes(last);
  return isEvent(event) && event.offset === size - (last?.length ?? 0)
    ? chainHeadAfter(header, event)
    : undefined;
}
