/** Streams of bytes as lines. Our own, because stock splitters buffer a line of any length. */

export const TOO_LONG = Symbol("too long");

export async function* chunksOf(
  source: { read(buffer: Uint8Array): Promise<number | null> },
): AsyncGenerator<Uint8Array> {
  const buffer = new Uint8Array(256 * 1024);
  for (let count = await source.read(buffer); count !== null; count = await source.read(buffer)) {
    yield buffer.slice(0, count);
  }
}

/**
 * Lines without their line feed, each valid only until the next is asked for: one buffer serves
 * them all. A line that passes the limit is reported at once, and skipped.
 */
export async function* splitLines(
  chunks: AsyncIterable<Uint8Array>,
  limit: () => number,
): AsyncGenerator<Uint8Array | typeof TOO_LONG> {
  let buffer = new Uint8Array(4096);
  let size = 0;
  let isSkipping = false;
  const keep = (part: Uint8Array): void => {
    if (size + part.length > buffer.length) {
      // In long strides: pages that are never touched cost nothing, and outgrown buffers do.
      const larger = new Uint8Array(Math.min(limit(), 16 * (size + part.length)));
      larger.set(buffer.subarray(0, size));
      buffer = larger;
    }
    buffer.set(part, size);
    size += part.length;
  };
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length;) {
      const feed = chunk.indexOf(0x0a, start);
      const part = chunk.subarray(start, feed < 0 ? chunk.length : feed);
      if (!isSkipping && size + part.length > limit()) {
        [size, isSkipping] = [0, true];
        yield TOO_LONG;
      }
      if (!isSkipping) keep(part);
      if (feed < 0) break;
      if (!isSkipping) yield buffer.subarray(0, size);
      [start, size, isSkipping] = [feed + 1, 0, false];
    }
  }
  if (size > 0) yield buffer.subarray(0, size);
}
