/** All that any format needs to show a chain, and the group that each step is shown in. */
import { authorsOf, type Writer } from "../log/authors.ts";
import type { Step } from "../log/event.ts";
import { type Claimant, type Holdings, holdingsOf } from "../tree/claims.ts";
import type { Chain } from "./chain.ts";
import type { CheckedEvidence } from "./citation.ts";
import type { Label } from "./labels.ts";
import { isUnrevised } from "./links.ts";
import { type Doubts, doubtsOf } from "./review.ts";
import type { Standing } from "./standing.ts";

export interface ChainView {
  chain: Chain;
  standing: Standing;
  /** By step number. */
  evidence: Map<number, CheckedEvidence[]>;
  /** Why a step needs a second look, apart from being stale or citing lines that changed. */
  doubts: Doubts;
  holdings: Holdings;
  /** Who is looking. */
  reader: Writer;
  /** Only where the chain has more than one author. */
  nameAuthor?: (writer: Writer) => string;
}

export function chainView(
  standing: Standing,
  claimant: Claimant,
  evidence: ChainView["evidence"] = new Map(),
): ChainView {
  const { chain } = standing;
  return {
    chain,
    standing,
    evidence,
    doubts: doubtsOf(standing),
    holdings: holdingsOf(chain.tree, claimant),
    reader: claimant,
    nameAuthor: authorsOf(chain.steps),
  };
}

export function hasChangedEvidence(view: ChainView, number: number): boolean {
  return view.evidence.get(number)?.some(({ changed }) => changed) ?? false;
}

/** Any reason for a second look but staleness. */
export function reviewOf(view: ChainView, number: number): Label | undefined {
  const isWatched = hasChangedEvidence(view, number) && isUnrevised(view.standing, number);
  return view.doubts.get(number) ?? (isWatched ? ["its evidence has changed"] : undefined);
}

export function needsSecondLook(view: ChainView, number: number): boolean {
  return view.standing.stale.has(number) || reviewOf(view, number) !== undefined;
}

export type Group =
  | "constraint"
  | "next"
  | "ruled out"
  | "second look"
  | "open"
  | "recap"
  | "decision"
  | "other";

export function isConfirmedHypothesis(
  { standing, doubts }: ChainView,
  { kind, step }: Step,
): boolean {
  return kind === "hypothesis" && standing.confirmers.has(step) && !doubts.has(step);
}

/** For a step that is unrevised, or a claim that has come back into question. */
export function groupOf(view: ChainView, step: Step): Group {
  const { standing } = view;
  const { kind, step: number } = step;
  if (standing.revived.has(number)) return "second look";
  if (kind === "constraint") return kind;
  if (kind === "next" && standing.open.has(number)) return kind;
  if (standing.abandoned.has(number)) return "ruled out";
  if (standing.stale.has(number) || view.doubts.has(number)) return "second look";
  // An answer that refutes something on the way is not itself what was ruled out.
  if (kind === "dead-end" && !(step.done && standing.claims.has(number))) return "ruled out";
  if (hasChangedEvidence(view, number)) return "second look";
  if (standing.open.has(number)) return "open";
  if (step.recaps) return "recap";
  if (kind === "decision" || isConfirmedHypothesis(view, step)) return "decision";
  return standing.claims.has(number) && !step.done ? "ruled out" : "other";
}

/** The steps that have a group: those that still count, and the claims that may count again. */
export function groupedSteps({ chain, standing }: ChainView): Step[] {
  return chain.steps.filter((step): step is Step =>
    step !== undefined && !chain.retracted.has(step.step) &&
    (!standing.revisedBy.has(step.step) || standing.revived.has(step.step))
  );
}
