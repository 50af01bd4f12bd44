/** The JSON shapes of a chain and a tree. Programs depend on these fields. */
import { allSteps, type ChainStatus, totalOf } from "../chain/chain.ts";
import type { CheckedEvidence } from "../chain/citation.ts";
import { spell, TEXT_SPELLING } from "../chain/labels.ts";
import { standingStatus } from "../chain/outcome.ts";
import { type LinkVerb, outwardOf } from "../chain/outward.ts";
import { quotedBy } from "../chain/quoted.ts";
import { reviewOf, stateOf, type Status, type StepState, stepStatus } from "../chain/status.ts";
import type { ChainView } from "../chain/view.ts";
import { isImported } from "../log/authors.ts";
import type { Step } from "../log/event.ts";
import { holderName, type Holdings } from "../tree/claims.ts";
import type { Thought } from "../tree/tree.ts";

export interface FractalThought {
  thoughtId: string;
  thought: string;
  depth: number;
  parentId: string | null;
  subThoughts: FractalThought[];
  isComplete: boolean;
  needsDeeperAnalysis: boolean;
  createdAt: string;
  outcome?: string;
  /** Those that a second completion or a reopening put aside, oldest first. */
  earlierOutcomes?: string[];
  heldBy?: string;
}

type Flags =
  | "kind"
  | "branch"
  | "branchFrom"
  | "revises"
  | "because"
  | "confirms"
  | "answers"
  | "amends"
  | "recaps"
  | "refutes"
  | "summary";

export interface StepJson
  extends
    Pick<Step, "step" | "text" | "at" | Flags | "on" | "total" | "done" | "closes" | "copyOf"> {
  state: StepState;
  status: Status;
  revisedBy?: number;
  /** Its links to other chains' steps. */
  links?: { verb: LinkVerb; chain: string; step: number }[];
  /** Its links to quotations from past sessions. */
  quotations?: { verb: LinkVerb; reference: string }[];
  /** The dead end that closed its branch. */
  ruledOutBy?: number;
  /** Any reason for a second look but staleness. */
  review?: string;
  /** Only where the chain has more than one. */
  author?: string;
  imported?: true;
  evidence?: CheckedEvidence[];
}

export interface ChainJson {
  chain: string;
  goal: string;
  status: ChainStatus;
  total?: number;
  createdAt: string;
  steps: StepJson[];
  tree: FractalThought[];
}

/** `levels` is how many levels to include below `thoughts`. */
export function treeJson(
  thoughts: readonly Thought[],
  held: Holdings["held"],
  levels = Infinity,
): FractalThought[] {
  return thoughts.map((thought) => ({
    thoughtId: thought.id,
    thought: thought.text,
    depth: thought.depth,
    parentId: thought.parent?.id ?? null,
    subThoughts: levels > 0 ? treeJson(thought.children, held, levels - 1) : [],
    isComplete: thought.complete,
    needsDeeperAnalysis: thought.deeper,
    createdAt: thought.createdAt,
    outcome: thought.outcome,
    earlierOutcomes: thought.earlier.length > 0
      ? thought.earlier.map(({ text }) => text)
      : undefined,
    heldBy: held.has(thought) ? holderName(held.get(thought) ?? {}) : undefined,
  }));
}

export function stepJson(view: ChainView, step: Step): StepJson {
  const { standing, evidence } = view;
  const review = reviewOf(view, step.step);
  return {
    step: step.step,
    text: step.text,
    at: step.at,
    state: stateOf(view, step.step),
    status: stepStatus(view, step.step).status,
    ruledOutBy: standing.abandoned.get(step.step),
    revisedBy: standing.revisedBy.get(step.step),
    review: review && spell(review, TEXT_SPELLING),
    author: view.nameAuthor?.(step),
    imported: isImported(step) || undefined,
    kind: step.kind,
    summary: step.summary,
    branch: step.branch,
    branchFrom: step.branchFrom,
    revises: step.revises,
    refutes: step.kind === "dead-end" ? undefined : step.refutes,
    amends: step.amends,
    recaps: step.recaps,
    because: step.because,
    confirms: step.confirms,
    answers: step.answers,
    evidence: evidence.get(step.step) ??
      step.evidence?.map(({ path, from, to }) => ({ path, from, to })),
    on: step.on,
    total: step.total,
    done: step.done,
    closes: step.closes,
    copyOf: step.copyOf,
    quotations: step.quoted
      ? quotedBy(step).map(({ verb, reference }) => ({ verb, reference }))
      : undefined,
    links: step.outward
      ? outwardOf(step).map(({ verb, chain, step }) => ({ verb, chain, step }))
      : undefined,
  };
}

export function chainJson(
  view: ChainView,
  steps: readonly Step[] = allSteps(view.chain),
): ChainJson {
  const { chain } = view;
  return {
    chain: chain.header.chain,
    goal: chain.header.goal,
    status: standingStatus(view.standing),
    total: totalOf(chain),
    createdAt: chain.header.at,
    steps: steps.map((step) => stepJson(view, step)),
    tree: treeJson(chain.tree.tops, view.holdings.held),
  };
}
