/** `PreCompress` fires before every request and nothing fires after, so the transcript has to tell. */
import { isRecord } from "../../base/json.ts";
import {
  commonReply,
  type HookEvent,
  type HostHooks,
  readCommonPayload,
  stringField,
} from "../hook_event.ts";
import { noteGeminiCommand } from "./session.ts";

export const GEMINI_EVENTS = {
  SessionStart: "start",
  BeforeAgent: "prompt",
  BeforeTool: "command",
  AfterTool: "tool",
} as const;

export const geminiHooks: HostHooks = {
  read(payload): HookEvent | undefined {
    const isGeminis = "timestamp" in payload && "transcript_path" in payload &&
      !("model" in payload) && payload.source !== "compact";
    const event = isGeminis ? readCommonPayload(payload, GEMINI_EVENTS) : undefined;
    if (event?.type === "command") {
      return {
        ...event,
        text: stringField(isRecord(payload.tool_input) && payload.tool_input.command),
      };
    }
    // On resume it names a file that stays empty.
    return event?.source === "resume" ? { ...event, transcript: undefined } : event;
  },
  reply: commonReply,
  compaction:
    /"(?:text|content)":"(?:(?:[^"\\]|\\.){0,4000}?<\/scratchpad>)?(?:\\n|\s|<summary>)*<state_snapshot>/g,
  compactsSilently: true,
  beforeCommand({ session, text }, context): void {
    if (session && text) noteGeminiCommand(context, session, text);
  },
};
