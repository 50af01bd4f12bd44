/** The six structural patterns that a thought can show. See docs/fractal.md. */
import type { Thought } from "./tree.ts";

/** A thought and counts over its sub-thoughts: all that the tests below look at. */
interface Family {
  isComplete: boolean;
  needsDeeper: boolean;
  width: number;
  complete: number;
  deeper: number;
  leaves: number;
}

interface Pattern {
  type: string;
  test: (family: Family) => boolean;
  /** A thought shows the first that fits. */
  variations: [name: string, fits: (family: Family) => boolean][];
}

const otherwise = (): boolean => true;
const allNeedDeeper = (family: Family): boolean =>
  family.width > 0 && family.deeper === family.width;

export const PATTERNS: readonly Pattern[] = [
  {
    type: "expansion",
    test: ({ width }) => width > 0,
    variations: [
      ["focused", ({ width }) => width === 1],
      ["balanced", ({ width }) => width <= 4],
      ["broad", otherwise],
    ],
  },
  {
    type: "completion",
    test: ({ isComplete }) => isComplete,
    variations: [
      ["terminal", ({ width }) => width === 0],
      ["partial", ({ width, complete }) => complete < width],
      ["composite", otherwise],
    ],
  },
  {
    type: "deepening",
    test: ({ needsDeeper }) => needsDeeper,
    variations: [
      ["refined", ({ isComplete }) => isComplete],
      ["cascading", allNeedDeeper],
      ["active", otherwise],
    ],
  },
  {
    type: "branching",
    test: ({ width }) => width > 2,
    variations: [
      ["parallel", ({ width, leaves }) => leaves === width],
      ["divergent", ({ leaves }) => leaves === 0],
      ["hybrid", otherwise],
    ],
  },
  {
    type: "convergence",
    test: ({ width, complete }) => complete > 0 && complete < width,
    variations: [
      ["early", ({ width, complete }) => complete * 2 > width],
      ["late", ({ width, complete }) => complete * 2 < width],
      ["balanced", otherwise],
    ],
  },
  {
    type: "transformation",
    test: allNeedDeeper,
    variations: [
      ["complete", ({ isComplete }) => isComplete],
      ["mixed", ({ complete }) => complete > 0],
      ["partial", otherwise],
    ],
  },
];

function familyOf({ complete, deeper, children }: Thought): Family {
  const family = {
    isComplete: complete,
    needsDeeper: deeper,
    width: children.length,
    complete: 0,
    deeper: 0,
    leaves: 0,
  };
  for (const child of children) {
    if (child.complete) family.complete++;
    if (child.deeper) family.deeper++;
    if (child.children.length === 0) family.leaves++;
  }
  return family;
}

/** For each pattern, for each depth where it occurs (top down), how often each variation does. */
export type PatternCounts = number[][][];

export function countPatterns(thoughts: readonly Thought[]): PatternCounts {
  const counts = PATTERNS.map((): (number[] | undefined)[] => []);
  for (const thought of thoughts) {
    const family = familyOf(thought);
    PATTERNS.forEach(({ test, variations }, pattern) => {
      const byDepth = counts[pattern];
      if (!byDepth || !test(family)) return;
      const row = byDepth[thought.depth] ??= variations.map(() => 0);
      const variation = variations.findIndex((entry) => entry[1](family));
      row[variation] = (row[variation] ?? 0) + 1;
    });
  }
  return counts.map((byDepth) => byDepth.filter((row) => row !== undefined));
}
