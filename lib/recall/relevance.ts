/** Whether an earlier note bears on what was just said. A wrong offer costs more than a missed one. */

import { Comparison, type Features, noteLength } from "./features.ts";
import type { Candidate } from "./index.ts";
import { OFFER_WEIGHTS, WITH_NO_FEATURE } from "./offer_weights.ts";

const SHORT_QUERY_TERMS = 8;

/** A rough `relevanceOf`, above 0, from the weights that a note of this length and its chain's goal share. */
export function promiseOf(weight: number, goalWeight: number, length: number): number {
  return 100 + 3 * Math.min(5, weight) + Math.min(2, goalWeight) - 1.5 * noteLength(length);
}

export function oddsOf(features: Features, weights: Features, base: number): number {
  return (Object.keys(weights) as (keyof Features)[]).reduce(
    (odds, name) => odds + features[name] * weights[name],
    base,
  );
}

/** Above 0 if the note is worth interrupting a prompt for. */
export function relevanceOf(comparison: Comparison, note: Candidate, hasContext: boolean): number {
  const features = comparison.featuresOf(note, hasContext);
  if (!features) return -Infinity;
  const odds = oddsOf(features, OFFER_WEIGHTS, WITH_NO_FEATURE);
  // A short prompt that names the tool that was tried is about that, however few other words are shared.
  const namesIt = note.role === "dead end" && features.opensWithCoinage > 0 &&
    comparison.query.terms.length <= SHORT_QUERY_TERMS;
  return namesIt ? Math.max(odds, 0.1) : odds;
}

/** A pasted plan or log touches on everything, and asks nothing. */
export function isPasted(text: string): boolean {
  return text.length > 900 || (text.match(/^(?:#{1,4} |\s*(?:[-*]|\d+\.) |\|)/gm)?.length ?? 0) > 5;
}
