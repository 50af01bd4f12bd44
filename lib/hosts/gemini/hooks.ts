/** `PreCompress` fires before every request and nothing fires after, so the transcript has to tell. */
import { isRecord } from "../../base/json.ts";
import { MIB } from "../../base/limits.ts";
import { join } from "../../platform/path.ts";
import { ignoringErrors, readSmallText } from "../../store/files.ts";
import { folderNamedBy } from "../../store/places.ts";
import {
  commonReply,
  type HookEvent,
  type HostHooks,
  lastNumberIn,
  readCommonPayload,
} from "../hook_event.ts";
import { noteGeminiCommand } from "./session_id.ts";

export const GEMINI_EVENTS = {
  SessionStart: "start",
  BeforeAgent: "prompt",
  BeforeTool: "beforeCommand",
  AfterTool: "afterTool",
} as const;

export const geminiHooks: HostHooks = {
  recognises: ({ hook_event_name: name, transcript_path: path }) =>
    /^(?:Before|After)/.test(String(name)) || /[/\\]chats[/\\]session-[^/\\]*$/.test(String(path)),
  read(payload): HookEvent | undefined {
    // It drops what a hook adds to a tool that erred, so the brief must wait for the next event.
    if (isRecord(payload.tool_response) && payload.tool_response.error) return undefined;
    const event = readCommonPayload(payload, GEMINI_EVENTS);
    // On resume it names a file that stays empty.
    return event?.source === "resume" ? { ...event, transcript: undefined } : event;
  },
  reply: commonReply,
  showsMessages: true,
  // The summary is a message of the user's, and may open with prose.
  compaction: /"type":"user","content":(?:\[\{"text":)?"(?:[^"\\]|\\.){0,20000}?<state_snapshot>/g,
  compactsSilently: true,
  /** It does not record its window. Its models have 1M tokens, and it compresses at half unless told. */
  fullness(end, _bytes, context): number {
    const home = folderNamedBy(context, "GEMINI_CLI_HOME");
    const settings =
      ignoringErrors(() => readSmallText(join(home, ".gemini", "settings.json"), MIB)) ??
        "";
    const share = lastNumberIn(settings, /"compressionThreshold":\s*([\d.]+)/g) || 0.5;
    return lastNumberIn(end, /"tokens":\{[^{}]*"input":(\d+)/g) / (share * 2 ** 20);
  },
  async beforeCommand({ session, text = "" }, context): Promise<undefined> {
    const { thinkCallsIn } = await import("../../session/think_calls.ts");
    const words = thinkCallsIn(text).flat().map((word) => word.text);
    if (session && words.length > 0) noteGeminiCommand(context, session, words.join(" "));
  },
};
