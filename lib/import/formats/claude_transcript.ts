/** A Claude Code transcript. Its format is not a stable interface, so what is unknown is passed over. */
import * as z from "zod/mini";
import type { FormatReader, ImportContext } from "../format.ts";
import { NAMES_THINKING_TOOL, THINKING_TOOL, TranscriptCalls } from "../transcript_calls.ts";

const entry = z.object({
  type: z.string(),
  sessionId: z.optional(z.unknown()),
  uuid: z.optional(z.unknown()),
  leafUuid: z.optional(z.unknown()),
  messageId: z.optional(z.unknown()),
  agentId: z.optional(z.unknown()),
  isSidechain: z.optional(z.unknown()),
  timestamp: z.optional(z.unknown()),
  message: z.catch(z.optional(z.object({ content: z.unknown() })), undefined),
});

const thinkingCall = z.object({
  type: z.literal("tool_use"),
  id: z.string(),
  name: z.string().check(z.regex(THINKING_TOOL)),
  input: z.unknown(),
});

const failure = z.object({
  type: z.literal("tool_result"),
  tool_use_id: z.string(),
  is_error: z.literal(true),
});

export function claudeTranscriptReader(context: ImportContext): FormatReader {
  const calls = new TranscriptCalls(context);
  return {
    take(value, place): boolean {
      const line = entry.safeParse(value).data;
      if (
        !line || !(line.message ?? line.sessionId ?? line.uuid ?? line.leafUuid ?? line.messageId)
      ) return false;
      const { agentId, isSidechain, timestamp, message } = line;
      const caller = typeof agentId === "string" ? agentId : String(isSidechain === true);
      for (const block of Array.isArray(message?.content) ? message.content : []) {
        const call = thinkingCall.safeParse(block).data;
        if (call) calls.made({ id: call.id, input: call.input, timestamp, caller }, place);
        const id = failure.safeParse(block).data?.tool_use_id;
        if (id !== undefined) calls.failed(id, place);
      }
      return true;
    },
    isMachineWritten: true,
    marker: new RegExp(`${NAMES_THINKING_TOOL}|"is_error": ?true`, "i"),
    finish: () => calls.chains(),
  };
}
