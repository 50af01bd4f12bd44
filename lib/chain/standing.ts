/** What the links between steps add up to: what is revised, stale, open, ruled out and recapped. */
import type { Step } from "../log/event.ts";
import type { Chain } from "./chain.ts";
import { type Links, linksOf } from "./links.ts";
import { type Recaps, recapsOf } from "./recaps.ts";
import { rulesOut, type Rulings, rulingsOf } from "./rulings.ts";
import { findStale, type Undermining } from "./staleness.ts";

export interface Standing extends Links, Rulings {
  stale: Map<number, Undermining>;
  /** Hypotheses, questions and next items that nothing has settled. */
  open: Set<number>;
  recaps: Recaps;
}

export function standingOf(chain: Chain): Standing {
  const links = linksOf(chain);
  const rulings = rulingsOf(links);
  const isOpen = ({ step, kind }: Step): boolean =>
    !links.revisedBy.has(step) && !links.answerers.has(step) && !rulings.abandoned.has(step) &&
    // To confirm a next item is to say that it is still to do.
    (kind === "next" || !links.confirmers.has(step));
  return {
    ...links,
    ...rulings,
    stale: findStale(links),
    open: new Set(links.raised.filter(isOpen).map(({ step }) => step)),
    recaps: recapsOf(links),
  };
}

/** Whether the step's latest revision rules it out, rather than correcting it. */
export function isRefuted({ chain, revisedBy }: Links, number: number): boolean {
  const [step, revision] = [chain.steps[number], chain.steps[revisedBy.get(number) ?? 0]];
  return step !== undefined && revision !== undefined && rulesOut(revision, step);
}

/** Whether it is a finding that a later step has answered, as by fixing it. */
export function isSettled({ chain, answerers }: Links, number: number): boolean {
  return answerers.has(number) && (chain.steps[number]?.kind ?? "finding") === "finding";
}
