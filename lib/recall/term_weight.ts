/** How much it says of two texts that they share a term. */
import { COMMON_WORDS, FOREIGN_SMALL_WORDS, ORDINARY_WORDS } from "./common_words.ts";
import { mayHold } from "./word_filter.ts";

/** For a word that is not among the common ones. */
const MOST = 1.35;
const LEAST = 0.2;
/** A term that weighs no more than this is no sign by itself. */
export const EVERYDAY = 0.4;

const IDEOGRAPH = /^[\u3040-\ud7af]/;
// Searched as they are: making maps of them would take longer than all our look-ups.
const ENGLISH = COMMON_WORDS.replaceAll("\n", " ");
const FOREIGN = FOREIGN_SMALL_WORDS.replaceAll("\n", " ");
const ORDINARY = ORDINARY_WORDS.replaceAll("\n", "");

export function weightOf(term: string): number {
  // A word of Chinese or Japanese is several pairs, and some pairs lie across two words.
  if (IDEOGRAPH.test(term)) return 0.7;
  if (/^(?:\d{1,2}|.)$/.test(term)) return 0.25;
  // A round number or a year is common. Any other may be an error code or a port.
  if (/^\d+$/.test(term)) return /00$|^20/.test(term) ? 0.7 : 1.2;
  if (FOREIGN.includes(` ${term} `)) return LEAST;
  const offset = ENGLISH.indexOf(` ${term} `);
  if (offset >= 0) return Math.max(LEAST, 0.3 * Math.log(offset / 300));
  // The list is of English, so it cannot say that a word of another alphabet is rare.
  return /[^ -~]/.test(term) ? 1 : MOST;
}

/** No ordinary word, however rare: the name of a tool, say. */
export function isCoinage(term: string): boolean {
  return /^[a-z]/.test(term) && !mayHold(ORDINARY, term);
}
