/** What is ruled out, and by which step. A ruling outlives a correction of its own wording. */
import type { Step } from "../log/event.ts";
import { kindOfLabel } from "../log/kinds.ts";
import { followRevisions, isUnrevised, type Links } from "./links.ts";
import { shownKind } from "./shown_kind.ts";

export interface Rulings {
  /** For each standing step that rules out an earlier one, that claim. */
  claims: Map<number, Step>;
  /** Claims that were ruled out by a step that has itself been overturned, with the two steps. */
  revived: Map<number, { ruling: Step; overturnedBy: Step }>;
  /** The tentative steps of a branch that came to a dead end, each with that dead end. */
  abandoned: Map<number, number>;
}

/** A dead end that is revised into another kind of step may well have been reversed. */
function overturns(revision: Step, revised: Step): boolean {
  if (revision.refutes) return true;
  return shownKind(revised) === "dead-end" && revision.kind !== "dead-end" &&
    revision.kind !== kindOfLabel(revised.text);
}

export function rulesOut(revision: Step, revised: Step): boolean {
  return revision.refutes === true ||
    (revised.kind === "hypothesis" && revision.kind === "finding");
}

function gatherClaims(links: Links, { claims, revived }: Rulings): void {
  const { steps } = links.chain;
  for (const [number, revisers] of links.revisers) {
    const claim = steps[number];
    const lapsed = revisers.flatMap((reviser) => {
      const ruling = steps[reviser];
      if (!claim || !ruling || !rulesOut(ruling, claim)) return [];
      const { last, brokenBy } = followRevisions(links, ruling, overturns);
      if (brokenBy) return [{ ruling: last, overturnedBy: brokenBy }];
      claims.set(last.step, claim);
      return [];
    });
    const latest = lapsed.at(-1);
    if (latest && lapsed.length === revisers.length) revived.set(number, latest);
  }
}

/** A revision still holds when its branch fails, or neither it nor what it replaced would. */
function isTentative(links: Links, { step, kind, revises, amends, recaps }: Step): boolean {
  return (kind === undefined || kind === "hypothesis" || kind === "question") &&
    (revises ?? amends ?? recaps) === undefined && !links.confirmers.has(step) &&
    isUnrevised(links, step);
}

function gatherAbandoned(links: Links, { abandoned }: Rulings): void {
  for (const steps of links.chain.branches.values()) {
    let closer: number | undefined;
    for (const step of steps.toReversed()) {
      // A dead end that names what it refutes rules out that alone.
      const isClosing = step.kind === "dead-end" && step.revises === undefined &&
        !links.chain.retracted.has(step.step);
      const fate = isClosing ? followRevisions(links, step, overturns) : undefined;
      if (fate && !fate.brokenBy) closer = fate.last.step;
      else if (closer && isTentative(links, step)) abandoned.set(step.step, closer);
    }
  }
}

export function rulingsOf(links: Links): Rulings {
  const rulings: Rulings = { claims: new Map(), revived: new Map(), abandoned: new Map() };
  gatherClaims(links, rulings);
  gatherAbandoned(links, rulings);
  return rulings;
}
