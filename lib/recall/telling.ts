/** How much it says of two texts that they share a term. */
import { COMMON_WORDS } from "./common_words.ts";

/** For a word that is not among the common ones. */
const MOST = 1.35;
const LEAST = 0.2;
/** A term that weighs no more than this is no sign by itself. */
export const EVERYDAY = 0.4;

const IDEOGRAPH = /^[\u3040-\ud7af]/;
/** Searched as it is: making a map of it would take longer than all our look-ups. */
const LIST = COMMON_WORDS.replaceAll("\n", " ");

export function weightOf(term: string): number {
  // A word of Chinese or Japanese is several pairs, and some pairs lie across two words.
  if (IDEOGRAPH.test(term)) return 0.7;
  if (/^(?:\d{1,2}|.)$/.test(term)) return 0.25;
  if (/^\d+$/.test(term)) return 0.7;
  const offset = LIST.indexOf(` ${term} `);
  return offset < 0 ? MOST : Math.max(LEAST, 0.3 * Math.log(offset / 300));
}
