import { commonReply, type HostHooks, readCommonPayload, START_AND_PROMPT } from "../hook_event.ts";

export const claudeHooks: HostHooks = {
  // Cursor and Copilot CLI run the hooks in Claude Code's settings too, and read another reply.
  read: (payload) =>
    payload.cursor_version ||
      ("timestamp" in payload && !("model" in payload) && payload.source !== "compact")
      ? undefined
      : readCommonPayload(payload, START_AND_PROMPT),
  reply: commonReply,
  compaction: /"subtype": ?"compact_boundary"/g,
};
