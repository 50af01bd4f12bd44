/** A chain and a request, to the event that records it or to a refusal. */
import { ThinkError, usageError } from "../base/error.ts";
import type { Remedy } from "../base/remedy.ts";
import { quote, someOf } from "../base/text/wording.ts";
import type { Intent, Step } from "../log/event.ts";
import { kindOfRefutation } from "../log/kinds.ts";
import { asRanges, formatRanges, numbersIn, parseRange } from "../log/ranges.ts";
import { requireThought } from "../tree/tree.ts";
import {
  branchNames,
  type Chain,
  findLastKept,
  forkOf,
  hasBranch,
  missingStep,
  requireStep,
} from "./chain.ts";
import { decidePlainStep, type StepRequest } from "./request.ts";

export function unknownBranch(chain: Chain, name: string, advice: Remedy): ThinkError {
  const known = branchNames(chain).map((branch) => quote(branch, 40));
  const others = known.length > 0 ? `the chain has ${someOf(known, 5)}` : "the chain has none";
  return new ThinkError(`there is no branch ${quote(name)}: ${others}`, advice);
}

function decideBranch(chain: Chain, { branch, branchFrom }: StepRequest): string | undefined {
  if (branch !== undefined && hasBranch(chain, branch)) {
    const fork = forkOf(chain, branch);
    if (branchFrom === undefined || fork === undefined || branchFrom === fork) return branch;
    throw new ThinkError(
      `branch ${quote(branch)} forks from step ${fork}, not from step ${branchFrom}`,
      { do: "continueBranch", name: branch },
    );
  }
  if (branchFrom === undefined) {
    if (branch === undefined) return undefined;
    throw unknownBranch(
      chain,
      branch,
      { do: "openBranch" },
    );
  }
  requireStep(chain, branchFrom, "branch from");
  if (branch !== undefined) return branch;
  let count = 1;
  while (chain.branches.has(`b${count}`)) count++;
  return `b${count}`;
}

function checkConfirmation(chain: Chain, request: StepRequest, target: number): void {
  requireStep(chain, target, "confirm");
  if (request.revises === target) {
    throw usageError(
      `cannot both confirm and revise step ${target}`,
      { do: "confirmOrRevise" },
    );
  }
  requireUnrevised(chain, target, "confirm");
}

function requireUnrevised(chain: Chain, target: number, verb: string): void {
  const revision = findLastKept(chain, (step) => step.revises === target);
  if (!revision) return;
  throw new ThinkError(
    `cannot ${verb} step ${target}: step ${revision.step} revised it`,
    revision.refutes
      ? { do: "overturn", ruling: revision.step, claim: target }
      : { do: "restate", revision: revision.step },
  );
}

function checkAmendment(chain: Chain, { revises }: StepRequest, target: number): void {
  requireStep(chain, target, "amend");
  if (revises === target) {
    throw usageError(`cannot both amend and replace step ${target}`, { do: "amendOrRevise" });
  }
  requireUnrevised(chain, target, "amend");
}

/** A recap's ranges as they are stored. */
export function decideRecap(chain: Chain, given: string): string {
  const ranges = given.split(",").map(parseRange).filter((range) => range !== undefined);
  if (ranges.length < given.split(",").length) {
    throw usageError(
      `cannot recap ${quote(given, 60)}: it is not a range of steps`,
      "write the first and last step, as in 21-35",
    );
  }
  const beyond = ranges.find(([, to]) => to > chain.lastStep);
  if (beyond) throw missingStep(chain, beyond[1], "recap");
  return formatRanges(
    asRanges([...new Set(numbersIn(ranges, chain.lastStep))].sort((a, b) => a - b)),
  );
}

/** What a revision is, given what the caller called it. */
function natureOf(chain: Chain, step: Intent<"step">): Pick<Step, "kind" | "refutes"> {
  if (step.revises === undefined) return {};
  const revised = requireStep(chain, step.revises, step.refutes ? "refute" : "revise");
  if (step.refutes) return { kind: kindOfRefutation(step.kind) };
  // A dead end that revises a dead end restates it. With a kind of its own it would read as refuting it.
  return step.kind === "dead-end" && revised.kind === "dead-end" ? { kind: undefined } : {};
}

export function decideStep(chain: Chain, request: StepRequest): Intent<"step"> {
  const step = decidePlainStep(chain, request);
  const nature = natureOf(chain, step);
  request.because?.forEach((premise) => requireStep(chain, premise, "rest on"));
  request.answers?.forEach((question) => requireStep(chain, question, "answer"));
  request.confirms?.forEach((target) => checkConfirmation(chain, request, target));
  if (request.amends !== undefined) checkAmendment(chain, request, request.amends);
  return {
    ...step,
    ...nature,
    recaps: request.recaps && decideRecap(chain, request.recaps),
    on: request.on === undefined ? undefined : requireThought(chain.tree, request.on).id,
    branch: decideBranch(chain, request),
  };
}

export function decideRetraction(chain: Chain, target: number): Intent<"retract"> {
  requireStep(chain, target, "retract");
  return { type: "retract", target };
}
