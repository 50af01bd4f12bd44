/** What the numbers mean for a tree, and what to do with it next. It claims nothing else. */
import { plural } from "../../base/text/wording.ts";
import { isOpen, nextThought, outline, type Thought } from "../tree.ts";
import { PATTERNS } from "./patterns.ts";
import type { Scores } from "./scores.ts";

const isOnlyParent = (thought: Thought | undefined): boolean => thought?.children.length === 1;

/** Most useful first. Each speaks of the first thought that it fits. */
const RULES: [fits: (thought: Thought) => boolean, say: (thought: Thought) => string][] = [
  [
    ({ complete, children }) => !complete && children.length > 0 && !children.some(isOpen),
    ({ id }) => `Conclude ${id}: its parts are complete.`,
  ],
  [
    ({ complete, children }) => complete && children.some(isOpen),
    ({ id }) => `Finish the open parts of ${id}, or reopen it.`,
  ],
  [
    ({ complete, deeper, children }) => !complete && deeper && children.length === 0,
    ({ id }) => `Develop ${id}: it needs deeper analysis.`,
  ],
  [
    ({ children }) => children.length > 7,
    ({ id, children }) => `Group the ${children.length} parts of ${id}.`,
  ],
  [
    (thought) =>
      isOnlyParent(thought) && isOnlyParent(thought.children[0]) &&
      isOnlyParent(thought.children[0]?.children[0]),
    ({ id }) => `TextStyle for alternatives under ${id}: three only children follow it.`,
  ],
];

export function recommendationsFor(tops: readonly Thought[], scores: Scores): string[] {
  const thoughts = outline(tops);
  const advice = RULES.flatMap(([fits, say]) => {
    const thought = thoughts.find(fits);
    return thought ? [say(thought)] : [];
  });
  const next = nextThought(tops);
  if (next && scores.thoughts >= 5 && scores.overallStrength < 0.3) {
    advice.push(`Resolve ${next.id} before splitting further.`);
  }
  return advice.slice(0, 3);
}

export interface PlainSummary {
  system: string;
  patterns: string;
  forecast: string;
}

export function plainSummary(scores: Scores): PlainSummary {
  const { thoughts, complete, patterns: [top] } = scores;
  return {
    system: thoughts === 0 ? "The tree is empty." : `${complete} of ${thoughts} complete.`,
    patterns: top ? `Led by ${top.type}.` : "No pattern yet.",
    forecast: thoughts === complete ? "Nothing is open." : `${thoughts - complete} to go.`,
  };
}

export interface Insights {
  system_complexity: string;
  pattern_evolution: string;
  future_trajectory: string;
  innovation_potential: string;
}

export function insightsOf(scores: Scores): Insights {
  const open = scores.thoughts - scores.complete;
  const width = Number(scores.branchingFactor.toFixed(1));
  return {
    system_complexity: width === 0
      ? "Nothing has been split yet."
      : `A split has ${plural(width, "part")} on average, over ${
        plural(scores.height + 1, "level")
      }.`,
    pattern_evolution: `Of ${PATTERNS.length} patterns, ${scores.recurring} recur at another ` +
      `depth and ${scores.varied} take more than one form.`,
    future_trajectory: open === 0
      ? "No work is left in this tree."
      : `${plural(open, "thought")} left to complete.`,
    innovation_potential: scores.wanting === 0
      ? "No open thought is marked for deeper analysis."
      : `${plural(scores.wanting, "open thought")} marked for deeper analysis.`,
  };
}
