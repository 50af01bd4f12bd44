/** The six structural patterns that a thought can show. See docs/fractal.md. */
import type { Thought } from "../tree.ts";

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
  children.forEach((child) => {
    if (child.complete) family.complete++;
    if (child.deeper) family.deeper++;
    if (child.children.length === 0) family.leaves++;
  });
  return family;
}

/** For each pattern, for each depth where it occurs (top down), how often each variation does. */
export type PatternCounts = number[][][];

export function countPatterns(thoughts: readonly Thought[]): PatternCounts {
  // A large tree has few distinct families, so each is tested once.
  const families = new Map<number | string, { family: Family; depth: number; times: number }>();
  thoughts.forEach((thought) => {
    const { depth, complete, deeper, children } = thought;
    const own = depth * 4 + (complete ? 2 : 0) + (deeper ? 1 : 0);
    const split = children.length > 0 ? familyOf(thought) : undefined;
    const key = split
      ? `${own} ${split.width} ${split.complete} ${split.deeper} ${split.leaves}`
      : own;
    const known = families.get(key);
    if (known) known.times++;
    else families.set(key, { family: split ?? familyOf(thought), depth, times: 1 });
  });
  return PATTERNS.map(({ test, variations }) => {
    const byDepth: (number[] | undefined)[] = [];
    for (const { family, depth, times } of families.values()) {
      if (!test(family)) continue;
      const row = byDepth[depth] ??= variations.map(() => 0);
      const variation = variations.findIndex(([, fits]) => fits(family));
      row[variation] = (row[variation] ?? 0) + times;
    }
    return byDepth.filter((row) => row !== undefined);
  });
}
