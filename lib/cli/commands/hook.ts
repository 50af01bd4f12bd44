import { asThinkError, ThinkError } from "../../base/error.ts";
import { isRecord, parseJson } from "../../base/json.ts";
import { MIB } from "../../base/limits.ts";
import { decodeText } from "../../base/text/decode.ts";
import { answerHook } from "../../hooks/answer.ts";
import { keepHookError } from "../../hooks/last_error.ts";
import type { Input } from "../../platform/context.ts";
import { readInput } from "../../platform/stdin.ts";
import { ignoringErrors } from "../../store/files.ts";
import { defineCommand } from "./command.ts";

/** A prompt or a tool's result can be long. */
const MOST_PAYLOAD_BYTES = 32 * MIB;

/** Stops at the first whole JSON value, in case the host keeps stdin open. `undefined` if nothing came. */
async function readPayload(stdin: Input): Promise<Record<string, unknown> | undefined> {
  if (stdin.isTerminal()) return undefined;
  let payload: unknown;
  const isEnough = (bytes: Uint8Array): boolean =>
    (payload = ignoringErrors(() => parseJson(decodeText(bytes, "stdin")))) !== undefined;
  const { bytes } = await readInput(stdin, {
    firstMs: 2000,
    laterMs: 2000,
    maxBytes: MOST_PAYLOAD_BYTES,
    isEnough,
  });
  if (payload === undefined) isEnough(bytes);
  if (isRecord(payload) || bytes.length === 0) return isRecord(payload) ? payload : undefined;
  throw new ThinkError("what came on stdin is not a JSON object", "");
}

export const hook = defineCommand({
  name: "hook",
  summary: "Answer a host's event with the brief, or with earlier notes",
  details: "`think setup` registers it with the host, which sends the event on stdin. It always " +
    "exits 0, and prints nothing when it has nothing to add. `think doctor` shows its last error.",
  params: {
    plugin: { type: "switch", help: "The plugin is calling, and not the host's settings" },
  },
  examples: [`echo '{"hook_event_name":"SessionStart","session_id":"s1","cwd":"."}' | think hook`],
  async run({ plugin }, _workspace, context) {
    try {
      const payload = await readPayload(context.stdin);
      return payload ? await answerHook(payload, context, plugin) : "";
    } catch (error) {
      // No failure of ours may disturb a session.
      keepHookError(context, asThinkError(error).message);
      return "";
    }
  },
});
