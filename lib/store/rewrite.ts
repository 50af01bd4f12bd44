/** A log's bytes with other records in place of its own. Lines that hold none keep their place. */
import { type Event, FORMAT_VERSION, type Header, isEvent, isHeader } from "../log/event.ts";
import { identified } from "../log/identity.ts";
import { encodeLines, LINE_FEED, parseLineBytes } from "../log/lines.ts";
import type { Log } from "./codec.ts";

export interface Rewrite {
  header: Header;
  /** One for each of the log's events, in order, and then any new ones. */
  events: readonly Event[];
  /** Gives a damaged line's replacement, if it is to have one. */
  mend?: (line: string, isFirst: boolean) => string | undefined;
}

/** The result is in the current format, and has one line for each step number. */
export function rewriteLog(
  log: Log,
  bytes: Uint8Array,
  { header, events, mend }: Rewrite,
): Uint8Array[] {
  const remaining = identified(events).values();
  const doubled = new Set(log.doubled.map(({ line }) => line));
  const lines: (Header | Event | Uint8Array)[] = [];
  let isHeaderPlaced = false;
  for (let start = 0, number = 1; start < log.end; number++) {
    const feed = bytes.indexOf(LINE_FEED, start);
    const line = bytes.subarray(start, feed < 0 || feed > log.end ? log.end : feed);
    start += line.length + 1;
    const record = parseLineBytes(line);
    if (isEvent(record)) {
      const event = doubled.has(number) ? undefined : remaining.next().value;
      if (event) lines.push(event);
    } else if (isHeader(record) && !isHeaderPlaced) {
      lines.push({ ...header, version: FORMAT_VERSION });
      isHeaderPlaced = true;
    } else {
      const mended = mend?.(new TextDecoder().decode(line).trimEnd(), number === 1);
      lines.push(mended ? new TextEncoder().encode(mended) : line, Uint8Array.of(LINE_FEED));
    }
  }
  return encodeLines(lines.concat([...remaining]), 0);
}
