import { jsonLine } from "../../base/text/safe.ts";
import { redact as erase } from "../../operations/erase.ts";
import { defineCommand, SELECTION } from "./command.ts";

export const redact = defineCommand({
  name: "redact",
  summary: "Erase one text from disk; numbers and links stay",
  details:
    "It also erases quotations of it in the goal and in outcomes, the name of a branch that the " +
    "step opened, and every copy in the store. This cannot be undone. Exports are not touched.",
  params: {
    target: {
      type: "text",
      positional: true,
      required: true,
      value: "N|THOUGHT|goal",
      help:
        "A step, a thought, the goal or branch:NAME; write thought:ID if the id looks like one of the others",
    },
    ...SELECTION,
  },
  examples: ["think redact 2", "think redact goal"],
  async run(input, workspace) {
    const { path } = await workspace.forWriting(input);
    return jsonLine(await erase(workspace, path, input.target));
  },
});
