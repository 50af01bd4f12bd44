/** Which earlier notes a prompt, a step or a new goal repeats. A wrong offer costs more than a missed one. */

import { termsOf } from "../base/text/terms.ts";
import { openingKey } from "./notes.ts";
import type { Role } from "./passage.ts";
import type { Ranked } from "./rank.ts";
import { rarityOf } from "./rarity.ts";
import { hasTerm, type PassageIndex } from "./segment.ts";

export type Occasion = "prompt" | "step" | "goal";

/** A step is the agent's own idea and a goal comes once a task, so their bars are lower than a prompt's. */
const LEAST_OVERLAP: Record<Occasion, number> = { prompt: 1.6, step: 1.3, goal: 0.75 };
/** Among many notes, a goal shares a word with some by luck. Its bar rises by this power of their number. */
const LUCK = { power: 0.25, fromNotes: 50, mostNotes: 500 };
/** A word that many of the project's chains have says less, by this power of their number. */
const SPREAD = { power: -0.3, mostChains: 10 };
/** What a new goal may be told of. A prompt or a step is told only of dead ends. */
const SETTLED: readonly Role[] = [
  "dead end",
  "constraint",
  "conclusion",
  "decision",
  "finding",
  "outcome",
  "recap",
];

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** The terms of what was said, the rarest first, each with its rarity. */
export function proposalOf(text: string): Map<string, number> {
  const terms = [...new Set(termsOf(text, true))].map((term) => [term, rarityOf(term)] as const);
  return new Map(terms.sort((a, b) => b[1] - a[1]));
}

/** How strongly a proposal repeats a note. Rare words count most, and those of its subject count twice. */
function overlap(weights: readonly number[], inNote: number, inSubject: number): number {
  const shared = weights.filter((_, term) => hasTerm(inNote, term));
  const sharedSubject = weights.filter((_, term) => hasTerm(inNote & inSubject, term));
  return (sum(shared) + sum(sharedSubject)) / Math.sqrt(sum(weights));
}

function barFor(occasion: Occasion, notes: number): number {
  if (occasion !== "goal") return LEAST_OVERLAP[occasion];
  const crowding = Math.min(LUCK.mostNotes, Math.max(LUCK.fromNotes, notes)) / LUCK.fromNotes;
  return LEAST_OVERLAP.goal * crowding ** LUCK.power;
}

/** The notes that pass the bar, best first. */
export function overlappingNotes(
  index: PassageIndex,
  proposal: ReadonlyMap<string, number>,
  occasion: Occasion,
): Ranked[] {
  const terms = [...proposal.keys()];
  const inNotes = index.matches(terms);
  const inOpenings = index.matches(terms.map(openingKey));
  const matching = index.filter((note) => inNotes[note] !== 0);
  const weights = [...proposal.values()].map((rarity, term) => {
    const notes = matching.filter((note) => hasTerm(inNotes[note] ?? 0, term));
    const chains = new Set(notes.map((note) => index.sourceIndex(note)));
    return rarity * Math.min(SPREAD.mostChains, chains.size || 1) ** SPREAD.power;
  });
  const bar = barFor(occasion, index.count);
  const inGoals = new Map<number, number>();
  const ranked: Ranked[] = [];
  for (const note of matching) {
    const [role, chain, inNote] = [index.role(note), index.sourceIndex(note), inNotes[note] ?? 0];
    // A chain's goal comes before its other notes.
    if (role === "goal" && occasion === "goal") inGoals.set(chain, inNote);
    if (occasion === "goal" ? !SETTLED.includes(role) : role !== "dead end") continue;
    // A note is about what it opens with. To a new goal, it is about its own chain's goal too.
    const score = overlap(weights, inNote, (inOpenings[note] ?? 0) | (inGoals.get(chain) ?? 0));
    if (score >= bar) ranked.push({ passageIndex: note, score });
  }
  return ranked.sort((a, b) => b.score - a.score);
}
