/** An index on disk. It is a cache: whatever is wrong with it, the logs and transcripts are read instead. */
import { MIB } from "../base/limits.ts";
import { ignoringErrors, readSmallFile, replaceLightly } from "../store/files.ts";
import type { Segment } from "./segment.ts";

export interface Indexed<Stamp> {
  /** What shows whether the source has changed since. */
  stamp: Stamp;
  segment: Segment;
}

/** Changes with how a segment is made. */
const INDEX_VERSION = 9;
const MOST_BYTES = 1024 * MIB;
const WORD_BYTES = Int32Array.BYTES_PER_ELEMENT;
/** The file is a checksum, the length of the table of contents, that table as JSON, and the segments. */
const HEADER_WORDS = 2;
const FNV_PRIME = 0x01000193;

/** Of every word but the first, which holds it. */
function checksum(words: Int32Array): number {
  let sum = INDEX_VERSION;
  for (let index = 1; index < words.length; index++) {
    sum = (Math.imul(sum, FNV_PRIME) + (words[index] ?? 0)) | 0;
  }
  return sum;
}

export function readIndex<Stamp>(path: string | undefined): Map<string, Indexed<Stamp>> {
  const index = new Map<string, Indexed<Stamp>>();
  const bytes = path && ignoringErrors(() => readSmallFile(path, MOST_BYTES));
  if (!bytes) return index;
  const words = new Int32Array(
    bytes.buffer,
    bytes.byteOffset,
    Math.floor(bytes.length / WORD_BYTES),
  );
  if (words.length <= HEADER_WORDS || words[0] !== checksum(words)) return index;
  let start = HEADER_WORDS + (words[1] ?? 0);
  const contents = new TextDecoder().decode(words.subarray(HEADER_WORDS, start));
  for (const { key, stamp, length } of JSON.parse(contents)) {
    index.set(key, { stamp, segment: words.subarray(start, start + length) });
    start += length;
  }
  return index;
}

export function writeIndex<Stamp>(
  path: string | undefined,
  index: ReadonlyMap<string, Indexed<Stamp>>,
): void {
  const table = [...index].map(([key, { stamp, segment }]) => ({
    key,
    stamp,
    length: segment.length,
  }));
  const contents = new TextEncoder().encode(JSON.stringify(table));
  const contentWords = Math.ceil(contents.length / WORD_BYTES);
  let start = HEADER_WORDS + contentWords;
  const words = new Int32Array(table.reduce((sum, { length }) => sum + length, start));
  const bytes = new Uint8Array(words.buffer);
  // Spaces pad the JSON to a whole number of words.
  bytes.fill(" ".charCodeAt(0), 0, start * WORD_BYTES);
  bytes.set(contents, HEADER_WORDS * WORD_BYTES);
  for (const { segment } of index.values()) {
    words.set(segment, start);
    start += segment.length;
  }
  words[1] = contentWords;
  words[0] = checksum(words);
  if (path) ignoringErrors(() => replaceLightly(path, bytes));
}
