/** What a write did beyond adding its line, for the acknowledgement. */
import { someOf } from "../base/text/wording.ts";
import type { Retraction, Step } from "../log/event.ts";
import { openLeaves } from "../tree/tree.ts";
import type { Chain } from "./chain.ts";
import { type Standing, standingOf } from "./standing.ts";

export interface Consequences {
  /** The steps that this write made stale. */
  stale?: number[];
  /** The open steps that it settled. */
  closed?: number[];
}

function ascending(numbers: Iterable<number>): number[] {
  return [...numbers].sort((a, b) => a - b);
}

/** `chain` already holds the event. Retracting a step gives the chain as it was before it. */
export function consequencesOf(chain: Chain, event: Step | Retraction): Consequences {
  const retracted = new Set(chain.retracted);
  if (event.type === "step") retracted.add(event.step);
  else retracted.delete(event.target);
  const before = standingOf({ ...chain, retracted });
  const after = standingOf(chain);
  const stale = ascending(after.stale.keys()).filter((step) => !before.stale.has(step));
  const closed = [...before.open].filter((step) => !after.open.has(step));
  return {
    stale: stale.length > 0 ? stale : undefined,
    closed: closed.length > 0 && event.type === "step" ? closed : undefined,
  };
}

/** What a conclusion leaves unsettled, if anything. */
export function looseEndsWarning(standing: Standing): string | undefined {
  const { chain } = standing;
  const openOf = (kind: string): number[] =>
    [...standing.open].filter((step) => chain.steps[step]?.kind === kind);
  const groups: [one: string, many: string, items: (string | number)[]][] = [
    ["stale step", "stale steps", ascending(standing.stale.keys())],
    ["open hypothesis", "open hypotheses", openOf("hypothesis")],
    ["open question", "open questions", openOf("question")],
    ["open thought", "open thoughts", openLeaves(chain.tree).map(({ id }) => id)],
  ];
  const left = groups.filter(([, , items]) => items.length > 0)
    .map(([one, many, items]) => `${items.length === 1 ? one : many} ${someOf(items)}`);
  return left.length > 0 ? `concluded with ${left.join(" and ")}` : undefined;
}
