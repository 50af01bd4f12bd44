/** The `fractal` commands that change the tree. */
import { usageError } from "../../base/error.ts";
import type { Warning } from "../../base/remedy.ts";
import { acceptText } from "../../base/text/intake.ts";
import { jsonLine } from "../../base/text/safe.ts";
import { requireRoom } from "../../chain/chain.ts";
import type { Intent } from "../../log/event.ts";
import { readTree } from "../../operations/analyze_tree.ts";
import { remarksOf, type WriteRemarks } from "../../operations/plain_step.ts";
import {
  addThought,
  completeThought,
  growTree,
  releaseThought,
  reopenThought,
  summaryAround,
} from "../../operations/thoughts.ts";
import { chainToGrow, chainToWrite } from "../../operations/write_target.ts";
import { addedThoughtJson } from "../../render/analysis.ts";
import type { Selection, Workspace } from "../../store/workspace.ts";
import { type BreakdownRequest, decideBreakdown } from "../../tree/decide.ts";
import { partsOf, partText, PATTERN_NAMES, patternNamed } from "../../tree/templates.ts";
import { AS_FLAG, defineCommand, holderNamed, type Param, SELECTION } from "./command.ts";
import { textOrStdin } from "./text_input.ts";

const THOUGHT_TEXT = {
  type: "text",
  positional: true,
  value: "TEXT",
  help: "The thought; missing or -, it is read from stdin",
} as const satisfies Param;
const THOUGHT_ID = {
  type: "text",
  positional: true,
  required: true,
  value: "ID",
  help: "The thought, such as t1.2",
} as const satisfies Param;
const PARENT = {
  type: "text",
  value: "ID",
  help: "Put the thought under this one; `root` is the top",
} as const satisfies Param;

const FORCE = {
  type: "switch",
  help: "Even if someone else holds it; they are told",
} as const satisfies Param;

function choosePattern(pattern: string | undefined, into: readonly string[]): string {
  if (pattern === undefined && into.length === 0) {
    throw usageError(
      "a breakdown needs parts",
      `name each with \`--into TEXT\`, or pick a \`--pattern\`: ${
        PATTERN_NAMES.slice(0, -1).join(", ")
      }`,
    );
  }
  const name = patternNamed(pattern ?? "custom");
  if (name === "custom" || into.length === 0) return name;
  throw usageError(
    `--into makes custom parts, so it cannot go with --pattern ${name}`,
    "give one of them",
  );
}

interface Outcome extends WriteRemarks {
  chain: string | undefined;
  event: Intent<"thoughts">;
}

async function rehearse(
  workspace: Workspace,
  selection: Selection,
  request: BreakdownRequest,
): Promise<Outcome> {
  const { log, tree } = await readTree(workspace, (await workspace.chosen(selection))?.path);
  const event = decideBreakdown(tree, request);
  if (log) requireRoom(log.chain, event.thoughts.length);
  return { chain: log?.chain.header.chain, event, warnings: [] };
}

async function perform(
  workspace: Workspace,
  selection: Selection,
  request: BreakdownRequest,
): Promise<Outcome> {
  const findPath = (): Promise<string | undefined> =>
    chainToGrow(workspace, selection, request.parentId);
  const written = await growTree(workspace, findPath, ({ tree }) => decideBreakdown(tree, request));
  return { ...written, chain: written.chain.header.chain };
}

