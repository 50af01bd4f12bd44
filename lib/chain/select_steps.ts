/** The selectors of `show`. */
import { usageError } from "../base/error.ts";
import { quote } from "../base/text/wording.ts";
import type { Step } from "../log/event.ts";
import { parseRange, type Range } from "../log/ranges.ts";
import { allSteps, type Chain, missingStep } from "./chain.ts";
import { unknownBranch } from "./decide.ts";

export interface StepSelector {
  ranges: Range[];
  branch?: string;
  last?: number;
}

export function parseRanges(words: readonly string[]): StepSelector["ranges"] {
  return words.flatMap((word) => word.split(/[,\s]+/)).filter((word) => word !== "").map((word) => {
    const range = parseRange(word);
    if (range) return range;
    throw usageError(
      `${quote(word)} is not a step number or a range`,
      { do: "selectSteps" },
    );
  });
}

/** `undefined` when nothing is selected, which means the whole chain. */
export function selectSteps(
  chain: Chain,
  { ranges, branch, last }: StepSelector,
): Step[] | undefined {
  if (ranges.length === 0 && branch === undefined && last === undefined) return undefined;
  for (const [from, to] of ranges) {
    if (from > chain.lastStep || (from === to && !chain.steps[from])) {
      throw missingStep(chain, from, "show");
    }
  }
  const isMainLine = branch === "main" && !chain.branches.has(branch);
  if (branch !== undefined && !isMainLine && !chain.branches.has(branch)) {
    throw unknownBranch(chain, branch, { do: "listBranches" });
  }
  const steps = allSteps(chain).filter((step) =>
    (ranges.length === 0 || ranges.some(([from, to]) => step.step >= from && step.step <= to)) &&
    (branch === undefined || step.branch === (isMainLine ? undefined : branch))
  );
  return last === undefined ? steps : steps.slice(-last);
}
