import { usageError } from "../../base/error.ts";
import { jsonLine } from "../../base/text/safe.ts";
import { parseRanges, selectSteps } from "../../chain/select_steps.ts";
import { readChain, viewOf } from "../../operations/read_chain.ts";
import { chainJson } from "../../render/json.ts";
import { chainText } from "../../render/text.ts";
import { defineCommand, JSON_FLAG, SELECTION } from "./command.ts";
import { follow } from "./follow.ts";
import { lookFor } from "./look.ts";

export const show = defineCommand({
  name: "show",
  summary: "Print the chain, or some of its steps, in full",
  params: {
    steps: { type: "texts", positional: true, value: "N|N-M", help: "Only these steps" },
    branch: { type: "text", value: "NAME", help: "Only this branch; `main` is the main line" },
    last: { type: "number", value: "N", help: "Only the last N steps" },
    follow: { type: "switch", help: "Keep printing what is added, until Ctrl-C; needs a terminal" },
    json: JSON_FLAG,
    ...SELECTION,
  },
  examples: ["think show", "think show 1 2-3", "think show --last 2 --json"],
  async run(input, workspace, context) {
    const selector = { ranges: parseRanges(input.steps), branch: input.branch, last: input.last };
    if (input.follow && (input.json || !context.stdout.isTerminal())) {
      throw usageError(
        input.json
          ? "--follow prints text, not JSON"
          : "--follow never ends, so it needs a terminal",
        "`think show --last 5` prints the latest steps once",
      );
    }
    const { path } = await workspace.forReading(input);
    const log = await readChain(workspace, path);
    const view = viewOf(workspace, log);
    const selected = selectSteps(log.chain, selector);
    if (input.json) return jsonLine(chainJson(view, selected));
    const look = await lookFor(context);
    const text = chainText(view, look, selected);
    if (!input.follow) return text;
    context.stdout.write(text + "\n");
    return follow(workspace, log, look, input.branch, context.stdout);
  },
});
