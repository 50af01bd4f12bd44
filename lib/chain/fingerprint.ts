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
  let hash = 0;
  for (let line = start; line < start + length; line++) {
    hash = (Math.imul(hash, base) + (hashes[line] ?? 0)) | 0;
  }
  return hash;
}

/** Lines count from 1, and `to` is included. */
export function fingerprintOf(lines: LineHashes, from: number, to: number): string {
  return hex32(hashRun(lines[0], BASES[0], from - 1, to - from + 1)) +
    hex32(hashRun(lines[1], BASES[1], from - 1, to - from + 1));
}

/** Each is as large as the file has lines, so few are kept. */
const MOST_WINDOWS = 24;

/** Finds runs of lines in one file. A pass over it serves every run of that length. */
export class RunFinder {
  readonly #windows = new Map<number, Int32Array>();

  constructor(readonly lines: LineHashes) {}

  get count(): number {
    return this.lines[0].length;
  }

  /** The first hash of the run of `length` lines that starts at each line. */
  #windowsOf(length: number): Int32Array {
    const known = this.#windows.get(length);
    if (known) return known;
    const [hashes] = this.lines;
    const windows = new Int32Array(hashes.length - length + 1);
    let leaving = 1;
    for (let power = 0; power < length; power++) leaving = Math.imul(leaving, BASES[0]);
    let hash = hashRun(hashes, BASES[0], 0, length);
    for (let start = 0; start < windows.length; start++) {
      windows[start] = hash;
      const entering = hashes[start + length] ?? 0;
      hash = (Math.imul(hash, BASES[0]) + entering - Math.imul(hashes[start] ?? 0, leaving)) | 0;
    }
    if (this.#windows.size >= MOST_WINDOWS) this.#windows.clear();
    this.#windows.set(length, windows);
    return windows;
  }

  /** The lines at which a run with this fingerprint starts: the first `most` of them. */
  startsOf(fingerprint: string, length: number, most = Infinity): number[] {
    if (length < 1 || length > this.count) return [];
    const [first = 0, second] = [0, 8].map((at) => parseInt(fingerprint.slice(at, at + 8), 16) | 0);
    const windows = this.#windowsOf(length);
    const starts: number[] = [];
    // A first half that matches without the second is a fluke; many of them mean a forged log.
    for (
      let at = windows.indexOf(first), flukes = 0;
      at >= 0 && flukes < 8;
      at = windows.indexOf(first, at + 1)
    ) {
      // The halves are checked once: in a file of like lines, checking each match would be quadratic.
      if (starts.length === 0 && hashRun(this.lines[1], BASES[1], at, length) !== second) flukes++;
      else if (starts.push(at + 1) >= most) break;
    }
    return starts;
  }
}
