/** Finding words in a chain's goal, steps and thoughts. */
import { characterBoundary, cutEnd } from "../base/text/shorten.ts";
import { allSteps, type Chain } from "../chain/chain.ts";
import { withOutcomes } from "../chain/labels.ts";

export interface Match {
  step?: number;
  thought?: string;
  text: string;
}

const EXCERPT_BYTES = 220;
const LEAD_IN_LENGTH = 50;

/** Upper case last, as it alone folds ß, ς and ı. The dot is what İ leaves behind. */
function foldCase(text: string): string {
  if (!/[\x80-\uffff]/.test(text)) return text.toUpperCase();
  return text.normalize("NFKC").toLowerCase().replaceAll("\u0307", "").toUpperCase();
}

export function searchWords(query: readonly string[]): string[] {
  return query.flatMap((part) => foldCase(part).split(/\s+/)).filter((word) => word !== "");
}

export function holdsWords(text: string, words: readonly string[]): boolean {
  const folded = foldCase(text);
  return words.every((word) => folded.includes(word));
}

/** The goal, then steps from the latest back, then thoughts. Each must hold every word. */
export function findMatches(chain: Chain, words: readonly string[]): Match[] {
  const matches: Match[] = [];
  const consider = (match: Match): void => {
    if (holdsWords(match.text, words)) matches.push(match);
  };
  consider({ text: chain.header.goal });
  for (const { step, text } of allSteps(chain).reverse()) consider({ step, text });
  for (const thought of chain.tree.byId.values()) {
    consider({ thought: thought.id, text: withOutcomes(thought) });
  }
  return matches;
}

/** Folding may change a text's length, so the place in the original is found by bisection. */
function originalIndex(text: string, foldedIndex: number): number {
  let low = 0;
  for (let high = text.length; low < high;) {
    const middle = (low + high) >> 1;
    if (foldCase(text.slice(0, middle)).length < foldedIndex) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A short passage around the first of the words. */
export function excerptOf(text: string, words: readonly string[]): string {
  const folded = foldCase(text);
  const first = originalIndex(text, Math.min(...words.map((word) => folded.indexOf(word))));
  if (first <= LEAD_IN_LENGTH || cutEnd(text, EXCERPT_BYTES) === text) {
    return cutEnd(text, EXCERPT_BYTES);
  }
  const space = text.indexOf(" ", first - LEAD_IN_LENGTH);
  const start = space >= 0 && space < first ? space + 1 : characterBoundary(text, first - 20, 1);
  return "…" + cutEnd(text.slice(start), EXCERPT_BYTES);
}
