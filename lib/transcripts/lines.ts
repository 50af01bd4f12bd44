/** A transcript's lines and records, in bounded memory, and without the images that are most of their bytes. */

import { concatBytes } from "../base/bytes.ts";
import { isRecord } from "../base/json.ts";
import { MIB } from "../base/limits.ts";
import type { Fields } from "../hosts/records.ts";
import { LINE_FEED, parseLine } from "../log/lines.ts";
import type { TranscriptFile } from "./transcript_file.ts";

const BLOCK_BYTES = MIB;
const MOST_LINE_BYTES = 12 * MIB;
/** This much base64 with nothing else in it is part of an image. */
const PIECE_BYTES = 4096;
const SPACE = 0x20;
/** A host that is killed in mid-write can leave a record, whole or torn, and another on one line. */
const RECORD_START = /(?<![:[,])(?=\{"(?:type|parentUuid|timestamp|id)":)/;
const MOST_RECORDS_ON_LINE = 10;

const decoder = new TextDecoder();

function isImageData(piece: Uint8Array): boolean {
  return piece.length === PIECE_BYTES && !piece.includes(SPACE) &&
    !/[^A-Za-z\d+/]/.test(decoder.decode(piece));
}

/** The bytes less the inside of any image. They lie within a JSON string, so the JSON stays valid. */
function withoutImages(bytes: Uint8Array): Uint8Array[] {
  const kept: Uint8Array[] = [];
  let [from, isInImage] = [0, false];
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    const isImage = isImageData(bytes.subarray(at, at + PIECE_BYTES));
    // An image's first piece stays: it may finish an escape.
    if (isImage && isInImage) {
      if (from < at) kept.push(bytes.slice(from, at));
      from = at + PIECE_BYTES;
    }
    isInImage = isImage;
  }
  return [...kept, from === 0 ? bytes : bytes.slice(from)];
}

function sizeOf(parts: readonly Uint8Array[]): number {
  return parts.reduce((sum, part) => sum + part.length, 0);
}

/** Where to start so as to read no more than `most` bytes, not counting images. */
export function startWithin(file: TranscriptFile, end: number, most: number): number {
  if (end <= most) return 0;
  let start = end;
  for (let left = most; left > 0 && start > 0; start = Math.max(0, start - BLOCK_BYTES)) {
    left -= sizeOf(withoutImages(file.read(Math.max(0, start - BLOCK_BYTES), start)));
  }
  return start;
}

/** The lines that start from `start` on and before `end`, each with its offset. `pace` is for a caller that may stop early. */
export function* linesOf(
  file: TranscriptFile,
  start: number,
  end: number,
  pace?: "sparingly",
): Generator<[line: string, offset: number]> {
  // Older Gemini CLI wrote one document.
  const isDocument = file.path.endsWith(".json");
  let parts: Uint8Array[] = [];
  let [lineStart, held] = [start, 0];
  const hold = (bytes: Uint8Array): void => {
    const kept = withoutImages(bytes);
    held += sizeOf(kept);
    parts = held > MOST_LINE_BYTES ? [] : parts.concat(kept);
  };
  for (let offset = start; offset < file.size && lineStart < end;) {
    const wanted = Math.min(
      BLOCK_BYTES,
      Math.max(pace ? 0 : end - offset, offset - lineStart, 16_384),
    );
    const block = file.read(offset, Math.min(file.size, offset + wanted));
    if (block.length === 0) break;
    let from = 0;
    for (
      let feed = isDocument ? -1 : block.indexOf(LINE_FEED);
      feed >= 0;
      feed = block.indexOf(LINE_FEED, from)
    ) {
      const line = block.subarray(from, feed);
      const isPlain = held === 0 && line.length < 8 * PIECE_BYTES;
      if (!isPlain) hold(line);
      yield [decoder.decode(isPlain ? line : concatBytes(parts)), lineStart];
      if (!isPlain) [parts, held] = [[], 0];
      from = feed + 1;
      if ((lineStart = offset + from) >= end) return;
    }
    hold(block.subarray(from));
    offset += block.length;
  }
  if (held > 0) yield [decoder.decode(concatBytes(parts)), lineStart];
}

export function recordsOnLine(line: string): Fields[] {
  const record = parseLine(line);
  return isRecord(record)
    ? [record]
    : line.split(RECORD_START, MOST_RECORDS_ON_LINE).map(parseLine).filter(isRecord);
}
