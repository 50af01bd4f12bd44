/** How a step stands, and why. This is the only place that decides it; each format words the answer. */

import type { Label } from "./label.ts";
import { isUnrevised } from "./links.ts";
import { shownKind } from "./shown_kind.ts";
import { isRefuted, isSettled } from "./standing.ts";
import { type ChainView, hasChangedEvidence } from "./view.ts";

export type Status =
  | "retracted"
  | "revised"
  | "refuted"
  /** It was refuted by a step that has itself been overturned. */
  | "reopened"
  /** It was on a branch that came to a dead end. */
  | "ruled out"
  | "stale"
  | "in doubt"
  /** It stands, and says what does not work. */
  | "dead end"
  | "open"
  /** It is a finding that was true, and has been dealt with. */
  | "settled"
  | "live";

export interface StepStatus {
  status: Status;
  /** The step that revised it, refuted it or ruled it out. */
  by?: number;
  /** Why it needs a second look, if it does. */
  reason?: Label;
}

export function staleReason(
  { standing, undermined }: ChainView,
  number: number,
): Label | undefined {
  const cause = standing.stale.get(number);
  if (!cause) return undermined.get(number)?.label;
  const { premise, revision } = cause;
  const verb = !standing.revisedBy.has(premise)
    ? " undermined"
    : isRefuted(standing, premise)
    ? " refuted"
    : " revised";
  return ["rests on ", premise, ", which ", revision, verb];
}

/** Any reason for a second look but staleness. */
export function reviewOf(view: ChainView, number: number): Label | undefined {
  // To fix what was found is to change the lines that it cites.
  const isWatched = hasChangedEvidence(view, number) && isUnrevised(view.standing, number) &&
    !isSettled(view.standing, number);
  return view.doubts.get(number) ?? (isWatched ? ["its evidence has changed"] : undefined);
}

export function stepStatus(view: ChainView, number: number): StepStatus {
  const { standing, chain } = view;
  if (chain.retracted.has(number)) return { status: "retracted" };
  const stale = staleReason(view, number);
  const reason = stale ?? reviewOf(view, number);
  const by = standing.revisedBy.get(number);
  if (by && standing.revived.has(number)) return { status: "reopened", by, reason };
  if (by) return { status: isRefuted(standing, number) ? "refuted" : "revised", by };
  const deadEnd = standing.abandoned.get(number);
  if (deadEnd) return { status: "ruled out", by: deadEnd, reason };
  if (stale) return { status: "stale", reason };
  // A change to the cited lines does not bring back what a dead end ruled out.
  if (shownKind(chain.steps[number] ?? {}) === "dead-end" && !view.doubts.has(number)) {
    return { status: "dead end", reason };
  }
  if (reason) return { status: "in doubt", reason };
  if (isSettled(standing, number)) return { status: "settled" };
  return { status: standing.open.has(number) ? "open" : "live" };
}

/** The `state` of the JSON formats. Programs depend on its four values, so `status` stands beside it. */
export type StepState = "live" | "revised" | "stale" | "retracted";

export function stateOf(view: ChainView, number: number): StepState {
  const { status } = stepStatus(view, number);
  if (status === "retracted") return status;
  if (isVoid(status) || status === "reopened") return "revised";
  return staleReason(view, number) ? "stale" : "live";
}

/** Whether the step is only history: something else stands in its place, or nothing does. */
export function isVoid(status: Status): boolean {
  return status === "retracted" || status === "revised" || status === "refuted";
}

export function needsSecondLook(status: Status): boolean {
  return status === "stale" || status === "in doubt" || status === "reopened";
}

/** A diagram or a colour has fewer looks than there are statuses. */
export type Appearance = Exclude<Status, "reopened" | "in doubt" | "dead end" | "settled">;

export function appearanceOf(status: Status): Appearance {
  if (status === "reopened" || status === "in doubt") return "stale";
  if (status === "settled") return "live";
  return status === "dead end" ? "ruled out" : status;
}
