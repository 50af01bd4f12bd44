/** The `fractal` commands that read the tree. */
import { asLines, jsonLine, nameOf, oneLine } from "../../base/text/safe.ts";
import { someOf } from "../../base/text/wording.ts";
import { groupedSteps } from "../../chain/groups.ts";
import type { ChainView } from "../../chain/view.ts";
import { analyzeTree, readTree, type TreeReading } from "../../operations/analyze_tree.ts";
import { claimantOf, viewOf } from "../../operations/read_chain.ts";
import { claimNext } from "../../operations/thoughts.ts";
import { chainToWrite } from "../../operations/write_target.ts";
import { analysisJson, analysisText, summaryJson } from "../../render/analysis.ts";
import { stepJson, treeJson } from "../../render/json.ts";
import { stepText, thoughtText, treeText } from "../../render/text.ts";
import { unlessAbsent } from "../../store/log_file.ts";
import type { Selection, Workspace } from "../../store/workspace.ts";
import { holderName, holdingsOf } from "../../tree/claims.ts";
import { summaryLine } from "../../tree/metrics/scores.ts";
import { ancestorsOf, isOpen, scopeOf } from "../../tree/tree.ts";
import {
  AS_FLAG,
  defineCommand,
  holderNamed,
  JSON_FLAG,
  type Params,
  SELECTION,
} from "./command.ts";
import { styleFor } from "./look.ts";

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

/** Why a tree that has open parts has none to offer. */
function nothingNext({ holdings: { held }, chain: { tree } }: ChainView): string {
  const holds = [...held].filter(([thought]) => ancestorsOf(thought).every(isOpen))
    .map(([{ id }, claim]) => `${nameOf(id)} by ${nameOf(holderName(claim))}`);
  if (holds.length > 0) return `Nothing is free. Held: ${someOf(holds)}.\n`;
  const covered = [...tree.byId.values()].filter(isOpen).map(({ id }) => nameOf(id));
  return covered.length > 0
    ? `Nothing is open, except under a complete thought: ${someOf(covered)}.\n`
    : "Nothing is open.\n";
}

export const next = defineCommand({
  name: "fractal next",
  summary: "Print the thought to work on next",
  details:
    "That is the part that you hold or else the first open thought, depth first, with nothing open " +
    "under it and no other holder. With it come the path to it and the steps filed on it.",
  params: {
    claim: { type: "switch", help: "Hold it, so that nobody else is handed it" },
    as: AS_FLAG,
    json: JSON_FLAG,
    ...SELECTION,
  },
  examples: ["think fractal next", "think fractal next --claim --as tester"],
  async run(input, workspace, context) {
    const as = holderNamed(input.as);
    const claimed = input.claim
      ? await claimNext(workspace, await chainToWrite(workspace, input), as)
      : undefined;
    const log = claimed?.log ?? (await selectedTree(workspace, input)).log;
    const view = log && viewOf(workspace, log, { as });
    const thought = claimed ? claimed.thought : view?.holdings.next;
    const chain = log?.chain.header.chain;
    if (!view || !thought) {
      if (!view?.chain.tree.tops.length) context.notice(EMPTY_TREE);
      const held = [...view?.holdings.held.keys() ?? []].map(({ id }) => id);
      if (input.json) {
        return jsonLine({ chain, held: held.length > 0 ? held : undefined, ...claimed?.remarks });
      }
      const notice = claimed?.remarks.notice;
      return (view ? nothingNext(view) : "Nothing is open.\n") +
        (notice ? `notice: ${notice}\n` : "");
    }
    const path = ancestorsOf(thought);
    const steps = groupedSteps(view).filter(({ on }) => on === thought.id);
    if (input.json) {
      return jsonLine({
        chain,
        id: thought.id,
        thought: thought.text,
        earlierOutcomes: treeJson([thought], view.holdings.held, 0)[0]?.earlierOutcomes,
        claimed: claimed && true,
        path: path.map(({ id, text }) => ({ id, thought: text })),
        steps: steps.map((step) => stepJson(view, step)),
        ...claimed?.remarks,
      });
    }
    const look = await styleFor(context);
    const holdings = { ...view.holdings, next: thought };
    const remarks = Object.entries(claimed?.remarks ?? {}).filter(([, text]) => text);
    // The outcomes of its parts are what a parent is concluded from.
    return [...path, thought, ...thought.children].map((item) =>
      thoughtText(item, holdings, item.depth, look)
    ).join("") +
      steps.map((step) => stepText(view, step, look)).join("") +
      asLines(remarks.map(([name, text]) => `${name}: ${oneLine(text)}`));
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
    const holdings = holdingsOf(tree, claimantOf(workspace));
    if (input.json) return jsonLine(treeJson(tops, holdings.held, input.depth));
    if (tops.length === 0) context.notice(EMPTY_TREE);
    return treeText(holdings, tops, await styleFor(context), input.depth);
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
