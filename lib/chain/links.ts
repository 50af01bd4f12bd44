/** The links between steps, indexed by the step that they point at. Retracted steps have none. */
import type { Evidence, Step } from "../log/event.ts";
import { type Chain, keptStep, placeOf, stepsInOrder } from "./chain.ts";

/** For each step, the later steps that name it, earliest first. */
export type Backlinks = Map<number, number[]>;

export interface Links {
  chain: Chain;
  revisers: Backlinks;
  /** The latest of each step's revisers. */
  revisedBy: Map<number, number>;
  confirmers: Backlinks;
  answerers: Backlinks;
  amenders: Backlinks;
  /** For each premise, the steps that rest on it. */
  dependents: Backlinks;
  /** Each step's evidence, with the fingerprints of its latest confirmation. */
  evidence: Map<number, Evidence[]>;
  /** Hypotheses, questions and next items, settled or not. */
  raised: Step[];
  recapSteps: Step[];
  /** The steps that name a step of another chain. */
  outward: Step[];
}

function gatherLinks(step: Step, links: Links): void {
  const { chain } = links;
  const link = (backlinks: Backlinks, target: number | undefined): void => {
    // A link to a damaged line still counts: what rested on a revised step is stale regardless.
    if (target === undefined || target >= step.step || chain.retracted.has(target)) return;
    if (!backlinks.get(target)?.push(step.step)) backlinks.set(target, [step.step]);
    if (backlinks === links.revisers) links.revisedBy.set(target, step.step);
  };
  link(links.revisers, step.revises);
  link(links.amenders, step.amends);
  step.because?.forEach((premise) => link(links.dependents, premise));
  step.confirms?.forEach((target) => link(links.confirmers, target));
  step.answers?.forEach((target) => link(links.answerers, target));
  step.rechecked?.forEach((fresh) => {
    if (keptStep(chain, fresh.step)) links.evidence.set(fresh.step, fresh.evidence);
  });
}

export function linksOf(chain: Chain): Links {
  const links: Links = {
    chain,
    revisers: new Map(),
    revisedBy: new Map(),
    confirmers: new Map(),
    answerers: new Map(),
    amenders: new Map(),
    dependents: new Map(),
    evidence: new Map(),
    raised: [],
    recapSteps: [],
    outward: [],
  };
  stepsInOrder(chain).forEach((step) => {
    if (!step || chain.retracted.has(step.step)) return;
    const { kind } = step;
    if (step.revises ?? step.because ?? step.confirms ?? step.answers ?? step.amends) {
      gatherLinks(step, links);
    }
    if (step.evidence) links.evidence.set(step.step, step.evidence);
    if (kind === "hypothesis" || kind === "question" || kind === "next") links.raised.push(step);
    if (step.outward) links.outward.push(step);
    if (step.recaps) links.recapSteps.push(step);
  });
  return links;
}

/** Whether the step still counts: it is there, and neither revised nor retracted. */
export function isUnrevised({ chain, revisedBy }: Links, number: number): boolean {
  return keptStep(chain, number) !== undefined && !revisedBy.has(number);
}

export function unrevisedSteps({ chain, revisedBy }: Links): Step[] {
  return chain.steps.filter((step): step is Step =>
    step !== undefined && !chain.retracted.has(step.step) && !revisedBy.has(step.step)
  );
}

/** Where a step's revisions lead: to the one that stands, or to the first that `breaks` with it. */
export function followRevisions(
  { chain, revisedBy }: Links,
  start: Step,
  breaks: (revision: Step, revised: Step) => boolean = ({ refutes }) => refutes === true,
): { last: Step; brokenBy?: Step } {
  for (let last = start;;) {
    const revision = chain.steps[revisedBy.get(last.step) ?? 0];
    if (!revision || breaks(revision, last)) return { last, brokenBy: revision };
    last = revision;
  }
}

/** The place of the step's latest confirmation, or 0. */
export function confirmedAt({ chain, confirmers }: Links, number: number): number {
  const latest = confirmers.get(number)?.at(-1);
  return latest === undefined ? 0 : placeOf(chain, latest);
}
