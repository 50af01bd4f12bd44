/** The JSON shapes of a chain and a tree. Programs depend on these fields. */
import { allSteps, statusOf, totalOf } from "../chain/chain.ts";
import type { CheckedEvidence } from "../chain/citation.ts";
import { stateOf, type StepState } from "../chain/standing.ts";
import type { ChainView } from "../chain/view.ts";
import type { Step } from "../log/event.ts";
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
}

type Flags = "kind" | "branch" | "branchFrom" | "revises" | "because" | "confirms" | "answers";

export interface StepJson
  extends Pick<Step, "step" | "text" | "at" | Flags | "on" | "total" | "done"> {
  state: StepState;
  revisedBy?: number;
  evidence?: CheckedEvidence[];
}

export interface ChainJson {
  chain: string;
  goal: string;
  status: "open" | "done";
  total?: number;
  createdAt: string;
  steps: StepJson[];
  tree: FractalThought[];
}

/** `levels` is how many levels to include below `thoughts`. */
export function treeJson(thoughts: readonly Thought[], levels = Infinity): FractalThought[] {
  return thoughts.map((thought) => ({
    thoughtId: thought.id,
    thought: thought.text,
    depth: thought.depth,
    parentId: thought.parent?.id ?? null,
    subThoughts: levels > 0 ? treeJson(thought.children, levels - 1) : [],
    isComplete: thought.complete,
    needsDeeperAnalysis: thought.deeper,
    createdAt: thought.createdAt,
    outcome: thought.outcome,
  }));
}

export function stepJson({ standing, evidence }: ChainView, step: Step): StepJson {
  return {
    step: step.step,
    text: step.text,
    at: step.at,
    state: stateOf(standing, step.step),
    revisedBy: standing.revisedBy.get(step.step),
    kind: step.kind,
    branch: step.branch,
    branchFrom: step.branchFrom,
    revises: step.revises,
    because: step.because,
    confirms: step.confirms,
    answers: step.answers,
    evidence: evidence.get(step.step) ??
      step.evidence?.map(({ path, from, to }) => ({ path, from, to })),
    on: step.on,
    total: step.total,
    done: step.done,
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
    status: statusOf(chain),
    total: totalOf(chain),
    createdAt: chain.header.at,
    steps: steps.map((step) => stepJson(view, step)),
    tree: treeJson(chain.tree.tops),
  };
}
