import { parseJson } from "../../base/json.ts";
import { DAY, MIB } from "../../base/limits.ts";
import { decodeText } from "../../base/text/decode.ts";
import { jsonLine } from "../../base/text/safe.ts";
import { openChainLine } from "../../brief/choice.ts";
import { statusOf } from "../../chain/chain.ts";
import { parseSessionStart } from "../../hosts/hook_payload.ts";
import { briefOf } from "../../operations/brief.ts";
import type { CommandContext, Input } from "../../platform/context.ts";
import { readInput } from "../../platform/stdin.ts";
import { ifPossible } from "../../store/files.ts";
import { readLog } from "../../store/reader.ts";
import { Workspace } from "../../store/workspace.ts";
import { defineCommand } from "./command.ts";

const RECENT_MS = 7 * DAY;

/** Stops at the first whole JSON value, in case the host keeps stdin open. */
async function readPayload(stdin: Input): Promise<unknown> {
  if (stdin.isTerminal()) return undefined;
  let payload: unknown;
  const isEnough = (bytes: Uint8Array): boolean =>
    (payload = ifPossible(() => parseJson(decodeText(bytes, "stdin")))) !== undefined;
  await readInput(stdin, { firstMs: 2000, laterMs: 2000, maxBytes: MIB, isEnough });
  return payload;
}

async function contextFor(workspace: Workspace): Promise<string | undefined> {
  const chosen = await workspace.chosen({});
  if (chosen) return briefOf(workspace, await readLog(chosen.path));
  const since = workspace.context.now().getTime() - RECENT_MS;
  const open = (await workspace.projectChains()).find((tip) => statusOf(tip) === "open");
  return open && Date.parse(open.updatedAt) >= since
    ? openChainLine(open, "This project", workspace.context.wording)
    : undefined;
}

async function answer(context: CommandContext): Promise<string> {
  const start = parseSessionStart(await readPayload(context.stdin));
  if (!start) return "";
  const additionalContext = await contextFor(
    new Workspace({
      // The payload's id comes before any that this process inherited from an outer host.
      env: (name) =>
        name === "THINK_SESSION" ? context.env(name)?.trim() || start.session : context.env(name),
      cwd: () => start.cwd,
      now: context.now,
      notice: () => {},
      wording: context.wording,
      sessionIds: () => [],
    }),
  );
  // Codex rejects any other key.
  return additionalContext
    ? jsonLine({ hookSpecificOutput: { hookEventName: "SessionStart", additionalContext } })
    : "";
}

export const hook = defineCommand({
  name: "hook",
  summary: "Answer a host's session-start event with the brief",
  details:
    "`think setup` registers it with Claude Code and Codex, which send the event on stdin. " +
    "It always exits 0, and prints nothing when it has nothing to add.",
  params: {},
  examples: [`echo '{"hook_event_name":"SessionStart","session_id":"s1","cwd":"."}' | think hook`],
  // No failure of ours may disturb the start of a session.
  run: (_input, _workspace, context) => answer(context).catch(() => ""),
});
