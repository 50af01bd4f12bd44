/** A Bloom filter of terms, as text with four bits to a hex digit, so that there is nothing to load. */
import { termCode } from "../base/text/terms.ts";

const BITS_PER_TERM = 6;
const HASHES = ["", "+", "++"];

function bitsOf(term: string, digits: number): number[] {
  return HASHES.map((salt) => (termCode(term + salt) >>> 0) % (4 * digits));
}

export function filterOf(terms: readonly string[]): string {
  const digits = new Uint8Array(Math.ceil(terms.length * BITS_PER_TERM / 4));
  for (const bit of terms.flatMap((term) => bitsOf(term, digits.length))) {
    digits[bit >> 2] = (digits[bit >> 2] ?? 0) | 1 << (bit & 3);
  }
  return Array.from(digits, (digit) => digit.toString(16)).join("");
}

/** True of every term that was put in, and of about one in sixteen others. */
export function mayHold(filter: string, term: string): boolean {
  return bitsOf(term, filter.length).every((bit) =>
    parseInt(filter[bit >> 2] ?? "0", 16) & 1 << (bit & 3)
  );
}
