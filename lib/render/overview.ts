/** What a reviewer should see before the steps. The Markdown export and the page share it. */
import { cutEnd } from "../base/text/shorten.ts";
import { leadingConclusion } from "../chain/amendments.ts";
import { allSteps, type Chain, findLastKept, lastConclusion, placeOf } from "../chain/chain.ts";
import { type Group, groupedSteps, groupOf } from "../chain/groups.ts";
import type { Label } from "../chain/label.ts";
import { followRevisions } from "../chain/links.ts";
import { stepStatus } from "../chain/status.ts";
import type { ChainView } from "../chain/view.ts";
import type { Step } from "../log/event.ts";
import { hasConflict, openLeaves, outline, type Thought } from "../tree/tree.ts";

export interface Point {
  step: Step;
  /** The claim that it rules out. */
  claim?: Step;
  /** Why it needs a second look. */
  doubt?: Label;
}

export type Topic = "constraints" | "decisions" | "ruled-out" | "stale" | "open" | "next";

export interface Highlight {
  topic: Topic;
  title: string;
  points: Point[];
  /** The parts of the tree that belong here too. */
  parts: Thought[];
}

/** Every topic, the empty ones too. The groups are the brief's. */
export function highlightsOf(view: ChainView): Highlight[] {
  const { chain, standing } = view;
  const all = groupedSteps(view).map((step) => {
    const claim = standing.claims.get(step.step);
    const group = groupOf(view, step);
    return {
      step,
      group,
      claim: claim && !chain.retracted.has(claim.step) ? claim : undefined,
      doubt: stepStatus(view, step.step).reason,
    };
  });
  const isDecision = (step: Step): boolean =>
    step.kind === "decision" && !standing.abandoned.has(step.step) &&
    !standing.revived.has(step.step);
  const topics: [Topic, string, (point: Point & { group: Group }) => unknown][] = [
    ["constraints", "Constraints", ({ group }) => group === "constraint"],
    ["decisions", "Decisions", ({ group, step }) => group === "decision" || isDecision(step)],
    [
      "ruled-out",
      "Ruled out",
      ({ group, claim }) => group === "ruled out" || (claim && group !== "second look"),
    ],
    [
      "stale",
      "Needs a second look",
      ({ group, doubt }) => group === "second look" || (doubt && group !== "ruled out"),
    ],
    ["open", "Still open", ({ group }) => group === "open"],
    ["next", "Next", ({ group }) => group === "next"],
  ];
  const { next } = view.holdings;
  const parts: Partial<Record<Topic, Thought[]>> = {
    stale: outline(chain.tree.tops).filter(hasConflict),
    open: openLeaves(chain.tree),
    next: next && [next],
  };
  return topics.map(([topic, title, test]) => ({
    topic,
    title,
    points: all.filter(test),
    parts: parts[topic] ?? [],
  }));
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
  isConclusion: boolean;
  /** How many steps were added after it. */
  later: number;
}

/** How the chain came out, as it stands now. `undefined` if it was never concluded or closed. */
export function headlineOf(view: ChainView): Headline | undefined {
  const { chain, standing } = view;
  const closing = chain.head.closed && findLastKept(chain, ({ closes }) => closes === true);
  if (closing) {
    return {
      title: "Closed with no conclusion",
      step: closing,
      isConclusion: false,
      later: stepsAfter(chain, closing),
    };
  }
  const concluding = lastConclusion(chain);
  if (!concluding) return undefined;
  const { last, brokenBy } = followRevisions(standing, concluding);
  if (brokenBy) {
    const step = followRevisions(standing, brokenBy, () => false).last;
    return {
      title: "No conclusion stands: it was refuted",
      step,
      isConclusion: false,
      later: stepsAfter(chain, step),
    };
  }
  const title = last === concluding ? "Conclusion" : "Conclusion, as revised";
  return {
    title,
    step: leadingConclusion(view, last),
    isConclusion: true,
    later: stepsAfter(chain, last),
  };
}
