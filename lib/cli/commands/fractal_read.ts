/** The `fractal` commands that read the tree. */
import { jsonLine } from "../../base/text/safe.ts";
import { allSteps } from "../../chain/chain.ts";
import { analyzeTree, readTree, type TreeReading } from "../../operations/analyze_tree.ts";
import { viewOf } from "../../operations/read_chain.ts";
import { analysisJson, analysisText, summaryJson } from "../../render/analysis.ts";
import { stepJson, treeJson } from "../../render/json.ts";
import { stepText, thoughtText, treeText } from "../../render/text.ts";
import { unlessAbsent } from "../../store/reader.ts";
import { type Selection, Workspace } from "../../store/workspace.ts";
import { summaryLine } from "../../tree/metrics/scores.ts";
import { ancestorsOf, nextThought, scopeOf } from "../../tree/tree.ts";
import { defineCommand, JSON_FLAG, type Params, SELECTION } from "./command.ts";
import { lookFor } from "./look.ts";

const SCOPE = {
  id: { type: "text", positional: true, value: "ID", help: "Only this thought and all below it" },
} as const satisfies Params;

const ANALYSIS = {
  ...SCOPE,
  force: { type: "switch", help: "Recompute, even if a cached result holds" },
  json: JSON_FLAG,
  ...SELECTION,
} as const satisfies Params;

const EMPTY_TREE = "the tree is empty; `think fractal breakdown` starts one";

async function selectedTree(workspace: Workspace, selection: Selection): Promise<TreeReading> {
  return readTree(workspace, (await unlessAbsent(workspace.forReading(selection)))?.path);
}

export const next = defineCommand({
  name: "fractal next",
  summary: "Print the thought to work on next",
  details:
    "That is the first open thought, depth first, with nothing open under it. With it come " +
    "the path to it and the steps filed on it.",
  params: { json: JSON_FLAG, ...SELECTION },
  examples: ["think fractal next"],
  async run(input, workspace, context) {
    const { tree, log } = await selectedTree(workspace, input);
    const thought = nextThought(tree.tops);
    const chain = log?.chain.header.chain;
    if (!log || !thought) {
      if (tree.tops.length === 0) context.notice(EMPTY_TREE);
      return input.json ? jsonLine({ chain }) : "Nothing is open.\n";
    }
    const view = viewOf(workspace, log);
    const path = ancestorsOf(thought);
    const steps = allSteps(log.chain).filter((step) =>
      step.on === thought.id && !log.chain.retracted.has(step.step)
    );
    if (input.json) {
      return jsonLine({
        chain,
        id: thought.id,
        thought: thought.text,
        path: path.map(({ id, text }) => ({ id, thought: text })),
        steps: steps.map((step) => stepJson(view, step)),
      });
    }
    const look = await lookFor(context);
    // The outcomes of its parts are what a parent is concluded from.
    return [...path, thought, ...thought.children].map((item) =>
      thoughtText(item, thought, item.depth, look)
    ).join("") +
      steps.map((step) => stepText(view, step, look)).join("");
  },
});

export const tree = defineCommand({
  name: "fractal tree",
  summary: "Print the tree as an outline",
  params: {
    ...SCOPE,
    depth: { type: "number", value: "N", least: 0, help: "Only N levels below the top" },
    json: JSON_FLAG,
    ...SELECTION,
  },
  examples: ["think fractal tree", "think fractal tree t1 --depth 1 --json"],
  async run(input, workspace, context) {
    const { tree } = await selectedTree(workspace, input);
    const tops = scopeOf(tree, input.id);
    if (input.json) return jsonLine(treeJson(tops, input.depth));
    if (tops.length === 0) context.notice(EMPTY_TREE);
    return treeText(tree, tops, await lookFor(context), input.depth);
  },
});

export const summarize = defineCommand({
  name: "fractal summarize",
  summary: "Print the tree's shape and progress in one line",
  details: "D is the greatest depth, C the share that is complete, P the commonest patterns, " +
    "E the strongest emergent properties and S the overall strength.",
  params: ANALYSIS,
  examples: ["think fractal summarize", "think fractal summarize t1 --json"],
  async run(input, workspace) {
    const analysis = analyzeTree(workspace, await selectedTree(workspace, input), {
      ...input,
      kind: "summary",
    });
    return input.json ? jsonLine(summaryJson(analysis)) : summaryLine(analysis.scores) + "\n";
  },
});

export const analyze = defineCommand({
  name: "fractal analyze",
  summary: "Report the tree's metrics and what to do next",
  details: "The metrics measure shape and progress, not whether a thought is true.",
  params: ANALYSIS,
  examples: ["think fractal analyze", "think fractal analyze t1 --force --json"],
  async run(input, workspace) {
    const analysis = analyzeTree(workspace, await selectedTree(workspace, input), {
      ...input,
      kind: "analysis",
    });
    return input.json ? jsonLine(analysisJson(analysis)) : analysisText(analysis);
  },
});
