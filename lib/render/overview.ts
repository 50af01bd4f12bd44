/** What a reviewer should see before the steps. The Markdown export and the page share it. */
import { cutEnd } from "../base/text/shorten.ts";
import { withAmendments } from "../chain/amendments.ts";
import { allSteps, type Chain, findLastKept, placeOf } from "../chain/chain.ts";
import { conflictsOf } from "../chain/conflicts.ts";
import { type Group, groupedSteps, groupOf } from "../chain/groups.ts";
import { type Outcome, outcomeOf } from "../chain/outcome.ts";
import { stepStatus } from "../chain/status.ts";
import type { ChainView } from "../chain/view.ts";
import type { Step } from "../log/event.ts";
import { hasConflict, isOpen, outline, type Thought } from "../tree/tree.ts";
import { type Claim, fallenIdeas } from "./fallen.ts";

/** One thing that a topic counts: a step, or a claim with the steps that rule it out. */
export interface Point {
  claim?: Claim;
  steps: Step[];
}

export type Topic =
  | "constraints"
  | "decisions"
  | "ruled-out"
  | "stale"
  | "disputed"
  | "open"
  | "next";

export interface Highlight {
  topic: Topic;
  title: string;
  points: Point[];
  /** The parts of the tree that belong here too. */
  parts: Thought[];
}

/** Every topic, the empty ones too. The groups are the brief's. */
export function highlightsOf(view: ChainView): Highlight[] {
  const { chain, standing, holdings: { next } } = view;
  const grouped = groupedSteps(view).map((step) => ({ step, group: groupOf(view, step) }));
  const where = (test: (group: Group, step: Step) => boolean): Point[] =>
    grouped.filter(({ group, step }) => test(group, step)).map(({ step }) => ({ steps: [step] }));
  const inGroup = (wanted: Group): Point[] => where((group) => group === wanted);
  const conflicts = conflictsOf(standing);
  const isDecision = (group: Group, { step, kind }: Step): boolean =>
    group === "decision" ||
    (kind === "decision" && !standing.abandoned.has(step) && !standing.revived.has(step));
  const isStale = (group: Group, { step }: Step): boolean =>
    group !== "ruled out" && stepStatus(view, step).reason !== undefined && !conflicts.has(step);
  const fallen = fallenIdeas(view).map(({ claim, reasons }) => ({ claim, steps: reasons }));
  const thoughts = outline(chain.tree.tops);
  const topics: [Topic, string, Point[], Thought[]?][] = [
    ["constraints", "Constraints", inGroup("constraint")],
    ["decisions", "Decisions", where(isDecision)],
    ["ruled-out", "Ruled out", fallen],
    ["stale", "Needs a second look", where(isStale)],
    [
      "disputed",
      "In dispute",
      where((_group, { step }) => conflicts.has(step)),
      thoughts.filter(hasConflict),
    ],
    ["open", "Still open", inGroup("open"), thoughts.filter(isOpen)],
    ["next", "Next", inGroup("next"), next && [next]],
  ];
  return topics.map(([topic, title, points, parts = []]) => ({ topic, title, points, parts }));
}

const TITLE_BYTES = 200;

/** The goal as a title, and whatever that leaves. Together they say it once. */
export function splitGoal(goal: string): { title: string; rest: string } {
  const line = goal.split("\n", 1)[0] ?? "";
  if (line.startsWith("```")) return { title: "Goal", rest: goal };
  const head = cutEnd(line, TITLE_BYTES);
  const title = head === line ? line : /^.{20,}?(?:[.?!](?= )|[。？！])/.exec(head)?.[0];
  if (title !== undefined) return { title, rest: goal.slice(title.length).trim() };
  const kept = head.replace(/\s*…$/, "");
  return { title: head, rest: `…${goal.slice(kept.length).trim()}` };
}

/** A tree's first thought is often the goal itself. */
export function repeatsLongGoal({ header: { goal } }: Chain, text: string): boolean {
  return text === goal && splitGoal(goal).rest !== "";
}

/** How many steps that still count were added after a conclusion. */
export function stepsAfter(chain: Chain, { step }: Step): number {
  return allSteps(chain).filter((other) =>
    placeOf(chain, other.step) > placeOf(chain, step) && !chain.retracted.has(other.step)
  ).length;
}

export interface Headline {
  title: string;
  step: Step;
  fate: Outcome["fate"] | "closed";
  /** How many steps were added after it. */
  later: number;
}

const TITLES: Record<Headline["fate"], string> = {
  stands: "Conclusion",
  revised: "Conclusion, as revised",
  reopened: "Conclusion that may hold again: its refutation was overturned",
  refuted: "No conclusion stands: it was refuted",
  closed: "Closed with no conclusion",
};

/** `undefined` if the chain was never concluded or closed. */
export function headlineOf(view: ChainView): Headline | undefined {
  const { chain, standing } = view;
  const closing = chain.head.closed && findLastKept(chain, ({ closes }) => closes === true);
  const ending = closing ? { fate: "closed" as const, step: closing } : outcomeOf(standing);
  if (!ending) return undefined;
  const last = withAmendments(view, ending.step).findLast(({ done }) => done) ?? ending.step;
  return { ...ending, title: TITLES[ending.fate], later: stepsAfter(chain, last) };
}
