import type { Warning } from "../../base/remedy.ts";
import { acceptText } from "../../base/text/intake.ts";
import { jsonLine } from "../../base/text/safe.ts";
import { relatedTo } from "../../operations/related.ts";
import { newHeader, startInFile, startInStore } from "../../operations/start_chain.ts";
import { defineCommand } from "./command.ts";
import { textOrStdin } from "./text_input.ts";

export const newChain = defineCommand({
  name: "new",
  summary: "Start a chain and make it the current one",
  details: "Earlier chains stay as they are. A chain already in --file is moved aside.",
  params: {
    goal: {
      type: "text",
      positional: true,
      value: "GOAL",
      help: "What the chain is for; missing or -, it is read from stdin",
    },
    total: { type: "number", value: "N", help: "How many steps you expect; an estimate only" },
    detach: {
      type: "switch",
      help: "Leave the current chain current; the new one then needs --chain",
    },
    file: { type: "text", value: "PATH", help: "Keep the chain in this .jsonl or .json file" },
  },
  examples: [
    'think new "Why did checkout p99 double?" --total 10',
    'think new "Audit the cache layer" --detach',
  ],
  async run({ goal, total, detach, file }, workspace, { stdin }) {
    const warnings: Warning[] = [];
    const text = acceptText(await textOrStdin(goal, stdin, "new"), warnings);
    const header = newHeader(workspace, { goal: text, total });
    const target = await workspace.pinned({ file });
    const started = target
      ? await startInFile(workspace, target, header, { detach })
      : await startInStore(workspace, header, undefined, { detach });
    return jsonLine({
      chain: header.chain,
      total,
      related: await relatedTo(workspace, { query: text, said: "goal", path: started.path }),
      warning: workspace.warningOf([...warnings, ...started.warnings]),
    });
  },
});
