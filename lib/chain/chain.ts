/** A chain as the fold leaves it, and the look-ups on it. */
import { ThinkError } from "../base/error.ts";
import { LIMITS } from "../base/limits.ts";
import type { EventOf, Head, Header, Step } from "../log/event.ts";
import type { Claim, Tree } from "../tree/tree.ts";

/** A chain's header and counters: what the first and last lines of its log tell without the rest. */
export interface ChainHead {
  header: Header;
  lastStep: number;
  updatedAt: string;
  head: Head;
  /** How many numbers are held back for lines that may or may not have been steps. */
  unusedNumbers?: number;
}

export function stepCount({ lastStep, unusedNumbers = 0 }: ChainHead): number {
  return lastStep - unusedNumbers;
}

export interface Chain extends ChainHead {
  /** By step number. Index 0 and the numbers of damaged lines are empty. */
  steps: (Step | undefined)[];
  /** Each retracted step, with the place of the last step before its retraction. */
  retracted: Map<number, number>;
  /** Only in a merged chain, whose numbers differ between copies: the steps in the agreed order. */
  agreed?: { steps: Step[]; places: number[] };
  branches: Map<string, Step[]>;
  tree: Tree;
  undoings: Undoing[];
}

/** An event that took something from under another writer: a retraction, or the end of a `claim`. */
export interface Undoing {
  event: EventOf<"retract" | "claim" | "complete" | "release">;
  claim?: Claim;
}

export function statusOf(chainHead: ChainHead): ChainStatus {
  return chainHead.head.closed ? "closed" : chainHead.head.done ? "done" : "open";
}

export type ChainStatus = "open" | "done" | "closed";

/** The estimate, once one was given. It rises with the step number. */
export function totalOf(chainHead: ChainHead): number | undefined {
  return chainHead.head.total === undefined
    ? undefined
    : Math.max(chainHead.head.total, chainHead.lastStep);
}

export function allSteps(chain: Chain): Step[] {
  return chain.steps.filter((step) => step !== undefined);
}

/** The step, unless it is missing or retracted. */
export function keptStep(chain: Chain, number: number): Step | undefined {
  return chain.retracted.has(number) ? undefined : chain.steps[number];
}

/** Orders steps as every copy of the chain does. Until a merge, that is by number. */
export function placeOf(chain: Chain, number: number): number {
  return chain.agreed?.places[number] ?? number;
}

export function stepsInOrder(chain: Chain): readonly (Step | undefined)[] {
  return chain.agreed?.steps ?? chain.steps;
}

export function findLastKept(chain: Chain, test: (step: Step) => boolean): Step | undefined {
  return stepsInOrder(chain).findLast((step) =>
    step && !chain.retracted.has(step.step) && test(step)
  );
}

export function latestStep(chain: Chain): Step | undefined {
  return findLastKept(chain, () => true);
}

/** The latest conclusion, even if steps were added after it. */
export function lastConclusion(chain: Chain): Step | undefined {
  return findLastKept(chain, ({ done }) => done === true);
}

/** A branch exists while it has a step that is not retracted. */
export function hasBranch(chain: Chain, name: string): boolean {
  return chain.branches.get(name)?.some(({ step }) => !chain.retracted.has(step)) ?? false;
}

export function branchNames(chain: Chain): string[] {
  return [...chain.branches.keys()].filter((name) => hasBranch(chain, name));
}

/** Where a branch leaves its parent line. A name that retractions freed may have forked anew. */
export function forkOf(chain: Chain, name: string): number | undefined {
  let fork: number | undefined;
  for (const step of chain.branches.get(name) ?? []) {
    fork = step.branchFrom ?? fork;
    if (!chain.retracted.has(step.step)) break;
  }
  return fork;
}

export function missingStep(chain: Chain, number: number, verb: string): ThinkError {
  let reason = "its line in the log is damaged";
  if (chain.lastStep === 0) reason = "the chain has no steps yet";
  else if (number > chain.lastStep) reason = `the chain ends at step ${chain.lastStep}`;
  else if (chain.retracted.has(number)) reason = "it was retracted";
  return new ThinkError(`cannot ${verb} step ${number}: ${reason}`, { do: "listSteps" });
}

export function requireStep(chain: Chain, number: number, verb: string): Step {
  const step = keptStep(chain, number);
  if (step) return step;
  throw missingStep(chain, number, verb);
}

export function requireRoom(chainHead: ChainHead, entries: number): void {
  if (chainHead.lastStep + (chainHead.head.thoughts ?? 0) + entries <= LIMITS.entries) return;
  throw new ThinkError(
    "the chain would pass the limit of 100,000 steps and thoughts",
    { do: "startAnother" },
  );
}
