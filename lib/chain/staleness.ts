/**
 * Which steps no longer hold. A revision undermines a step when it revised one of the step's
 * premises, or undermines one of its unrevised premises. It never undermines itself, nor a step
 * that was confirmed since.
 */

export interface Links {
  /** Pairs of a revising step and the step that it revised, in order. */
  revisions: [revision: number, revised: number][];
  /** For each premise, the steps that rest on it. */
  dependents: Map<number, number[]>;
  revisedBy: Map<number, number>;
  confirmedBy: Map<number, number>;
}

/** Why a step is stale: the latest revision that undermines it, and the premise it came through. */
export interface Undermining {
  revision: number;
  premise: number;
}

export function findStale(links: Links): Map<number, Undermining> {
  const stale = new Map<number, Undermining>();
  // A later revision reaches whatever an earlier one does from the same step, unless it is stopped
  // at itself. So steps that one has passed through for good need no second visit.
  const exhausted = new Set<number>();
  for (const [revision, revised] of links.revisions.toReversed()) {
    const reached = new Set<number>();
    const frontier = [revised];
    let stoppedAtItself = false;
    for (let premise = frontier.pop(); premise !== undefined; premise = frontier.pop()) {
      for (const step of links.dependents.get(premise) ?? []) {
        if (step === revision) stoppedAtItself = true;
        if (step === revision || reached.has(step) || exhausted.has(step)) continue;
        if (links.revisedBy.has(step) || (links.confirmedBy.get(step) ?? 0) >= revision) continue;
        reached.add(step);
        frontier.push(step);
        if (!stale.has(step)) stale.set(step, { revision, premise });
      }
    }
    for (const step of reached) if (!stoppedAtItself || step > revision) exhausted.add(step);
  }
  return stale;
}
