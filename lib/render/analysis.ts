/** The results of the fractal tools, in the fields that prompts for the fractal server expect. */
import { asLines, oneLine } from "../base/text/safe.ts";
import { cutToLength } from "../base/text/shorten.ts";
import {
  type Insights,
  insightsOf,
  type PlainSummary,
  plainSummary,
  recommendationsFor,
} from "../tree/metrics/advice.ts";
import { measure } from "../tree/metrics/measures.ts";
import {
  completionPercent,
  type EmergentProperty,
  percent,
  type Scores,
  scoresOf,
  summaryLine,
  twoDecimals,
} from "../tree/metrics/scores.ts";
import { surroundings, type Thought, type Tree } from "../tree/tree.ts";

export interface Analysis {
  source: "cache" | "fresh";
  tops: readonly Thought[];
  scores: Scores;
  next: Thought | undefined;
}

interface NextAction {
  tool: string;
  params: Record<string, string | boolean>;
  reason: string;
}

interface Figures {
  patterns: {
    key_patterns: { type: string; strength: number; evolution: string[] }[];
    emergent_properties: EmergentProperty[];
    overall_strength: number;
  };
  metrics: Record<string, number>;
  natural_language_summary: PlainSummary;
}

export interface AnalysisJson extends Figures {
  source: Analysis["source"];
  insights: Insights;
  status: {
    completion: "complete" | "partially_complete" | "incomplete";
    needs_attention: boolean;
    total_thoughts: number;
    unresolved_thoughts: number;
  };
  recommendations: string[];
  required_next_action: NextAction | null;
}

export interface AddedThoughtJson extends Figures {
  thought: {
    id: string;
    content: string;
    depth: number;
    context: { parent_id: string | null; siblings: number };
  };
  scope: string;
  recommendations: string[];
  required_next_action: NextAction;
}

export interface SummaryJson {
  status: "success";
  source: Analysis["source"];
  summary: string;
  expandedSummary: {
    maxDepth: number;
    completionRatio: number;
    fractalMetrics: {
      patternStrength: number;
      recursivePatterns: { type: string; occurrences: number }[];
      emergentProperties: EmergentProperty[];
    };
  };
}

const CONTENT_LENGTH = 80;

function rounded({ property, strength }: EmergentProperty): EmergentProperty {
  return { property, strength: twoDecimals(strength) };
}

export function metricsOf(scores: Scores): Record<string, number> {
  return {
    completion_ratio: twoDecimals(scores.completionRatio),
    branching_factor: twoDecimals(scores.branchingFactor),
    depth_consistency: twoDecimals(scores.depthConsistency),
    cross_branch_similarity: twoDecimals(scores.crossBranchSimilarity),
    structural_complexity: twoDecimals(scores.structuralComplexity),
    pattern_stability: twoDecimals(scores.patternStability),
  };
}

function figuresOf(scores: Scores): Figures {
  return {
    patterns: {
      key_patterns: scores.patterns.slice(0, 3).map(({ type, strength, evolution }) => ({
        type,
        strength: twoDecimals(strength),
        evolution,
      })),
      emergent_properties: scores.properties.map(rounded),
      overall_strength: twoDecimals(scores.overallStrength),
    },
    metrics: metricsOf(scores),
    natural_language_summary: plainSummary(scores),
  };
}

/** How a result names a thought's text; `breakDownThought` knows its parent again by this. */
export function contentOf(thought: Thought): string {
  return cutToLength(thought.text, CONTENT_LENGTH);
}

function actionOn(next: Thought | undefined): NextAction | null {
  if (!next) return null;
  return next.deeper && next.children.length === 0
    ? {
      tool: "breakDownThought",
      params: { thought: contentOf(next), parentId: next.id },
      reason: "This is the next open thought, and it needs deeper analysis.",
    }
    : {
      tool: "completeFractalThought",
      params: { thoughtId: next.id },
      reason: "This is the next open thought, and nothing under it is open.",
    };
}

export function analysisJson({ source, tops, scores, next }: Analysis): AnalysisJson {
  const ratio = scores.completionRatio;
  return {
    source,
    ...figuresOf(scores),
    insights: insightsOf(scores),
    status: {
      completion: ratio === 1 ? "complete" : ratio >= 0.7 ? "partially_complete" : "incomplete",
      needs_attention: scores.wanting > 0,
      total_thoughts: scores.thoughts,
      unresolved_thoughts: scores.thoughts - scores.complete,
    },
    recommendations: recommendationsFor(tops, scores),
    required_next_action: actionOn(next),
  };
}

export function summaryJson({ source, scores }: Analysis): SummaryJson {
  return {
    status: "success",
    source,
    summary: summaryLine(scores),
    expandedSummary: {
      maxDepth: scores.greatestDepth,
      completionRatio: completionPercent(scores) / 100,
      fractalMetrics: {
        patternStrength: twoDecimals(scores.overallStrength),
        recursivePatterns: scores.patterns.slice(0, 2).map(({ type, occurrences }) => ({
          type,
          occurrences,
        })),
        emergentProperties: scores.properties.slice(0, 2).map(rounded),
      },
    },
  };
}

export function addedThoughtJson(tree: Tree, thought: Thought): AddedThoughtJson {
  const scope = surroundings(thought);
  const scores = scoresOf(measure([scope]));
  // An id appears four times, and each pattern lists a variation for each depth.
  const isLong = thought.id.length > 12 || scores.height > 4;
  return {
    thought: {
      id: thought.id,
      content: cutToLength(thought.text, isLong ? CONTENT_LENGTH / 2 : CONTENT_LENGTH),
      depth: thought.depth,
      context: {
        parent_id: thought.parent?.id ?? null,
        siblings: (thought.parent?.children ?? tree.tops).length - 1,
      },
    },
    scope: scope.id,
    ...figuresOf(scores),
    // Paid for on every add, so only the most useful one; an analysis gives the rest.
    recommendations: isLong ? [] : recommendationsFor([scope], scores).slice(0, 1),
    required_next_action: {
      tool: "summarizeFractalAnalysis",
      params: { thoughtId: thought.id, forceSummarize: true },
      reason: "Optional.",
    },
  };
}

export function analysisText({ tops, scores, next }: Analysis): string {
  const { system, forecast } = plainSummary(scores);
  const row = (title: string, items: readonly string[]): string[] =>
    items.length > 0 ? [`${title}: ${items.join(", ")}`] : [];
  return asLines([
    summaryLine(scores),
    `${system} ${forecast}`,
    ...row("Metrics", Object.entries(metricsOf(scores)).map(([name, value]) => `${name} ${value}`)),
    ...row(
      "Patterns",
      scores.patterns.slice(0, 3).map((top) =>
        `${top.type} ${top.occurrences} (${top.evolution.join(" > ")})`
      ),
    ),
    ...row(
      "Properties",
      scores.properties.map((top) => `${top.property} ${percent(top.strength)}%`),
    ),
    ...recommendationsFor(tops, scores).map((advice) => `- ${oneLine(advice)}`),
    ...next ? [oneLine(`Next: ${next.id} ${contentOf(next)}`)] : [],
  ]);
}
