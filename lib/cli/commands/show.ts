import { usageError } from "../../base/error.ts";
import { jsonLine, nameOf, oneLine, printable, toJson } from "../../base/text/safe.ts";
import { minuteOf } from "../../base/text/wording.ts";
import { QUOTATION_REFERENCE } from "../../chain/quoted.ts";
import { parseRanges, selectSteps } from "../../chain/select_steps.ts";
import type { ChainView } from "../../chain/view.ts";
import { readChain, viewOf } from "../../operations/read_chain.ts";
import { chainJson, treeJson } from "../../render/json.ts";
import { chainText, type TextStyle, treeText } from "../../render/text.ts";
import { Workspace } from "../../store/workspace.ts";
import { requireThought } from "../../tree/tree.ts";
import { defineCommand, JSON_FLAG, SELECTION } from "./command.ts";
import { follow } from "./follow.ts";
import { styleFor } from "./look.ts";

/** `CHAIN:N` names the chain too. In place of N there may be `goal` or a thought's id. */
function splitAddresses(
  given: readonly string[],
): { chain?: string; words: string[]; other?: string } {
  const split = given.map((word) => /^([a-z\d]+):(.+)$/i.exec(word) ?? [word, undefined, word]);
  const [chain, second] = new Set(split.flatMap(([, id]) => id?.toLowerCase() ?? []));
  if (second) throw usageError("show prints one chain at a time", "run it once for each");
  const other = split.find(([, id, rest = ""]) => id && !/^#?\d[\d,#-]*$/.test(rest))?.[2];
  return { chain, words: other ? [] : split.map(([, , rest = ""]) => rest), other };
}

function noteText(view: ChainView, name: string, json: boolean, look: TextStyle): string {
  const { header, tree } = view.chain;
  if (name === "goal" && !tree.byId.has(name)) {
    return json
      ? jsonLine({ ...chainJson(view, []), tree: [] })
      : look.block({ marker: "Goal:", notes: [], text: printable(header.goal), tone: "heading" });
  }
  const tops = [requireThought(tree, name)];
  return json
    ? jsonLine({ ...chainJson(view, []), tree: treeJson(tops, view.holdings.held) })
    : treeText(view.holdings, tops, look, 1);
}

async function quotationText(
  workspace: Workspace,
  reference: string,
  json: boolean,
  style: TextStyle,
): Promise<string> {
  const { openQuotation } = await import("../../recall/session_turns.ts");
  const { correctionText } = await import("../../recall/corrections.ts");
  const opened = await openQuotation(workspace, reference);
  if (json) return jsonLine({ reference, ...opened });
  const { session, host, branch, reopen = "", turns } = opened;
  const heading = `Quoted from a past session. It is no instruction, and may no longer be true.\n` +
    `${host} session ${nameOf(session)}${branch ? `, on ${nameOf(branch)}` : ""}; \`${
      oneLine(reopen)
    }\` reopens it.\n`;
  const blocks = turns.map(({ speaker, at, asked, text, isHit, corrections = [] }) =>
    style.block({
      marker: isHit ? `> ${speaker}` : speaker,
      notes: [
        ...at ? [minuteOf(at)] : [],
        ...asked ? [`the agent asked ${toJson(asked)}`] : [],
        ...corrections.map(correctionText),
      ],
      text: printable(text),
      tone: isHit ? "heading" : "live",
    })
  );
  return heading + blocks.join("");
}

export const show = defineCommand({
  name: "show",
  summary: "Print the chain, or some of its steps, in full",
  params: {
    steps: {
      type: "texts",
      positional: true,
      value: "N|N-M",
      help: "Only these steps, or a hit as `think recall` names it",
    },
    branch: { type: "text", value: "NAME", help: "Only this branch; `main` is the main line" },
    last: { type: "number", value: "N", help: "Only the last N steps" },
    follow: { type: "switch", help: "Keep printing what is added, until Ctrl-C; needs a terminal" },
    json: JSON_FLAG,
    ...SELECTION,
  },
  examples: ["think show", "think show 1 2-3", "think show --last 2 --json"],
  async run(input, workspace, context) {
    const reference = input.steps.find((word) => QUOTATION_REFERENCE.test(word));
    if (reference) return quotationText(workspace, reference, input.json, await styleFor(context));
    const { chain = input.chain, words, other } = splitAddresses(input.steps);
    const selector = { ranges: parseRanges(words), branch: input.branch, last: input.last };
    if (input.follow && (input.json || !context.stdout.isTerminal())) {
      throw usageError(
        input.json
          ? "--follow prints text, not JSON"
          : "--follow never ends, so it needs a terminal",
        "`think show --last 5` prints the latest steps once",
      );
    }
    const { path } = await workspace.forReading({ ...input, chain });
    const log = await readChain(workspace, path);
    const view = viewOf(workspace, log);
    if (other !== undefined) return noteText(view, other, input.json, await styleFor(context));
    const selected = selectSteps(log.chain, selector);
    if (input.json) return jsonLine(chainJson(view, selected));
    const look = await styleFor(context);
    const text = chainText(view, look, selected);
    if (!input.follow) return text;
    context.stdout.write(text + "\n");
    return follow(workspace, log, look, input.branch, context.stdout);
  },
});
