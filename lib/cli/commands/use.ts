import { workFor } from "../../operations/work.ts";
import { briefOf } from "../../operations/brief.ts";
import { readChain } from "../../operations/read_chain.ts";
import { continueChain } from "../../operations/start_chain.ts";
import { defineCommand } from "./command.ts";

export const use = defineCommand({
  name: "use",
  summary: "Make a chain the current one, and print its brief",
  params: {
    id: {
      type: "text",
      positional: true,
      required: true,
      value: "ID",
      help: "A chain id from `think list`",
    },
  },
  examples: ["think use kvfmxt"],
  async run({ id }, workspace, context) {
    const log = await readChain(workspace, await workspace.findChain(id));
    continueChain(workspace, log.path, log.chain);
    const pinned = await workspace.pinned({});
    if (pinned && pinned.path !== log.path) {
      context.notice(`${pinned.via} is set, and comes before the current chain`);
    }
    return briefOf(workspace, log, await workFor(workspace, log));
  },
});
