import { jsonLine } from "../../base/text/safe.ts";
import { redact as erase } from "../../operations/erase.ts";
import { findInStore } from "../../store/catalog.ts";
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
        "A step, CHAIN:N, a thought, the goal, branch:NAME, rule:N or suggestion:N; write thought:ID if the id looks like one of the others",
    },
    ...SELECTION,
  },
  examples: ["think redact 2", "think redact goal"],
  async run(input, workspace) {
    const [, chain, step] = /^([a-z]+):(\d+)$/.exec(input.target) ?? [];
    const other = findInStore(workspace.places, chain ?? "");
    if (other && step) return jsonLine(await erase(workspace, other, step));
    if (chain === "rule" || chain === "suggestion") {
      const { redactRuleOrProposal } = await import("../../operations/erase_rules.ts");
      return jsonLine({
        redacted: input.target,
        warning: await redactRuleOrProposal(workspace, chain, Number(step)),
      });
    }
    const { path } = await workspace.forWriting(input);
    return jsonLine(await erase(workspace, path, input.target));
  },
});
