/**
 * Which steps no longer hold. A revision undermines a step when it revised one of the step's
 * premises, or undermines one of its unrevised premises. It never undermines itself, nor a step
 * that was confirmed since.
 */
import type { Step } from "../log/event.ts";
import { placeOf } from "./chain.ts";
import { confirmedAt, isUnrevised, type Links } from "./links.ts";

/** Why a step is stale: the latest revision that undermines it, and the premise it came through. */
export interface Undermining {
  revision: number;
  premise: number;
}

/** The latest revision that undermines a step, among those whose place is before `below`. */
interface Answer extends Undermining {
  below: number;
  /** The revision's place, or 0 if there is none. */
  place: number;
}

/**
 * One pass in order finds each step's latest revision from its premises'. Only where that is the
 * step itself are its premises asked again, for the latest one before it.
 */
export function findStale(links: Links): Map<number, Undermining> {
  const { chain, revisers } = links;
  const stale = new Map<number, Undermining>();
  if (revisers.size === 0) return stale;
  const answers: (Answer[] | undefined)[] = [];
  const pending: [step: Step, below: number][] = [];

  /** The revision that comes through a premise: 0 for none, `undefined` if it is not known yet. */
  function through(premise: number, below: number): number | undefined {
    const own = revisers.get(premise);
    if (own) return own.findLast((revision) => placeOf(chain, revision) < below) ?? 0;
    const known = answers[premise];
    if (!known) return 0;
    return known.findLast((answer) => answer.place < below && below <= answer.below)?.revision;
  }

  function latest(step: Step, below: number): Answer | undefined {
    const answer = { below, place: 0, revision: 0, premise: 0 };
    const waiting = pending.length;
    for (const premise of step.because ?? []) {
      if (premise >= step.step || chain.retracted.has(premise)) continue;
      const revision = through(premise, below);
      const earlier = chain.steps[premise];
      if (revision === undefined && earlier) pending.push([earlier, below]);
      if (!revision || placeOf(chain, revision) <= answer.place) continue;
      Object.assign(answer, { place: placeOf(chain, revision), revision, premise });
    }
    if (pending.length > waiting) return undefined;
    if (answer.revision === step.step) {
      const before = latest(step, answer.place);
      return before && { ...before, below };
    }
    return answer.place > confirmedAt(links, step.step)
      ? answer
      : { ...answer, place: 0, revision: 0 };
  }

  chain.steps.forEach((step) => {
    if (!step?.because || !isUnrevised(links, step.step)) return;
    // A stack of our own: a run of premises can be as long as the chain.
    pending.push([step, Infinity]);
    for (let top = pending.at(-1); top; top = pending.at(-1)) {
      const [asked, below] = top;
      const isKnown = asked !== step && through(asked.step, below) !== undefined;
      const answer = isKnown ? undefined : latest(asked, below);
      if (isKnown || answer) pending.pop();
      if (answer && (answer.revision || asked !== step)) (answers[asked.step] ??= []).push(answer);
    }
    const { revision, premise } = answers[step.step]?.[0] ?? {};
    if (revision && premise) stale.set(step.step, { revision, premise });
  });
  return stale;
}