export const breakdown = defineCommand({
  name: "fractal breakdown",
  summary: "Split a problem into parts",
  details: "Adds the thought and its parts, all open. With no current chain it starts one.",
  params: {
    text: THOUGHT_TEXT,
    into: { type: "texts", value: "TEXT", help: "One of your own parts; repeat it for each" },
    pattern: { type: "text", value: "P", choices: PATTERN_NAMES, help: "Ready-made parts" },
    of: { type: "text", value: "ID", help: "Split this existing thought instead of a new one" },
    parent: PARENT,
    dryRun: { type: "switch", help: "Print the parts and store nothing" },
    ...SELECTION,
  },
  examples: [
    'think fractal breakdown "Speed up checkout" --into "Find the slow call" --into "Fix it"',
    "think fractal breakdown --of t1.2 --pattern problem-solution",
  ],
  async run(input, workspace, { stdin }) {
    if (input.of !== undefined && (input.text ?? input.parent) !== undefined) {
      throw usageError(
        "--of splits an existing thought, so it takes no TEXT and no --parent",
        "name the parts with `--into TEXT`; for a new thought, use `--parent ID` instead of --of",
      );
    }
    const earlier: Warning[] = [];
    const parts = partsOf(choosePattern(input.pattern, input.into), input.into)
      .map((part) => acceptText(partText(part), earlier));
    const text = input.of === undefined
      ? acceptText(await textOrStdin(input.text, stdin, "fractal breakdown"), earlier)
      : undefined;
    const request = { text, parentId: input.of ?? input.parent, parts };
    const { chain, event, warnings, notice } = await (input.dryRun ? rehearse : perform)(
      workspace,
      input,
      request,
    );
    const added = event.thoughts.slice(-parts.length);
    return jsonLine({
      chain,
      id: added[0]?.parent ?? "root",
      parts: added.map(({ id, text }) => ({ id, thought: text })),
      dryRun: input.dryRun || undefined,
      ...remarksOf(workspace, { warnings: [...earlier, ...warnings], notice }),
    });
  },
});

export const fractalAdd = defineCommand({
  name: "fractal add",
  summary: "Add one thought to the tree",
  details: "With no current chain it starts one.",
  params: {
    text: THOUGHT_TEXT,
    parent: PARENT,
    id: {
      type: "text",
      value: "ID",
      help: "An unused id of your own, instead of an outline number",
    },
    complete: { type: "switch", help: "It is already complete" },
    deeper: { type: "switch", help: "It needs deeper analysis" },
    full: {
      type: "switch",
      help: "Print the whole analysis, as the MCP tool addFractalThought does",
    },
    ...SELECTION,
  },
  examples: ['think fractal add "Check the read replica" --parent t1 --deeper'],
  async run(input, workspace, { stdin }) {
    const text = await textOrStdin(input.text, stdin, "fractal add");
    const { chain, thought, ...aftermath } = await addThought(
      workspace,
      () => chainToGrow(workspace, input, input.parent),
      {
        text,
        id: input.id,
        parentId: input.parent,
        complete: input.complete,
        deeper: input.deeper,
      },
    );
    const result = input.full
      ? addedThoughtJson(chain.tree, thought)
      : { id: thought.id, depth: thought.depth, summary: summaryAround(thought) };
    return jsonLine({
      chain: chain.header.chain,
      ...result,
      ...remarksOf(workspace, aftermath),
    });
  },
});

export const done = defineCommand({
  name: "fractal done",
  summary: "Mark a thought complete, with what came of it",
  params: {
    id: THOUGHT_ID,
    outcome: {
      type: "text",
      positional: true,
      value: "OUTCOME",
      help: "What was concluded; - reads it from stdin",
    },
    as: AS_FLAG,
    force: FORCE,
    ...SELECTION,
  },
  examples: ['think fractal done t1.1 "The time goes to waiting for the pool"'],
  async run(input, workspace, { stdin }) {
    const outcome = input.outcome && await textOrStdin(input.outcome, stdin, "fractal done ID -");
    const path = await chainToWrite(workspace, input);
    return jsonLine(
      await completeThought(workspace, path, input.id, outcome, {
        ...input,
        as: holderNamed(input.as),
      }),
    );
  },
});

export const reopen = defineCommand({
  name: "fractal reopen",
  summary: "Undo `fractal done`",
  params: { id: THOUGHT_ID, ...SELECTION },
  examples: ["think fractal reopen t1.1"],
  async run(input, workspace) {
    const path = await chainToWrite(workspace, input);
    return jsonLine(await reopenThought(workspace, path, input.id));
  },
});

export const release = defineCommand({
  name: "fractal release",
  summary: "End a claim, and leave the part for someone else",
  details: "A claim also ends with `fractal done`, or once its holder has written nothing for " +
    "THINK_CLAIM_MINUTES: 30 unless set.",
  params: { id: THOUGHT_ID, as: AS_FLAG, force: FORCE, ...SELECTION },
  examples: ["think fractal next --claim", "think fractal release t1.2"],
  async run(input, workspace) {
    const path = await chainToWrite(workspace, input);
    return jsonLine(
      await releaseThought(workspace, path, input.id, { ...input, as: holderNamed(input.as) }),
    );
  },
});
