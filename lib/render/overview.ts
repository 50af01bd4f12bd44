/** What a reviewer should see before the steps. The Markdown export and the page share it. */
import { oneLine } from "../base/text/safe.ts";
import { cutEnd, cutMiddle } from "../base/text/shorten.ts";
import { type Label, staleReason, verdictOf } from "../chain/labels.ts";
import { unrevisedSteps } from "../chain/links.ts";
import { type ChainView, hasChangedEvidence } from "../chain/view.ts";
import type { Step } from "../log/event.ts";

export interface Point {
  step: number;
  /** The step's words, on one line and shortened. */
  gist: string;
  /** For a dead end, the claim that it rules out. */
  claim?: string;
  /** Why it needs a second look. */
  doubt?: Label;
}

export interface Highlight {
  title: "Constraints" | "Ruled out" | "Needs a second look" | "Still open";
  points: Point[];
}

/** On one line, the marks of headings and fences would only be noise. */
function flattened(text: string): string {
  return oneLine(text.replace(/^(?:#{1,6} |```\w*$)/gm, ""));
}

export function highlightsOf(view: ChainView): Highlight[] {
  const { chain, standing } = view;
  const steps = unrevisedSteps(standing);
  const doubtOf = (step: Step): Label | undefined =>
    staleReason(standing, step.step) ??
      (hasChangedEvidence(view, step.step) ? ["its evidence has changed"] : undefined);
  const pointOf = (step: Step): Point => {
    const claim = standing.claims.get(step.step);
    return {
      step: step.step,
      gist: cutMiddle(flattened(step.text), 340),
      claim: claim && !chain.retracted.has(claim.step)
        ? cutEnd(flattened(claim.text), 110)
        : undefined,
      doubt: doubtOf(step),
    };
  };
  const groups: [Highlight["title"], (step: Step) => unknown][] = [
    ["Constraints", ({ kind }) => kind === "constraint"],
    ["Ruled out", (step) => step.kind === "dead-end" && verdictOf(view, step) === "ruled out"],
    ["Needs a second look", doubtOf],
    ["Still open", (step) => verdictOf(view, step) === "open"],
  ];
  return groups.map(([title, test]) => ({ title, points: steps.filter(test).map(pointOf) })).filter(
    ({ points }) => points.length > 0,
  );
}

const TITLE_BYTES = 200;

export function titleOf(goal: string): string {
  return cutEnd(goal.split("\n", 1)[0] ?? "", TITLE_BYTES);
}
