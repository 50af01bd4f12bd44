/** Which notes of a project's index to bring up for a query, best first. */
import { promiseOf, relevanceOf } from "./relevance.ts";
import type { Query } from "./query.ts";
import { type Candidate, type Promising, Scan, type Segment } from "./index.ts";
import type { Role } from "./notes.ts";
import { Comparison } from "./features.ts";

/** How many are weighed in full, and how many of those may be read from their logs. */
const MOST_WEIGHED = 40;
const MOST_READ = 12;
const FAR_BEHIND = 6;
/** A step shares many words with any dead end on its subject, without repeating it. */
const LEAST_OF_A_STEP = 0.4;

/** What is added to a note's bearing, to order them. A goal only leads to its chain's notes. */
const OFFERED_ROLES: Partial<Record<Role, number>> = {
  "dead end": 1.5,
  "constraint": 1.2,
  "conclusion": 0.6,
  "decision": 0.6,
  "finding": 0.3,
  "outcome": 0,
  "recap": 0,
  "note": 0,
};

export interface Choice extends Candidate {
  /** Absent for one that is chosen only for the company that it keeps. */
  worth?: number;
}

/** Beside `lead`, which is being offered, it is not worth its bytes. */
export function isFarBehind({ worth = Infinity }: Choice, lead: Choice | undefined): boolean {
  return worth < (lead?.worth ?? 0) - FAR_BEHIND;
}

export interface Circumstances {
  /** The place of the chain that the caller is on. Of its notes, only dead ends can be news to it. */
  own: number;
  /** What the query is. A step is told only of dead ends. */
  said: "goal" | "prompt" | "step";
}

/**
 * Where a chain is about the same thing, one telling word is enough for its constraints and, at the
 * start of a task, for whatever else it holds.
 */
function companionsIn(segment: Segment, query: Query, { said }: Circumstances): Candidate[] {
  const telling = query.weights.map((weight, place) => query.isDistinctive(place) ? weight : 0);
  const worthOf = (role: Role): number => OFFERED_ROLES[role] ?? 0;
  const promise: Promising = (weight, role) => {
    const isWanted = said === "goal" ? role in OFFERED_ROLES : role === "constraint";
    return isWanted && weight > 0 ? weight + worthOf(role) : 0;
  };
  return new Scan([segment], query.terms).shortlist(telling, MOST_READ, promise)
    .sort((a, b) => worthOf(b.role) - worthOf(a.role));
}

export function chooseNotes(
  segments: readonly Segment[],
  query: Query,
  circumstances: Circumstances,
): Choice[] {
  const { own, said } = circumstances;
  const scanned = new Scan(segments, query.terms);
  const comparison = new Comparison(query, scanned, said === "step" ? LEAST_OF_A_STEP : 0);
  // All that the caller says is about its own chain, so that is no sign of anything.
  const isEarlier = (chain: number): boolean => said !== "step" && chain !== own;
  const goalWeights: number[] = [];
  let bestGoal = -1;
  const promise: Promising = (weight, role, _kind, chain, length) => {
    if (role === "goal" && isEarlier(chain)) {
      goalWeights[chain] = weight;
      if (weight > (goalWeights[bestGoal] ?? 0)) bestGoal = chain;
    }
    const isWanted = role === "dead end" || (role in OFFERED_ROLES && isEarlier(chain));
    return isWanted ? promiseOf(weight, goalWeights[chain] ?? 0, length) : 0;
  };
  const chosen: Choice[] = scanned.shortlist(comparison.weights, MOST_WEIGHED, promise).flatMap(
    (candidate) => {
      const odds = relevanceOf(comparison, candidate, isEarlier(candidate.chain));
      return odds > 0 ? { ...candidate, worth: odds + (OFFERED_ROLES[candidate.role] ?? 0) } : [];
    },
  ).sort((a, b) => b.worth - a.worth).slice(0, MOST_READ);

  const isGoalAlike = bestGoal >= 0 &&
    relevanceOf(comparison, scanned.candidate(bestGoal), false) > 0;
  const chain = chosen.find(({ chain }) => isEarlier(chain))?.chain ??
    (isGoalAlike ? bestGoal : -1);
  const segment = segments[chain];
  const companions = segment ? companionsIn(segment, query, circumstances) : [];
  return chosen.concat(companions.map((candidate) => ({ ...candidate, chain })));
}
