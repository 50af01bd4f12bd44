/** What a reviewer should see before the steps. The Markdown export and the page share it. */
import { allSteps } from "../domain/chain.ts";
import type { Step } from "../domain/event.ts";
import { verdictOf } from "./labels.ts";
import type { ChainView } from "./view.ts";

export interface Highlight {
  title: string;
  steps: Step[];
}

export function highlightsOf({ chain, standing, evidence }: ChainView): Highlight[] {
  const steps = allSteps(chain).filter(({ step }) =>
    !chain.retracted.has(step) && !standing.revisedBy.has(step)
  );
  const hasChanged = ({ step }: Step): boolean =>
    evidence.get(step)?.some(({ changed }) => changed) ?? false;
  const groups: [string, (step: Step) => boolean][] = [
    ["Constraints", ({ kind }) => kind === "constraint"],
    ["Ruled out", (step) => step.kind === "dead-end" && verdictOf(standing, step) === "ruled out"],
    ["Needs a second look", (step) => standing.stale.has(step.step) || hasChanged(step)],
    ["Still open", (step) => verdictOf(standing, step) === "open"],
  ];
  return groups.map(([title, test]) => ({ title, steps: steps.filter(test) })).filter((group) =>
    group.steps.length > 0
  );
}
