/** From measures to the published scores, unrounded, and to the summary line. */
import type { Measures } from "./measures.ts";
import { PATTERNS } from "./patterns.ts";

export interface KeyPattern {
  type: string;
  occurrences: number;
  strength: number;
  evolution: string[];
}

export interface EmergentProperty {
  property: string;
  strength: number;
}

export interface Scores extends Omit<Measures, "patterns"> {
  completionRatio: number;
  structuralComplexity: number;
  overallStrength: number;
  /** The patterns that occur, most frequent first. */
  patterns: KeyPattern[];
  /** The properties above 0, strongest first. */
  properties: EmergentProperty[];
  /** How many patterns occur in two or more variations, and at two or more depths. */
  varied: number;
  recurring: number;
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function variationsSeen(rows: readonly number[][]): number {
  return new Set(rows.flatMap((row) => row.flatMap((count, index) => count > 0 ? [index] : [])))
    .size;
}

export function scoresOf(measures: Measures): Scores {
  const { thoughts: n, height: h, branchingFactor: b } = measures;
  const share = (count: number): number => n === 0 ? 0 : count / n;
  const patterns = PATTERNS.map(({ type, variations }, index) => {
    const rows = measures.patterns[index] ?? [];
    const occurrences = sum(rows.map(sum));
    const evolution = rows.map((row) => variations[row.indexOf(Math.max(...row))]?.[0] ?? "");
    return { type, occurrences, strength: share(occurrences), evolution };
  });
  const occurrences = (name: string): number =>
    patterns.find(({ type }) => type === name)?.occurrences ?? 0;
  // Whole numbers under the root keep equal strengths exactly equal, so ties fall in table order.
  const together = (one: string, other: string): number =>
    share(Math.sqrt(occurrences(one) * occurrences(other)));
  const varied = measures.patterns.filter((rows) => variationsSeen(rows) >= 2).length;
  const recurring = measures.patterns.filter((rows) => rows.length >= 2).length;
  const properties = [
    { property: "Systematic Exploration", strength: together("expansion", "deepening") },
    { property: "Iterative Refinement", strength: together("completion", "deepening") },
    { property: "Balanced Development", strength: together("branching", "completion") },
    { property: "Pattern Evolution", strength: varied / PATTERNS.length },
    { property: "Cross-Scale Resonance", strength: recurring / PATTERNS.length },
  ];
  const strongestFirst = <T extends { strength: number }>(items: T[]): T[] =>
    items.filter(({ strength }) => strength > 0).sort((x, y) => y.strength - x.strength);
  const completionRatio = share(measures.complete);
  const structuralComplexity = n === 0 ? 0 : ((n - 1) / (n + 19) + h / (h + 3) + b / (b + 4)) / 3;
  return {
    ...measures,
    completionRatio,
    structuralComplexity,
    overallStrength: completionRatio / 2 + structuralComplexity / 4 +
      (measures.depthConsistency + measures.patternStability) / 8,
    patterns: strongestFirst(patterns),
    properties: strongestFirst(properties),
    varied,
    recurring,
  };
}

/** Rounds half up. The nudge keeps 0.285, which is stored just under, from rounding down. */
export function percent(ratio: number): number {
  return Math.floor(ratio * 100 + 0.5 + 1e-9);
}

export function twoDecimals(value: number): number {
  return percent(value) / 100;
}

/** 100 only when everything is complete. */
export function completionPercent({ completionRatio }: Scores): number {
  return completionRatio === 1 ? 100 : Math.min(99, percent(completionRatio));
}

export function summaryLine(scores: Scores): string {
  const patterns = scores.patterns.slice(0, 2).map((top) => `${top.type}(${top.occurrences})`);
  const properties = scores.properties.slice(0, 2)
    .map((top) => `${top.property}(${percent(top.strength)}%)`);
  return `D${scores.greatestDepth}|C${completionPercent(scores)}%|P[${patterns.join(", ")}]|` +
    `E[${properties.join(", ")}]|S${percent(scores.overallStrength)}%`;
}
