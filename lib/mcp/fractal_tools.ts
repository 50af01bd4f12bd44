/** The four tools of the fractal-thinking server, and `completeFractalThought`. */
import { ThinkError } from "../base/error.ts";
import { Arguments } from "../base/lenient.ts";
import { acceptText } from "../base/text/intake.ts";
import { cutEnd } from "../base/text/shorten.ts";
import { analyzeTree, readTree, type TreeReading } from "../operations/analyze_tree.ts";
import { addThought, completeThought, growTree } from "../operations/thoughts.ts";
import {
  addedThoughtJson,
  type Analysis,
  analysisJson,
  contentOf,
  summaryJson,
} from "../render/analysis.ts";
import { decideBreakdown } from "../tree/decide.ts";
import { type Part, partsOf, partText, PATTERN_NAMES, patternNamed } from "../tree/templates.ts";
import { thoughtOrTop } from "../tree/tree.ts";
import type { Connection } from "./connection.ts";
import { BOOLEAN, STRING, type Tool } from "./tool.ts";

interface Located extends TreeReading {
  path: string | undefined;
  /** The thought id in a field. "0" is a blank, like 0, unless a thought is called that. */
  reference(field: string): string | undefined;
}

/** For a write, `field` is the one that may name a thought. */
async function locate(args: Arguments, connection: Connection, field?: string): Promise<Located> {
  const path = await connection.routeTree(
    args.name("chain"),
    args.warnings,
    field === undefined ? undefined : { thought: args.name(field) },
  );
  const reading = await readTree(connection.workspace, path);
  if (path !== undefined && reading.tree.tops.length > 0 && args.name("chain")) {
    connection.usedTree(path);
  }
  const reference = (field: string): string | undefined => {
    const id = args.name(field);
    return id === "0" && !reading.tree.byId.has(id) ? undefined : id;
  };
  return { ...reading, path, reference };
}

/** With no chain yet, another process of this session may be starting one. */
function finding(
  path: string | undefined,
  connection: Connection,
): () => Promise<string | undefined> {
  return async () => path ?? await connection.routeTree(undefined, []);
}

function readParts(args: Arguments): { pattern: string; parts: Part[] } {
  const nested = new Arguments(args.raw("customPattern"), args.warnings).texts("branchTypes");
  const custom = nested.length > 0 ? nested : args.texts("branchTypes");
  const pattern = patternNamed(
    args.name("decompositionPattern") ?? (custom.length > 0 ? "custom" : "problem-solution"),
  );
  return {
    pattern,
    parts: partsOf(pattern, custom.map((name) => acceptText(name, args.warnings))),
  };
}

/** A suggestion may be stored far from its subject, so it names it. */
function suggestion({ name, question }: Part, subject: string): string {
  const named = cutEnd(subject, 200);
  return question ? `${name} of "${named}": ${question}` : `${name}: ${named}`;
}

const breakDownThought: Tool = {
  name: "breakDownThought",
  families: ["fractal"],
  description: "Suggest parts for a problem. With apply, also store them.",
  fields: {
    thought: STRING,
    decompositionPattern: { type: "string", enum: [...PATTERN_NAMES] },
    customPattern: {
      type: "object",
      properties: { branchTypes: { type: "array", items: STRING } },
    },
    parentId: STRING,
    apply: BOOLEAN,
    chain: STRING,
  },
  required: ["thought"],
  async call(args, connection) {
    const subject = acceptText(args.requiredProse("thought"), args.warnings);
    const { pattern, parts } = readParts(args);
    const { path, tree, reference } = await locate(args, connection, "parentId");
    const parent = thoughtOrTop(tree, reference("parentId"));
    const describe = (
      texts: readonly string[],
      parentId: string,
      ids: readonly string[] = [],
    ): object[] =>
      parts.map(({ name }, index) => ({
        type: name,
        thought: texts[index],
        thoughtId: ids[index],
        suggestedParams: { isComplete: false, needsDeeperAnalysis: true, parentId },
      }));
    const result = { status: "success", originalThought: subject, pattern };
    const suggestions = parts.map((part) => suggestion(part, subject));
    if (!args.flag("apply")) {
      const usage =
        "Nothing is stored. Pass a branch's thought and suggestedParams to addFractalThought, or repeat with apply.";
      return { ...result, branches: describe(suggestions, parent?.id ?? "root"), usage };
    }
    // At the top the subject is stored too, as the parts' parent. Under its subject a part need not name it.
    const isUnderSubject = !parent || [parent.text, contentOf(parent)].includes(subject);
    const texts = isUnderSubject ? parts.map(partText) : suggestions;
    const request = { text: parent ? undefined : subject, parentId: parent?.id, parts: texts };
    const written = await growTree(
      connection.workspace,
      finding(path, connection),
      ({ tree }) => decideBreakdown(tree, request),
    );
    connection.wroteTree(written.path);
    args.warnings.push(...written.warnings);
    const added = written.event.thoughts.slice(-parts.length);
    return {
      ...result,
      branches: describe(texts, added[0]?.parent ?? "root", added.map(({ id }) => id)),
      usage: "Stored. Finish each branch with completeFractalThought, or break it down further.",
      chain: written.chain.header.chain,
      notice: written.notice,
    };
  },
};

