/** A `sequentialthinking` call, live or imported, as a step. One that has a thought is never lost. */
import { ThinkError } from "../base/error.ts";
import type { Arguments } from "../base/lenient.ts";
import type { Warning } from "../base/remedy.ts";
import { acceptName, acceptText } from "../base/text/intake.ts";
import type { Intent, Step } from "../log/event.ts";
import { type Kind, kindNamed, KINDS } from "../log/kinds.ts";
import { type Chain, findLastKept, hasBranch, keptStep } from "./chain.ts";
import { decideRecap, decideStep } from "./decide.ts";
import type { StepRequest } from "./request.ts";

/** Each is looked for in the whole chain, so their number is bounded. */
const MOST_PREMISES = 100;

/** Its numbers are the caller's own, which need not be the chain's. */
export interface Call {
  text: string;
  number?: number;
  total?: number;
  concludes: boolean;
  revises?: number;
  fork?: number;
  branch?: string;
  kind?: Kind;
  because: number[];
  answers: number[];
  amends?: number;
  /** In the chain's own numbers, as the request for it was. */
  recaps?: string;
  summary?: true;
}

/** A link that cannot be made costs a warning, never the thought. */
function ifAccepted<T>(what: string, warnings: Warning[], decide: () => T): T | undefined {
  try {
    return decide();
  } catch (error) {
    if (!(error instanceof ThinkError)) throw error;
    warnings.push(`stored without ${what}: ${error.message}`);
    return undefined;
  }
}

function readBranch(args: Arguments): string | undefined {
  const name = args.name("branchId");
  return name &&
    ifAccepted("a branch", args.warnings, () => acceptName(name, "branchId", args.warnings));
}

/** "21-35", or its two ends as a list. */
function readRecaps(args: Arguments): string | undefined {
  const parts = args.texts("recaps").map((part) => part.trim());
  const isPair = parts.length === 2 && parts.every((part) => /^\d+$/.test(part));
  return parts.join(isPair ? "-" : ",").replace(/^0(-0)?$/, "") || undefined;
}

export function readCall(args: Arguments): Call {
  const text = acceptText(args.requiredProse("thought"), args.warnings);
  const branch = readBranch(args);
  const kindName = args.name("kind");
  const kind = kindNamed(kindName ?? "");
  if (kindName !== undefined && !kind) {
    args.warnings.push(`ignored kind: it is one of ${KINDS.join(", ")}`);
  }
  // Clients in strict mode fill every field, so a link counts only if its other half agrees.
  const isRevision = args.flag("isRevision") !== false;
  return {
    text,
    number: args.count("thoughtNumber"),
    total: args.count("totalThoughts"),
    concludes: args.flag("nextThoughtNeeded") === false,
    revises: isRevision
      ? args.count("revisesThought") ?? args.count("revisesThoughtNumber")
      : undefined,
    fork: branch === undefined ? undefined : args.count("branchFromThought"),
    branch,
    kind,
    because: args.counts("because"),
    answers: args.counts("answers"),
    amends: args.count("amends"),
    recaps: readRecaps(args),
  };
}

export function callerNumber(step: Step): number {
  return step.number ?? step.step;
}

/** The number that the caller would give its next thought in this chain. */
export function nextCallerNumber(chain: Chain, briefedUpTo = 0): number {
  const last = chain.steps.at(-1);
  return (last && last.step > briefedUpTo ? callerNumber(last) : chain.lastStep) + 1;
}

/** Whether the call opens a new line of thought, given how the last one stands. */
export function startsAfresh(
  call: Call,
  previousIsConcluded: boolean,
  previousHasBranch: (name: string) => boolean,
): boolean {
  if (call.number === undefined ? !previousIsConcluded : call.number !== 1) return false;
  if (call.revises !== undefined || call.fork !== undefined) return false;
  return call.branch === undefined || !previousHasBranch(call.branch);
}

/** Up to step `briefedUpTo` the caller has read a brief, and goes by the numbers in it. */
export function decideCall(
  chain: Chain,
  call: Call,
  warnings: Warning[],
  briefedUpTo = 0,
): Intent<"step"> {
  const resolve = (
    field: string,
    number: number | undefined,
    branch: string | undefined,
  ): number | undefined => {
    if (number === undefined) return undefined;
    const isMeant = (step: Step): boolean =>
      step.step > briefedUpTo && callerNumber(step) === number;
    const step = number <= briefedUpTo
      ? keptStep(chain, number)
      : findLastKept(chain, (step) => step.branch === branch && isMeant(step)) ??
        findLastKept(chain, isMeant);
    if (!step) warnings.push(`ignored ${field} ${number}: there is no such earlier thought`);
    return step?.step;
  };
  const isKnownBranch = call.branch !== undefined && hasBranch(chain, call.branch);
  const branchFrom = isKnownBranch
    ? undefined
    : resolve("branchFromThought", call.fork, call.branch);
  const branch = isKnownBranch || branchFrom !== undefined ? call.branch : undefined;
  const resolveEach = (field: "because" | "answers"): number[] | undefined => {
    if (call[field].length > MOST_PREMISES) {
      warnings.push(`kept the first ${MOST_PREMISES} of ${field}`);
    }
    const steps = call[field].slice(0, MOST_PREMISES).flatMap((number) =>
      resolve(field, number, branch) ?? []
    );
    return steps.length > 0 ? steps : undefined;
  };
  const { recaps } = call;
  const request: StepRequest = {
    text: call.text,
    kind: call.kind,
    summary: call.summary,
    branch,
    branchFrom,
    revises: resolve("revisesThought", call.revises, branch),
    because: resolveEach("because"),
    answers: resolveEach("answers"),
    recaps: recaps && ifAccepted("recaps", warnings, () => decideRecap(chain, recaps)),
    total: call.total === chain.head.total ? undefined : call.total,
    done: call.concludes || undefined,
    number: call.number ?? nextCallerNumber(chain, briefedUpTo),
  };
  const amends = resolve("amends", call.amends, branch);
  const amending = amends &&
    ifAccepted("amends", warnings, () => decideStep(chain, { ...request, amends }));
  return amending || decideStep(chain, request);
}
