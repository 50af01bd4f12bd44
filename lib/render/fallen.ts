/** The ideas that were ruled out: each once, with the steps that say why. */

import { groupedSteps } from "../chain/groups.ts";
import { stepStatus } from "../chain/status.ts";
import type { ChainView } from "../chain/view.ts";
import type { Step } from "../log/event.ts";

export interface Claim {
  text: string;
  /** It is one of the chain's steps, or else has a name. */
  step?: Step;
  name?: string;
}

export interface Fallen {
  /** Absent for a dead end that states the idea itself. */
  claim?: Claim;
  reasons: Step[];
}

/** What a branch set out to try. Its other notes are detail. */
function theoriesAmong(steps: readonly Step[]): Step[] {
  const inOrder = steps.toSorted((a, b) => a.step - b.step);
  const hypotheses = inOrder.filter(({ kind }) => kind === "hypothesis");
  return hypotheses.length > 0 ? hypotheses : inOrder.slice(0, 1);
}

export function fallenIdeas(view: ChainView): Fallen[] {
  const { chain, standing, foreignClaims } = view;
  const abandonedBy = Map.groupBy(standing.abandoned, ([, closer]) => closer);
  const ideas = new Map<Step | string, Fallen>();
  function add(key: Step | string, claim: Claim | undefined, reason: Step): void {
    const idea = ideas.get(key) ?? { claim, reasons: [] };
    idea.reasons.push(reason);
    ideas.set(key, idea);
  }
  for (const step of groupedSteps(view)) {
    const abandoned = abandonedBy.get(step.step)?.flatMap(([number]) => chain.steps[number] ?? []);
    const claims = [standing.claims.get(step.step) ?? [], theoriesAmong(abandoned ?? [])].flat();
    for (const claim of claims) add(claim, { text: claim.text, step: claim }, step);
    const foreign = foreignClaims.get(step.step);
    if (foreign) {
      const { name, text = "What was said there, which is not part of this record." } = foreign;
      add(name, { name, text }, step);
    } else if (claims.length === 0 && stepStatus(view, step.step).status === "dead end") {
      add(step, undefined, step);
    }
  }
  return [...ideas.values()];
}
