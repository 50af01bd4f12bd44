/** Which notes of a project's index to bring up for a cue, best first. */
import { Cue } from "./cue.ts";
import { type Candidate, Scan, type Segment } from "./index.ts";
import type { Role } from "./notes.ts";
import { MOST_OFFERED } from "./offer.ts";

/** How many are weighed in full, and how many of those may be read from their logs. */
const MOST_WEIGHED = 40;
const MOST_READ = 12;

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

export interface Circumstances {
  /** The place of the chain that the caller is on. Of its notes, only dead ends can be news to it. */
  own: number;
  /** What the cue is. A step is told only of dead ends. */
  said: "goal" | "prompt" | "step";
}

/**
 * Where a chain is about the same thing, one telling word is enough for its constraints and, at the
 * start of a task, for whatever else it holds.
 */
function companionsIn(segment: Segment, cue: Cue, { said }: Circumstances): Candidate[] {
  const telling = cue.weights.map((weight, place) => cue.isTelling(place) ? weight : 0);
  const promise = (weight: number, role: Role): number => {
    const isWanted = said === "goal" ? role in OFFERED_ROLES : role === "constraint";
    return isWanted && weight > 0 ? weight + (OFFERED_ROLES[role] ?? 0) : 0;
  };
  return new Scan([segment], cue.terms).shortlist(telling, MOST_OFFERED, promise);
}

export function chooseNotes(
  segments: readonly Segment[],
  cue: Cue,
  circumstances: Circumstances,
): Candidate[] {
  const { own, said } = circumstances;
  const scanned = new Scan(segments, cue.terms);
  // All that the caller says is about its own goal, so that is no sign of anything.
  const hasGoal = (chain: number): boolean => said !== "step" && chain !== own;
  const goalWeights: number[] = [];
  let bestGoal = -1;
  const listed = scanned.shortlist(cue.weights, MOST_WEIGHED, (weight, role, _, chain, length) => {
    if (role === "goal" && hasGoal(chain)) {
      goalWeights[chain] = weight;
      if (weight > (goalWeights[bestGoal] ?? 0)) bestGoal = chain;
    }
    const isWanted = role === "dead end" || (role in OFFERED_ROLES && hasGoal(chain));
    return isWanted ? cue.promise(weight, goalWeights[chain] ?? 0, length) : 0;
  });
  const bearing = listed.flatMap((candidate) => {
    const goal = goalWeights[candidate.chain] ? scanned.candidate(candidate.chain).terms : [];
    const worth = cue.bearing(candidate, goal, scanned.length);
    return worth > 0 ? { candidate, worth: worth + (OFFERED_ROLES[candidate.role] ?? 0) } : [];
  }).sort((a, b) => b.worth - a.worth).slice(0, MOST_READ).map(({ candidate }) => candidate);

  const isGoalAlike = bestGoal >= 0 &&
    cue.bearing(scanned.candidate(bestGoal), [], scanned.length) > 0;
  const chain = bearing.find(({ chain }) => hasGoal(chain))?.chain ?? (isGoalAlike ? bestGoal : -1);
  const segment = segments[chain];
  const companions = segment ? companionsIn(segment, cue, circumstances) : [];
  return bearing.concat(companions.map((candidate) => ({ ...candidate, chain })));
}
