/**
 * Fingerprints of cited lines. A run of lines hashes as a polynomial over its lines' hashes, so one
 * sliding pass finds it wherever it has moved to. Stored logs depend on these constants.
 */
import { hex32 } from "../base/hash.ts";

/** Two independent 32-bit hashes of each line of a file, without its line ending. */
export type LineHashes = [Int32Array, Int32Array];

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const BASES = [0x9e3779b1, 0x85ebca6b] as const;

export function hashLines(bytes: Uint8Array): LineHashes {
  const first: number[] = [];
  const second: number[] = [];
  const hasBom = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  for (let index = hasBom ? 3 : 0; index < bytes.length; index++) {
    let low = 0x811c9dc5;
    let high = 0x2545f491;
    for (; index < bytes.length; index++) {
      const byte = bytes[index] ?? 0;
      if (byte === CARRIAGE_RETURN && bytes[index + 1] === LINE_FEED) index++;
      if (byte === LINE_FEED || byte === CARRIAGE_RETURN) break;
      low = Math.imul(low ^ byte, 0x01000193);
      high = Math.imul(high ^ byte, 0x9e3779b1);
      high ^= high >>> 15;
    }
    first.push(low | 0);
    second.push(high | 0);
  }
  return [Int32Array.from(first), Int32Array.from(second)];
}

function hashRun(hashes: Int32Array, base: number, start: number, length: number): number {
  return hashes.subarray(start, start + length)
    .reduce((hash, line) => (Math.imul(hash, base) + line) | 0, 0);
}

/** Lines count from 1, and `to` is included. */
export function fingerprintOf(lines: LineHashes, from: number, to: number): string {
  return hex32(hashRun(lines[0], BASES[0], from - 1, to - from + 1)) +
    hex32(hashRun(lines[1], BASES[1], from - 1, to - from + 1));
}

/** The line at which the run that was `from` to `to` starts now, if it is still in the file. */
export function findRun(
  lines: LineHashes,
  fingerprint: string,
  from: number,
  to: number,
): number | undefined {
  const length = to - from + 1;
  const [hashes] = lines;
  if (length < 1 || length > hashes.length) return undefined;
  if (to <= hashes.length && fingerprintOf(lines, from, to) === fingerprint) return from;
  const wanted = parseInt(fingerprint.slice(0, 8), 16) | 0;
  let leaving = 1;
  for (let power = 0; power < length; power++) leaving = Math.imul(leaving, BASES[0]);
  let hash = hashRun(hashes, BASES[0], 0, length);
  // A first half that matches without the second is a fluke; many of them mean a forged log.
  for (let start = 0, flukes = 0; start + length <= hashes.length && flukes < 8; start++) {
    if (hash === wanted) {
      if (fingerprintOf(lines, start + 1, start + length) === fingerprint) return start + 1;
      flukes++;
    }
    const entering = hashes[start + length] ?? 0;
    hash = (Math.imul(hash, BASES[0]) + entering - Math.imul(hashes[start] ?? 0, leaving)) | 0;
  }
  return undefined;
}
