/**
 * The session-start payload of Claude Code and Codex. Unknown fields are ignored. It is checked by
 * hand, as every session waits for the hook and loading zod would add a seventh to its start-up.
 */
import { isRecord } from "../base/json.ts";

export interface SessionStart {
  session: string | undefined;
  cwd: string;
}

/** `undefined` for anything that the hook should not answer. */
export function parseSessionStart(payload: unknown): SessionStart | undefined {
  if (!isRecord(payload) || payload.hook_event_name !== "SessionStart") return undefined;
  const { session_id: session, cwd } = payload;
  if (typeof session !== "string" || typeof cwd !== "string" || cwd === "") return undefined;
  // A subagent shares its parent's session id, and must not be handed the parent's record.
  if (payload.agent_id) return undefined;
  // Cursor runs the hooks in Claude Code's settings too. Gemini CLI's payload differs only in its
  // timestamp, and never has a model or a compaction.
  const isGemini = "timestamp" in payload && !("model" in payload) && payload.source !== "compact";
  return payload.cursor_version || isGemini
    ? undefined
    : { session: session.trim() || undefined, cwd };
}
