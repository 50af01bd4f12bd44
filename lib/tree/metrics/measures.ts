/** A tree's shape and progress as plain numbers, in one linear pass. This is what is cached. */
import { outline, type Thought } from "../tree.ts";
import { countPatterns, type PatternCounts } from "./patterns.ts";

export interface Measures {
  thoughts: number;
  complete: number;
  /** Open thoughts that need deeper analysis. */
  wanting: number;
  greatestDepth: number;
  height: number;
  branchingFactor: number;
  depthConsistency: number;
  patternStability: number;
  crossBranchSimilarity: number;
  patterns: PatternCounts;
}

/** A running mean. The mean of nothing is 0. */
class Mean {
  #sum = 0;
  #count = 0;

  add(value: number): void {
    this.#sum += value;
    this.#count++;
  }

  get value(): number {
    return this.#count === 0 ? 0 : this.#sum / this.#count;
  }
}

function likeness(a: number, b: number): number {
  return Math.min(a, b) / Math.max(a, b);
}

function crossBranchSimilarity(tops: readonly Thought[]): number {
  const similarity = new Mean();
  const sizeOf = (siblings: readonly Thought[]): number => {
    let total = 0;
    let previous = 0;
    siblings.forEach(({ children }) => {
      const size = children.length > 0 ? 1 + sizeOf(children) : 1;
      if (previous > 0) similarity.add(likeness(previous, size));
      previous = size;
      total += size;
    });
    return total;
  };
  sizeOf(tops);
  return similarity.value;
}

export function measure(tops: readonly Thought[]): Measures {
  const thoughts = outline(tops);
  const width = new Mean();
  const stability = new Mean();
  const widthByDepth: (Mean | undefined)[] = [];
  let greatestDepth = 0;
  let wanting = 0;
  let completed = 0;
  thoughts.forEach(({ depth, children, complete, deeper }) => {
    if (depth > greatestDepth) greatestDepth = depth;
    if (complete) completed++;
    else if (deeper) wanting++;
    if (children.length === 0) return;
    width.add(children.length);
    (widthByDepth[depth] ??= new Mean()).add(children.length);
    children.forEach((child) => {
      if (child.children.length > 0) {
        stability.add(likeness(children.length, child.children.length));
      }
    });
  });
  const consistency = new Mean();
  widthByDepth.forEach((here, depth) => {
    const below = widthByDepth[depth + 1];
    if (here && below) consistency.add(likeness(here.value, below.value));
  });
  return {
    thoughts: thoughts.length,
    complete: completed,
    wanting,
    greatestDepth,
    height: greatestDepth - (tops[0]?.depth ?? 0),
    branchingFactor: width.value,
    depthConsistency: consistency.value,
    patternStability: stability.value,
    crossBranchSimilarity: crossBranchSimilarity(tops),
    patterns: countPatterns(thoughts),
  };
}
