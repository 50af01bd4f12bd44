/** How rare a term is in general, and so how much it says of two texts that they share it. */
import { COMMON_WORDS } from "./common_words.ts";

export const RARITY = {
  everyday: 0.2,
  /** A round number, a year, or a pair of ideographs, which may lie across two words. */
  middling: 0.7,
  /** A word of an alphabet that our list does not know. */
  unknown: 1,
  rare: 1.35,
};
/** Rarity grows with the logarithm of a word's offset in the list, from this offset on. */
const EVERYDAY_OFFSET = 300;
const GROWTH = 0.3;

// The list is searched as it is. Making a map of it would take longer than all our look-ups.
const WORDS = COMMON_WORDS.replaceAll("\n", " ");

export function rarityOf(term: string): number {
  if (/^[\u3040-\ud7af]|^\d+00$|^20\d\d$/.test(term)) return RARITY.middling;
  if (/^(?:\d\d|.)$/.test(term)) return RARITY.everyday;
  const offset = WORDS.indexOf(` ${term} `);
  if (offset >= 0) return Math.max(RARITY.everyday, GROWTH * Math.log(offset / EVERYDAY_OFFSET));
  return /[^ -~]/.test(term) ? RARITY.unknown : RARITY.rare;
}
