/** Whether an earlier note bears on what was just said. A wrong offer costs more than a missed one. */
import { distinct } from "./query.ts";
import type { Candidate } from "./index.ts";
import { type Comparison, type Features, noteLength } from "./features.ts";

/** The log-odds that each sign adds. bench/README.md says how they were fitted. */
const WEIGHTS: Features = {
  inAll: 0.83,
  inSentence: 0.59,
  together: 0.77,
  inOpening: 0.87,
  inGoalToo: 1.08,
  coinages: 1.59,
  phrases: 1.15,
  inGoal: 2.28,
  inChain: 0.42,
  chainShare: 1.67,
  unheardOf: -0.33,
  isCosmetic: -1.48,
  sentenceLength: 1.56,
  cueLength: -1.2,
  noteLength: -1.46,
  meanNoteLength: -1.23,
  notes: -0.35,
};
const WITH_NO_SIGN = -5.6;

/** A few words, of which a short note has most, get this much more: they may all be common ones. */
const MOST_OF_IT = { share: 0.6, odds: 3 };

/** A rough `relevanceOf`, above 0, from the weights that a note of this length and its chain's goal share. */
export function promiseOf(weight: number, goalWeight: number, length: number): number {
  const luck = WEIGHTS.noteLength * noteLength(length);
  return 100 + 3 * Math.min(5, weight) + Math.min(2, goalWeight) + luck;
}

function hasMostOfCue({ query }: Comparison, { terms }: Candidate): boolean {
  const words = (places: readonly number[]): number =>
    places.filter((place) => query.isDistinctive(place) && !query.wholes[place]).length;
  const shared = words(distinct(terms));
  return shared > 1 && shared >= MOST_OF_IT.share * words(query.terms.map((_, place) => place));
}

/** Above 0 if the note is worth bringing up. */
export function relevanceOf(comparison: Comparison, note: Candidate, hasContext: boolean): number {
  const features = comparison.featuresOf(note, hasContext);
  if (!features) return -Infinity;
  const isMostOfIt = !features.noteLength && !features.isCosmetic && hasMostOfCue(comparison, note);
  return (Object.keys(WEIGHTS) as (keyof Features)[]).reduce(
    (odds, name) => odds + features[name] * WEIGHTS[name],
    WITH_NO_SIGN + (isMostOfIt ? MOST_OF_IT.odds : 0),
  );
}
