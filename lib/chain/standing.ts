/** What the links between steps add up to: what is revised, stale, open and ruled out. */
import type { Evidence, Step } from "../log/event.ts";
import { type Chain, keptStep } from "./chain.ts";
import { findStale, type Links, type Undermining } from "./staleness.ts";

export type StepState = "live" | "revised" | "stale" | "retracted";

export interface Standing {
  chain: Chain;
  revisedBy: Map<number, number>;
  confirmedBy: Map<number, number>;
  answeredBy: Map<number, number>;
  stale: Map<number, Undermining>;
  /** Each branch that ends in a dead end, with that step's number. */
  closedBranches: Map<string, number>;
  /** Hypotheses and questions that nothing has settled. */
  open: Set<number>;
  /** Each step's evidence, with the fingerprints of its latest confirmation. */
  evidence: Map<number, Evidence[]>;
  /** For each premise, the steps that rest on it. */
  dependents: Map<number, number[]>;
}

type Gathered = Links & Pick<Standing, "answeredBy" | "evidence"> & { raised: Step[] };

function gatherLinks(chain: Chain, step: Step, links: Gathered): void {
  const number = step.step;
  // A link to a damaged line still counts: what rested on a revised step is stale regardless.
  const counts = (target: number): boolean => target < number && !chain.retracted.has(target);
  if (step.revises !== undefined && counts(step.revises)) {
    links.revisions.push([number, step.revises]);
    links.revisedBy.set(step.revises, number);
  }
  step.because?.filter(counts).forEach((premise) => {
    if (!links.dependents.get(premise)?.push(number)) links.dependents.set(premise, [number]);
  });
  step.confirms?.filter(counts).forEach((target) => links.confirmedBy.set(target, number));
  step.answers?.filter(counts).forEach((target) => links.answeredBy.set(target, number));
  step.rechecked?.forEach((fresh) => {
    if (keptStep(chain, fresh.step)) links.evidence.set(fresh.step, fresh.evidence);
  });
}

function gather(chain: Chain): Gathered {
  const links: Gathered = {
    revisions: [],
    dependents: new Map(),
    revisedBy: new Map(),
    confirmedBy: new Map(),
    answeredBy: new Map(),
    evidence: new Map(),
    raised: [],
  };
  chain.steps.forEach((step) => {
    if (!step || chain.retracted.has(step.step)) return;
    if (step.revises ?? step.because ?? step.confirms ?? step.answers) {
      gatherLinks(chain, step, links);
    }
    if (step.evidence) links.evidence.set(step.step, step.evidence);
    if (step.kind === "hypothesis" || step.kind === "question") links.raised.push(step);
  });
  return links;
}

export function standingOf(chain: Chain): Standing {
  const links = gather(chain);
  const { revisedBy, confirmedBy, answeredBy, evidence, dependents } = links;
  const closedBranches = new Map<string, number>();
  for (const [name, steps] of chain.branches) {
    const last = steps.findLast(({ step }) => !chain.retracted.has(step));
    if (last?.kind === "dead-end" && !revisedBy.has(last.step)) closedBranches.set(name, last.step);
  }
  const isOpen = ({ step, branch }: Step): boolean =>
    !revisedBy.has(step) && !confirmedBy.has(step) && !answeredBy.has(step) &&
    (branch === undefined || !closedBranches.has(branch));
  return {
    chain,
    revisedBy,
    confirmedBy,
    answeredBy,
    evidence,
    dependents,
    closedBranches,
    stale: findStale(links),
    open: new Set(links.raised.filter(isOpen).map(({ step }) => step)),
  };
}

/** The steps that still count: neither revised nor retracted. */
export function unrevisedSteps({ chain, revisedBy }: Standing): Step[] {
  return chain.steps.filter((step): step is Step =>
    step !== undefined && !chain.retracted.has(step.step) && !revisedBy.has(step.step)
  );
}

export function stateOf(standing: Standing, number: number): StepState {
  if (standing.chain.retracted.has(number)) return "retracted";
  if (standing.revisedBy.has(number)) return "revised";
  return standing.stale.has(number) ? "stale" : "live";
}

/** The dead end that closed the step's branch, if what the step said went down with it. */
export function abandonedBy(standing: Standing, step: Step): number | undefined {
  if (step.branch === undefined || standing.confirmedBy.has(step.step)) return undefined;
  const wasTentative = step.kind === undefined || step.kind === "hypothesis" ||
    step.kind === "question";
  // A revision still holds, or neither it nor what it replaced would.
  return wasTentative && step.revises === undefined
    ? standing.closedBranches.get(step.branch)
    : undefined;
}

/** Whether the step was revised by a dead end. */
export function isRefuted(standing: Standing, number: number): boolean {
  return standing.chain.steps[standing.revisedBy.get(number) ?? 0]?.kind === "dead-end";
}

/** Whether what confirmed or answered the step has itself been refuted since. */
export function lostItsSupport(standing: Standing, number: number): boolean {
  const support = standing.confirmedBy.get(number) ?? standing.answeredBy.get(number);
  return support !== undefined && isRefuted(standing, support);
}
