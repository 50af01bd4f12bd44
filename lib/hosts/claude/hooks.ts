import { isRecord } from "../../base/json.ts";
import {
  commonReply,
  type HookEvent,
  type HostHooks,
  readCommonPayload,
  START_AND_PROMPT,
  stringField,
} from "../hook_event.ts";

const EVENTS = {
  ...START_AND_PROMPT,
  SubagentStart: "subagentStart",
  SubagentStop: "subagentStop",
  PreToolUse: "beforeCommand",
  PreCompact: "beforeCompaction",
} as const;

export const claudeHooks: HostHooks = {
  read(payload): HookEvent | undefined {
    const event = readCommonPayload(payload, EVENTS);
    if (!event) return undefined;
    if (event.type === "subagentStop") {
      // Its id is the summariser's own, and not that of the agent whose context it sums up.
      const text = stringField(payload.last_assistant_message);
      return { ...event, subagent: undefined, text, isNamedAgent: Boolean(payload.agent_type) };
    }
    const { subagent, text, transcript } = event;
    return {
      ...event,
      // The end of a background task comes as a prompt too.
      text: text?.startsWith("<task-notification>") ? undefined : text,
      // A subagent's events name its parent's transcript.
      transcript: subagent && /^[\w-]+$/.test(subagent)
        ? transcript?.replace(/\.jsonl$/, `/subagents/agent-${subagent}.jsonl`)
        : transcript,
    };
  },
  showsMessages: true,
  reply(event, text): object | string {
    // Here it takes plain text, and refuses `additionalContext`.
    if (event.type === "beforeCompaction") return text;
    if (event.type !== "beforeCommand") return commonReply(event, text);
    // With no decision on permission, the user's approvals apply as they did.
    const updatedInput = { ...isRecord(event.input) && event.input, command: text };
    return { hookSpecificOutput: { hookEventName: event.name, updatedInput } };
  },
  compaction: /"subtype": ?"compact_boundary"|"isCompactSummary": ?true/g,
  writesSummaryLate: true,
  /** A subagent's shell has its parent's session id, so its calls are told which agent it is. */
  async beforeCommand({ subagent, text, tool }): Promise<string | undefined> {
    const marked = subagent && text &&
      (await import("../../session/think_calls.ts")).asSubagent(
        text,
        subagent,
        tool === "PowerShell" ? tool : undefined,
      );
    return marked === text ? undefined : marked;
  },
};
