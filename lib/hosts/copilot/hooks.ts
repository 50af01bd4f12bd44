/** Its payloads do not name their event. It compacts in the background, and nothing fires afterwards. */
import type { Context } from "../../platform/context.ts";
import { join } from "../../platform/path.ts";
import { folderNamedBy } from "../../store/places.ts";
import {
  commonReply,
  type HookEvent,
  type HostHooks,
  lastNumberIn,
  readCommonPayload,
  START_AND_PROMPT,
  stringField,
} from "../hook_event.ts";

export function copilotFolder(context: Context): string {
  return folderNamedBy(context, "COPILOT_HOME", ".copilot");
}

/** VS Code's chat runs the same hooks, with payloads in Claude Code's style. */
function isFromEditor({ transcript_path: path }: Record<string, unknown>): boolean {
  return /GitHub\.copilot-chat/i.test(String(path));
}

export const copilotHooks: HostHooks = {
  // It also runs the hooks in a project's Claude Code settings, with payloads much like that host's.
  recognises: (payload, context) =>
    isFromEditor(payload) ||
    ("session_id" in payload && "hook_event_name" in payload
      ? !("transcript_path" in payload) && context.env("COPILOT_CLI") !== undefined
      : "sessionId" in payload),
  read(payload, context): HookEvent | undefined {
    if (isFromEditor(payload)) {
      const event = readCommonPayload(payload, START_AND_PROMPT);
      return event &&
        { ...event, transcript: undefined, source: event.source?.replace("new", "startup") };
    }
    const [session, cwd, source, text] = [
      payload.sessionId,
      payload.cwd,
      payload.source,
      payload.prompt,
    ].map(stringField);
    const type = payload.toolName ? "afterTool" : source ? "start" : text ? "prompt" : undefined;
    if (!session || !/^[\w-]+$/.test(session) || !cwd || !type) return undefined;
    // A subagent has an id of its own, and no transcript under it.
    const transcript = payload.parentAgentId
      ? undefined
      : join(copilotFolder(context), "session-state", session, "events.jsonl");
    return { type, name: type, session, cwd, transcript, source, text };
  },
  reply: (event, additionalContext) =>
    event.name in START_AND_PROMPT ? commonReply(event, additionalContext) : { additionalContext },
  compaction: /"type":"session\.compaction_complete"/g,
  compactsSilently: true,
  /** It records no token count, so the bytes stand in, at about eight a token. It compacts at four fifths. */
  fullness(end, bytes, context): number {
    const limit = Number(context.env("COPILOT_PROVIDER_MAX_PROMPT_TOKENS")) ||
      lastNumberIn(end, /"tokenLimit":(\d+)/g) || 128_000;
    return bytes / 8 / (0.8 * limit);
  },
};
