/** A chain and a request, to the event that records it or to a refusal. */
import { ThinkError, usageError } from "../base/error.ts";
import type { Remedy } from "../base/remedy.ts";
import { quote, someOf } from "../base/text/wording.ts";
import type { Retraction, Step } from "../log/event.ts";
import { kindOfLabel } from "../log/kinds.ts";
import { requireThought } from "../tree/tree.ts";
import {
  branchNames,
  type Chain,
  findLastKept,
  forkOf,
  hasBranch,
  requireRoom,
  requireStep,
  storedHead,
  type Tip,
} from "./chain.ts";

/** A step before it has a number. Its text and names have been through `intake.ts`. */
export type StepRequest = Omit<Step, "type" | "at" | "step" | "head" | "offset">;

/** Whether the request can be judged and acknowledged from the tip of the log alone. */
export function isPlain(request: StepRequest): boolean {
  const { branch, branchFrom, revises, because, confirms, answers, on, done } = request;
  return [branch, branchFrom, revises, because, confirms, answers, on, done]
    .every((field) => field === undefined);
}

export function decidePlainStep(tip: Tip, request: StepRequest, at: string): Step {
  requireRoom(tip, 1);
  const step = tip.lastStep + 1;
  return {
    type: "step",
    step,
    at,
    ...request,
    kind: request.kind ?? kindOfLabel(request.text),
    number: request.number === step ? undefined : request.number,
    head: storedHead({ ...tip.head, total: request.total ?? tip.head.total, done: request.done }),
  };
}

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
  const revision = findLastKept(chain, (step) => step.revises === target);
  if (!revision) return;
  throw new ThinkError(
    `cannot confirm step ${target}: step ${revision.step} revised it`,
    { do: "restate", revision: revision.step },
  );
}

export function decideStep(chain: Chain, request: StepRequest, at: string): Step {
  if (request.revises !== undefined) {
    requireStep(chain, request.revises, request.kind === "dead-end" ? "refute" : "revise");
  }
  request.because?.forEach((premise) => requireStep(chain, premise, "rest on"));
  request.answers?.forEach((question) => requireStep(chain, question, "answer"));
  request.confirms?.forEach((target) => checkConfirmation(chain, request, target));
  const on = request.on === undefined ? undefined : requireThought(chain.tree, request.on).id;
  return decidePlainStep(chain, { ...request, branch: decideBranch(chain, request), on }, at);
}

export function decideRetraction(chain: Chain, target: number, at: string): Retraction {
  requireStep(chain, target, "retract");
  const estimated = findLastKept(
    chain,
    ({ step, total }) => step !== target && total !== undefined,
  );
  const head = storedHead({
    ...chain.head,
    total: estimated?.total ?? chain.header.total,
    done: findLastKept(chain, ({ step }) => step !== target)?.done,
  });
  return { type: "retract", step: chain.lastStep, at, target, head };
}
