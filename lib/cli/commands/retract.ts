import { jsonLine } from "../../base/text/safe.ts";
import { retractStep } from "../../operations/steps.ts";
import { chainToWrite } from "../../operations/write_target.ts";
import { defineCommand, SELECTION } from "./command.ts";

export const retract = defineCommand({
  name: "retract",
  summary: "Void a mistaken step and its links",
  details:
    "The step keeps its number and text. For a step that turned out wrong, use `add --revises`; " +
    "to erase text, `redact`.",
  params: {
    step: {
      type: "number",
      positional: true,
      required: true,
      value: "N",
      help: "The step to void",
    },
    ...SELECTION,
  },
  examples: ["think retract 2"],
  async run(input, workspace) {
    const path = await chainToWrite(workspace, input);
    return jsonLine(await retractStep(workspace, path, input.step));
  },
});