const addFractalThought: Tool = {
  name: "addFractalThought",
  families: ["fractal"],
  description: "Add a sub-problem to the tree, under parentId or at the top.",
  fields: {
    thought: STRING,
    thoughtId: STRING,
    parentId: STRING,
    isComplete: BOOLEAN,
    needsDeeperAnalysis: BOOLEAN,
    chain: STRING,
  },
  required: ["thought"],
  async call(args, connection) {
    const text = args.requiredProse("thought");
    const { path, reference } = await locate(args, connection, "parentId");
    const added = await addThought(connection.workspace, finding(path, connection), {
      text,
      id: args.name("thoughtId"),
      parentId: reference("parentId"),
      complete: args.flag("isComplete"),
      deeper: args.flag("needsDeeperAnalysis"),
    });
    connection.wroteTree(added.path);
    args.warnings.push(...added.warnings);
    return {
      chain: added.chain.header.chain,
      ...addedThoughtJson(added.chain.tree, added.thought),
      notice: added.notice,
    };
  },
};

async function analysisOf(
  args: Arguments,
  connection: Connection,
  kind: "summary" | "analysis",
  forceField: string,
): Promise<Analysis> {
  const located = await locate(args, connection);
  return analyzeTree(connection.workspace, located, {
    id: located.reference("thoughtId"),
    kind,
    force: args.flag(forceField),
  });
}

const summarizeFractalAnalysis: Tool = {
  name: "summarizeFractalAnalysis",
  families: ["fractal"],
  description: "One line on the progress of a tree or subtree.",
  fields: { thoughtId: STRING, forceSummarize: BOOLEAN, chain: STRING },
  isReadOnly: true,
  call: async (args, connection) =>
    summaryJson(await analysisOf(args, connection, "summary", "forceSummarize")),
};

const analyzeFractalDepth: Tool = {
  name: "analyzeFractalDepth",
  families: ["fractal"],
  description: "Metrics, advice and the next open thought of a tree or subtree.",
  fields: { thoughtId: STRING, force: BOOLEAN, chain: STRING },
  isReadOnly: true,
  call: async (args, connection) =>
    analysisJson(await analysisOf(args, connection, "analysis", "force")),
};

const completeFractalThought: Tool = {
  name: "completeFractalThought",
  families: ["fractal"],
  description: "Mark a thought complete, with what it concluded.",
  fields: { thoughtId: STRING, outcome: STRING, force: BOOLEAN, chain: STRING },
  required: ["thoughtId"],
  async call(args, connection) {
    const { path, log, reference } = await locate(args, connection, "thoughtId");
    const id = reference("thoughtId");
    if (id === undefined || path === undefined || !log) {
      throw new ThinkError(
        id === undefined ? "`thoughtId` is missing" : "the tree is empty",
        { do: "listThoughts" },
      );
    }
    const { warning, ...progress } = await completeThought(
      connection.workspace,
      path,
      id,
      args.prose("outcome"),
      { force: args.flag("force") },
    );
    connection.wroteTree(path);
    if (warning) args.warnings.push(warning);
    return progress;
  },
};

export const FRACTAL_TOOLS: readonly Tool[] = [
  breakDownThought,
  addFractalThought,
  summarizeFractalAnalysis,
  analyzeFractalDepth,
  completeFractalThought,
];
