/** A Codex rollout. One call may be there as the model's request, and again as either of two events. */
import * as z from "zod/mini";
import { isRecord } from "../../base/json.ts";
import type { FormatReader, ImportContext } from "../format.ts";
import { NAMES_THINKING_TOOL, THINKING_TOOL, TranscriptCalls } from "../transcript_calls.ts";

const entry = z.object({
  type: z.string(),
  timestamp: z.optional(z.unknown()),
  payload: z.record(z.string(), z.unknown()),
});

const tool = z.string().check(z.regex(THINKING_TOOL));

function isError(result: unknown): boolean {
  return isRecord(result) && (result.isError === true || "Err" in result || isError(result.Ok));
}

const thinkingCall = z.union([
  z.pipe(
    z.object({
      type: z.literal("function_call"),
      call_id: z.string(),
      name: tool,
      arguments: z.unknown(),
    }),
    z.transform((call) => ({ id: call.call_id, input: call.arguments, hasFailed: false })),
  ),
  z.pipe(
    z.object({
      type: z.literal("mcp_tool_call_end"),
      call_id: z.string(),
      invocation: z.object({ tool, arguments: z.unknown() }),
      result: z.optional(z.unknown()),
    }),
    z.transform(({ call_id: id, invocation, result }) => ({
      id,
      input: invocation.arguments,
      hasFailed: isError(result),
    })),
  ),
  z.pipe(
    z.object({
      item: z.object({
        type: z.literal("McpToolCall"),
        id: z.string(),
        tool,
        arguments: z.unknown(),
        status: z.optional(z.unknown()),
        result: z.optional(z.unknown()),
      }),
    }),
    z.transform(({ item }) => ({
      id: item.id,
      input: item.arguments,
      hasFailed: item.status === "failed" || isError(item.result),
    })),
  ),
]);

export function codexTranscriptReader(context: ImportContext): FormatReader {
  const calls = new TranscriptCalls(context);
  return {
    take(value, place): boolean {
      const line = entry.safeParse(value).data;
      if (line?.timestamp === undefined) return false;
      const call = thinkingCall.safeParse(line.payload).data;
      if (call) calls.made({ ...call, timestamp: line.timestamp, caller: "" }, place);
      if (call?.hasFailed) calls.failed(call.id, place);
      return true;
    },
    isMachineWritten: true,
    marker: new RegExp(NAMES_THINKING_TOOL, "i"),
    finish: () => calls.chains(),
  };
}
