/** How a chain came out, as it stands now. */

import type { Step } from "../log/event.ts";
import { type Chain, type ChainStatus, statusOf, stepsInOrder } from "./chain.ts";
import { followRevisions } from "./links.ts";
import type { Standing } from "./standing.ts";

export interface Outcome {
  /** `reopened` is a conclusion whose refutation has itself been overturned. */
  fate: "stands" | "revised" | "reopened" | "refuted";
  /** The conclusion in its latest words or, if it is refuted, the step that says why. */
  step: Step;
}

function fateOf(standing: Standing, conclusion: Step): Outcome {
  const { last, brokenBy } = followRevisions(standing, conclusion);
  const deadEnd = standing.chain.steps[standing.abandoned.get(last.step) ?? 0];
  if (deadEnd && !brokenBy) return { fate: "refuted", step: deadEnd };
  if (!brokenBy) return { fate: last === conclusion ? "stands" : "revised", step: last };
  if (standing.revived.has(last.step)) return { fate: "reopened", step: last };
  return { fate: "refuted", step: followRevisions(standing, brokenBy, () => false).last };
}

/** Directly, or by way of other amendments and rewordings. */
function amendsConclusion({ steps }: Chain, { amends = 0 }: Step): boolean {
  for (let base = steps[amends]; base;) {
    if (base.done) return true;
    const earlier: number = base.amends ?? (base.refutes ? 0 : base.revises ?? 0);
    base = earlier < base.step ? steps[earlier] : undefined;
  }
  return false;
}

/** The latest conclusion that is not refuted. One that only amends another stands or falls with that. */
export function outcomeOf(standing: Standing): Outcome | undefined {
  const { chain } = standing;
  const conclusions = stepsInOrder(chain).filter((step): step is Step =>
    step?.done === true && !chain.retracted.has(step.step) && !amendsConclusion(chain, step)
  );
  let refuted: Outcome | undefined;
  for (const conclusion of conclusions.reverse()) {
    const outcome = fateOf(standing, conclusion);
    if (outcome.fate !== "refuted") return outcome;
    refuted ??= outcome;
  }
  return refuted;
}

export function conclusionThatStands(standing: Standing): Step | undefined {
  const { fate, step } = outcomeOf(standing) ?? {};
  return fate === "stands" || fate === "revised" ? step : undefined;
}

/** A step of another chain can take a conclusion away, though the chain itself has not gone on. */
export function standingStatus(standing: Standing): ChainStatus {
  const status = statusOf(standing.chain);
  return status === "done" && !conclusionThatStands(standing) ? "open" : status;
}
