/** The recall index on disk. It is a cache: whatever is wrong with it, the logs are read instead. */
import { digest } from "../base/hash.ts";
import { MIB } from "../base/limits.ts";
import { join } from "../platform/path.ts";
import { VERSION } from "../version.ts";
import { indexFolder } from "./cache.ts";
import { ignoringErrors, readSmallFile, replaceLightly } from "./files.ts";
import type { Places } from "./places.ts";

export interface Indexed {
  /** Changes whenever the log does. */
  stamp: string;
  segment: Int32Array;
}

/** Changes with how a segment is made. */
const INDEX_VERSION = 6;
/** The checksum, and the length in words of the table of contents. */
const OPENING_WORDS = 2;

function checksum(words: Int32Array): number {
  let sum = INDEX_VERSION;
  for (let index = 1; index < words.length; index++) {
    sum = (Math.imul(sum, 0x01000193) + (words[index] ?? 0)) | 0;
  }
  return sum;
}

export function indexPath(places: Places, all: boolean): string | undefined {
  const root = all ? places.stateFolder : places.stores[0]?.root;
  return root && join(indexFolder(root), digest(`${VERSION} ${all ? "all" : places.project}`));
}

/** By the log's path. */
export function readIndex(path: string | undefined): Map<string, Indexed> {
  return ignoringErrors(() => {
    const bytes = readSmallFile(path ?? "", 1024 * MIB) ?? new Uint8Array();
    const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
    if (words[0] !== checksum(words)) return undefined;
    let start = OPENING_WORDS + (words[1] ?? 0);
    const contents: [path: string, stamp: string, length: number][] = JSON.parse(
      new TextDecoder().decode(bytes.subarray(4 * OPENING_WORDS, 4 * start)),
    );
    return new Map(
      contents.map((
        [log, stamp, length],
      ) => [log, { stamp, segment: words.subarray(start, start += length) }]),
    );
  }) ?? new Map();
}

export function writeIndex(path: string | undefined, index: ReadonlyMap<string, Indexed>): void {
  const contents = new TextEncoder().encode(
    JSON.stringify([...index].map(([log, { stamp, segment }]) => [log, stamp, segment.length])),
  );
  const contentWords = Math.ceil(contents.length / 4);
  let start = OPENING_WORDS + contentWords;
  const words = new Int32Array(
    [...index.values()].reduce((sum, { segment }) => sum + segment.length, start),
  );
  const bytes = new Uint8Array(words.buffer);
  bytes.fill(0x20, 4 * OPENING_WORDS, 4 * start).set(contents, 4 * OPENING_WORDS);
  for (const { segment } of index.values()) {
    words.set(segment, start);
    start += segment.length;
  }
  words[1] = contentWords;
  words[0] = checksum(words);
  ignoringErrors(() => path && replaceLightly(path, bytes));
}
