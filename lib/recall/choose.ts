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
/** A goal comes once a task and a step is the agent's own idea, so their bars are lower than a prompt's. */
const LEEWAY = { prompt: 0, goal: 1, step: 1.5 };
/** How much of a goal must be the subject of an earlier chain. */
const SUBJECT_SHARE = 0.2;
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
  /** What the query is. A step or a prompt is told only of dead ends. */
  said: "goal" | "prompt" | "step";
}

/** Whether the text names what a chain is about: words that few chains have, and that this one keeps using. */
function isOnSubject(scanned: Scan, query: Query, chain: number): boolean {
  const fewChains = Math.max(2, scanned.segments.length / 25);
  const rare = scanned.termsOfChain(chain).filter((term) =>
    query.isDistinctive(term) && (scanned.chainCounts[term] ?? 0) <= fewChains
  );
  if (rare.length === 0) return false;
  const own = new Scan(scanned.segments.slice(chain, chain + 1), query.terms);
  const subject = rare.filter((term) =>
    (own.frequencies[term] ?? 0) >= Math.max(2, own.notes / 3) ||
    (scanned.termsOfGoal(chain).includes(term) && query.isCoinage(term))
  );
  const weightOf = (terms: readonly number[]): number =>
    terms.reduce((sum, term) => sum + (query.weights[term] ?? 0), 0);
  return weightOf(subject) >= SUBJECT_SHARE * weightOf([...query.terms.keys()]);
}

/** Where a chain is about the same thing as a new goal, one distinctive word is enough for its notes. */
function companionsIn(segment: Segment, query: Query): Candidate[] {
  const distinctive = query.weights.map((weight, place) => query.isDistinctive(place) ? weight : 0);
  const worthOf = (role: Role): number => OFFERED_ROLES[role] ?? 0;
  const promise: Promising = (weight, role) => {
    return role in OFFERED_ROLES && weight > 0 ? weight + worthOf(role) : 0;
  };
  return new Scan([segment], query.terms).shortlist(distinctive, MOST_READ, promise)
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

  const promise: Promising = (weight, role, _kind, chain, length) => {
    if (role === "goal" && isEarlier(chain)) {
      goalWeights[chain] = weight;
    }
    const isWanted = role === "dead end" ||
      (said === "goal" && role in OFFERED_ROLES && isEarlier(chain));
    return isWanted ? promiseOf(weight, goalWeights[chain] ?? 0, length) : 0;
  };
  const chosen: Choice[] = scanned.shortlist(comparison.weights, MOST_WEIGHED, promise).flatMap(
    (candidate) => {
      const odds = relevanceOf(comparison, candidate, isEarlier(candidate.chain)) + LEEWAY[said];
      return odds > 0 ? { ...candidate, worth: odds + (OFFERED_ROLES[candidate.role] ?? 0) } : [];
    },
  ).sort((a, b) => b.worth - a.worth).slice(0, MOST_READ);

  if (said !== "goal") return chosen;
  const chain = chosen.find(({ chain }) => isEarlier(chain))?.chain ??
    segments.findIndex((_, chain) => isEarlier(chain) && isOnSubject(scanned, query, chain));
  const segment = segments[chain];
  const companions = segment ? companionsIn(segment, query) : [];
  return chosen.concat(companions.map((candidate) => ({ ...candidate, chain })));
}
