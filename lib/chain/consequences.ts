/** What a write did beyond adding its line, for the acknowledgement. */
import { someOf } from "../base/text/wording.ts";
import type { EventOf } from "../log/event.ts";
import { openLeaves } from "../tree/tree.ts";
import type { Chain } from "./chain.ts";
import { doubtsOf } from "./doubts.ts";
import { isSettled, type Standing, standingOf } from "./standing.ts";

export interface Consequences {
  /** The steps that this write made stale. */
  stale?: number[];
  /** Those of other chains, as `CHAIN:N`. */
  staleElsewhere?: string[];
  /** The steps that it gave another reason for a second look. */
  review?: number[];
  /** The open steps and the findings that it settled. */
  closed?: number[];
}

function ascending(numbers: Iterable<number>): number[] {
  return [...numbers].sort((a, b) => a - b);
}

/** `chain` already holds the event. Retracting a step gives the chain as it was before it. */
export function consequencesOf(chain: Chain, event: EventOf<"step" | "retract">): Consequences {
  const retracted = new Map(chain.retracted);
  if (event.type === "step") retracted.set(event.step, 0);
  else retracted.delete(event.target);
  const before = standingOf({ ...chain, retracted });
  const after = standingOf(chain);
  const stale = ascending(after.stale.keys()).filter((step) => !before.stale.has(step));
  const doubted = doubtsOf(before);
  const settled = [...after.answerers.keys()].filter((step) =>
    isSettled(after, step) && !isSettled(before, step)
  );
  const closed = ascending(
    [...before.open].filter((step) => !after.open.has(step)).concat(settled),
  );
  const review = ascending(doubtsOf(after).keys()).filter((step) =>
    !doubted.has(step) && !closed.includes(step)
  );
  return {
    stale: stale.length > 0 ? stale : undefined,
    review: review.length > 0 ? review : undefined,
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
    ["step to review", "steps to review", ascending(doubtsOf(standing).keys())],
    ["open hypothesis", "open hypotheses", openOf("hypothesis")],
    ["open question", "open questions", openOf("question")],
    ["next item", "next items", openOf("next")],
    ["open thought", "open thoughts", openLeaves(chain.tree).map(({ id }) => id)],
  ];
  const left = groups.filter(([, , items]) => items.length > 0)
    .map(([one, many, items]) => `${items.length === 1 ? one : many} ${someOf(items)}`);
  return left.length > 0 ? `concluded with ${left.join(" and ")}` : undefined;
}
