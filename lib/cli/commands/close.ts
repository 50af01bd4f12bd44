import { usageError } from "../../base/error.ts";
import type { Warning } from "../../base/remedy.ts";
import { acceptText } from "../../base/text/intake.ts";
import { jsonLine } from "../../base/text/safe.ts";
import { closeChain } from "../../operations/steps.ts";
import { findInStore } from "../../store/catalog.ts";
import { defineCommand, SELECTION } from "./command.ts";

export const close = defineCommand({
  name: "close",
  summary: "End a chain that has no conclusion",
  details:
    "It is no longer offered when a session starts. `recall` still finds it, and a new step opens it again.",
  params: {
    reason: { type: "text", positional: true, value: "REASON", help: "Why it ends here" },
    ...SELECTION,
  },
  examples: ["think close 'The feature was dropped'"],
  async run(input, workspace) {
    const named = input.reason?.trim().toLowerCase() ?? "";
    if (findInStore(workspace.places, named)) {
      throw usageError(
        `${named} is a chain, and not a reason`,
        `\`think close --chain ${named}\` closes it`,
      );
    }
    const warnings: Warning[] = [];
    const reason = acceptText(input.reason?.trim() || "No conclusion was reached.", warnings);
    return jsonLine(
      await closeChain(workspace, (await workspace.forWriting(input)).path, reason, warnings),
    );
  },
});
