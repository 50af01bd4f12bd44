/** Which steps are read together: one that stands, and its exceptions and additions. */
import type { Step } from "../log/event.ts";
import { keptStep } from "./chain.ts";
import { followRevisions, isUnrevised } from "./links.ts";
import type { ChainView } from "./view.ts";

/** What a standing amendment belongs with: the step that it names or, once confirmed, that step's revision. */
export function baseOf({ chain, standing, doubts }: ChainView, step: Step): Step | undefined {
  const named = step.amends !== undefined && isUnrevised(standing, step.step)
    ? keptStep(chain, step.amends)
    : undefined;
  if (!named || isUnrevised(standing, named.step)) return named;
  const { last, brokenBy } = followRevisions(standing, named);
  // A revision that amends in turn could make a circle.
  return brokenBy || doubts.has(step.step) || last.amends !== undefined ? undefined : last;
}

const known = new WeakMap<ChainView, Map<Step | undefined, Step[]>>();

/** The step, then its amendments and theirs. */
export function withAmendments(view: ChainView, step: Step): Step[] {
  const { chain, standing } = view;
  if (standing.amenders.size === 0) return [step];
  const byBase = known.get(view) ?? Map.groupBy(
    [...standing.amenders.values()].flat().sort((a, b) => a - b).flatMap((number) =>
      chain.steps[number] ?? []
    ),
    (amendment) => baseOf(view, amendment),
  );
  known.set(view, byBase);
  const family = [step];
  for (const member of family) family.push(...byBase.get(member) ?? []);
  return family;
}
