/** The session-start payload of Claude Code and Codex. Unknown fields are ignored. */
import * as z from "zod/mini";

const absent = z.optional(z.union([z.null(), z.literal("")]));

const payload = z.object({
  hook_event_name: z.literal("SessionStart"),
  session_id: z.string(),
  cwd: z.string().check(z.minLength(1)),
  // A subagent shares its parent's session id, and must not be handed the parent's record.
  agent_id: absent,
  // Cursor runs the hooks in Claude Code's settings too.
  cursor_version: absent,
  source: z.optional(z.unknown()),
  model: z.optional(z.unknown()),
  timestamp: z.optional(z.unknown()),
});

export interface SessionStart {
  session: string | undefined;
  cwd: string;
}

/** `undefined` for anything that the hook should not answer. */
export function parseSessionStart(value: unknown): SessionStart | undefined {
  const start = payload.safeParse(value).data;
  if (!start) return undefined;
  // Gemini CLI's payload differs only in its timestamp; it never has a model or a compaction.
  const isGemini = start.timestamp !== undefined && start.model === undefined &&
    start.source !== "compact";
  return isGemini ? undefined : { session: start.session_id.trim() || undefined, cwd: start.cwd };
}
