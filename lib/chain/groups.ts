/** The heading that a step comes under, in the brief and in a review. */

import type { Step } from "../log/event.ts";
import { allSteps } from "./chain.ts";
import { isVoid, stepStatus } from "./status.ts";
import type { ChainView } from "./view.ts";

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

/** For a step that is not void. */
export function groupOf(view: ChainView, step: Step): Group {
  const { claims, open } = view.standing;
  const { kind, step: number } = step;
  const { status, reason } = stepStatus(view, number);
  if (status === "reopened") return "second look";
  if (kind === "constraint" || (kind === "next" && open.has(number))) return kind;
  if (status === "ruled out" || status === "dead end") return "ruled out";
  if (reason) return "second look";
  if (status === "open") return "open";
  if (step.recaps) return "recap";
  if (kind === "decision" || isConfirmedHypothesis(view, step)) return "decision";
  return claims.has(number) && !step.done ? "ruled out" : "other";
}

/** The steps that still count, and the claims that may count again. */
export function groupedSteps(view: ChainView): Step[] {
  return allSteps(view.chain).filter(({ step }) => !isVoid(stepStatus(view, step).status));
}
