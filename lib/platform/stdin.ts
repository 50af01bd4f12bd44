import { concatBytes } from "../base/bytes.ts";
import type { Input } from "./context.ts";
import { TIMED_OUT, within } from "./deadline.ts";

export interface InputLimits {
  /** How long to wait for the first byte, and between later ones. Absent: for ever. */
  firstMs?: number;
  laterMs?: number;
  maxBytes: number;
  /** Lets a reader of JSON stop before the writer closes the stream. */
  isEnough?: (bytes: Uint8Array) => boolean;
}

export interface Received {
  bytes: Uint8Array;
  ending: "complete" | "silent" | "stalled" | "too long";
}

export async function readInput(input: Input, limits: InputLimits): Promise<Received> {
  const parts: Uint8Array[] = [];
  const buffer = new Uint8Array(65536);
  const received = (ending: Received["ending"]): Received => ({
    bytes: concatBytes(parts),
    ending,
  });
  for (let size = 0; size <= limits.maxBytes;) {
    const waitMs = size === 0 ? limits.firstMs : limits.laterMs;
    const reading = input.read(buffer);
    const count = await (waitMs === undefined ? reading : within(waitMs, reading));
    if (count === TIMED_OUT) return received(size === 0 ? "silent" : "stalled");
    if (count === null) return received("complete");
    parts.push(buffer.slice(0, count));
    size += count;
    // Only what ends like a whole value is worth joining up.
    if (
      buffer.subarray(Math.max(0, count - 8), count).includes(0x7d) &&
      limits.isEnough?.(concatBytes(parts))
    ) return received("complete");
  }
  return received("too long");
}
