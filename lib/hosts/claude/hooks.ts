import {
  commonReply,
  type HookEvent,
  type HostHooks,
  readCommonPayload,
  START_AND_PROMPT,
} from "../hook_event.ts";

export const claudeHooks: HostHooks = {
  read(payload): HookEvent | undefined {
    const event = readCommonPayload(payload, START_AND_PROMPT);
    // The end of a background task comes as a prompt too.
    return event?.text?.startsWith("<task-notification>") ? { ...event, text: undefined } : event;
  },
  reply: commonReply,
  compaction: /"subtype": ?"compact_boundary"|"isCompactSummary": ?true/g,
  writesSummaryLate: true,
};
