/** A Claude Code transcript. Its format is not a stable interface, so what is unknown is passed over. */
import * as z from "zod/mini";
import { CallList, chainsOfRuns, type FoundCall, splitIntoRuns } from "../call_chains.ts";
import type { FormatReader, Surroundings } from "../format.ts";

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

// The user picks the server's name, so only the ending of the tool's is known.
const thinkingCall = z.object({
  type: z.literal("tool_use"),
  id: z.string(),
  name: z.string().check(z.regex(/sequential[_-]?thinking$/i)),
  input: z.unknown(),
});

const failure = z.object({
  type: z.literal("tool_result"),
  tool_use_id: z.string(),
  is_error: z.literal(true),
});

export function claudeTranscriptReader(surroundings: Surroundings): FormatReader {
  const list = new CallList(surroundings);
  /** For each call, who made it: a subagent's calls may be interleaved with its parent's. */
  const callers = new Map<string, string>();
  const failed = new Set<string>();
  return {
    take(value, place): boolean {
      const line = entry.safeParse(value).data;
      if (
        !line || !(line.message ?? line.sessionId ?? line.uuid ?? line.leafUuid ?? line.messageId)
      ) return false;
      const content = line.message?.content;
      for (const block of Array.isArray(content) ? content : []) {
        const call = thinkingCall.safeParse(block).data;
        if (call && !callers.has(call.id)) {
          callers.set(
            call.id,
            typeof line.agentId === "string" ? line.agentId : String(line.isSidechain === true),
          );
          list.add(call.input, place, line.timestamp, call.id);
        }
        const id = failure.safeParse(block).data?.tool_use_id;
        if (id === undefined || !callers.has(id) || failed.has(id)) continue;
        failed.add(id);
        surroundings.skips.skip(
          "it failed, and the model may have sent it again",
          `the call answered on ${place}`,
        );
      }
      return true;
    },
    isMachineWritten: true,
    marker: /sequential[_-]?thinking"|"is_error": ?true/i,
    finish() {
      const kept = list.calls.filter(({ id = "" }) => !failed.has(id));
      const byCaller = Map.groupBy(kept, ({ id = "" }: FoundCall) => callers.get(id));
      return chainsOfRuns([...byCaller.values()].flatMap(splitIntoRuns), surroundings, { failed });
    },
  };
}
