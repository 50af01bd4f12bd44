/** Streams of bytes as lines, in bounded memory. */
import { concatBytes } from "../domain/decode_text.ts";

export const TOO_LONG = Symbol.for("think.tooLong");

export async function* chunksOf(
  source: { read(buffer: Uint8Array): Promise<number | null> },
): AsyncGenerator<Uint8Array> {
  const buffer = new Uint8Array(256 * 1024);
  for (let count = await source.read(buffer); count !== null; count = await source.read(buffer)) {
    yield buffer.slice(0, count);
  }
}

/** Lines without their line feed. One that passes the limit is reported at once, and skipped. */
export async function* splitLines(
  chunks: AsyncIterable<Uint8Array>,
  limit: () => number,
): AsyncGenerator<Uint8Array | typeof TOO_LONG> {
  let parts: Uint8Array[] = [];
  let size = 0;
  let isSkipping = false;
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length;) {
      const feed = chunk.indexOf(0x0a, start);
      const end = feed < 0 ? chunk.length : feed;
      size += end - start;
      if (!isSkipping) parts.push(chunk.subarray(start, end));
      if (!isSkipping && size > limit()) {
        [parts, isSkipping] = [[], true];
        yield TOO_LONG;
      }
      start = end + 1;
      if (feed < 0) break;
      const line = isSkipping ? undefined : concatBytes(parts);
      [parts, size, isSkipping] = [[], 0, false];
      if (line) yield line;
    }
  }
  if (parts.length > 0) yield concatBytes(parts);
}
