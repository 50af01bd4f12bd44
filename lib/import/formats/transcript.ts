/** The thinking calls in a host's transcript. Each counts once, and one that failed or was rewound not at all. */

import { isRecord } from "../../base/json.ts";
import { transcriptFormats } from "../../hosts/mod.ts";
import { type EventOfType, eventsOfType } from "../../session/events.ts";
import { Recorder } from "../../session/recorder.ts";
import { SessionReader } from "../../transcripts/read_session.ts";
import { CallList, chainsOfRuns, splitIntoRuns } from "../call_chains.ts";
import type { FormatReader, ImportContext, Incoming } from "../format.ts";

/** The user picks the server's name, so only the ending of the tool's is known. */
const THINKING_TOOL = /(?:sequential[_-]?thinking(?:_tools)?|process_thought)$/i;
const FORMATS = await transcriptFormats();

export function transcriptReader(context: ImportContext): FormatReader {
  const reader = new SessionReader(
    FORMATS,
    new Recorder({ types: ["toolCall", "toolFailure"], inputOf: THINKING_TOOL }),
  );
  const places: string[] = [];

  function finish(): Incoming[] {
    const { events, folder } = reader.finish();
    const calls = new Map<string, EventOfType<"toolCall">>();
    for (const call of eventsOfType(events, "toolCall")) {
      if (THINKING_TOOL.test(call.name) && !calls.has(call.id)) calls.set(call.id, call);
    }
    const failed = new Set<string>();
    for (const { id, to } of eventsOfType(events, "toolFailure")) {
      if (!calls.delete(id)) continue;
      failed.add(id);
      context.skips.skip(
        "it failed, and the model may have sent it again",
        `the call answered on ${places[to]}`,
      );
    }
    const list = new CallList(context);
    for (const { input, to, at, id } of calls.values()) list.add(input, places[to] ?? "", at, id);
    // A subagent's calls may be interleaved with its parent's.
    const byCaller = Map.groupBy(list.calls, ({ id = "" }) => calls.get(id)?.subagent);
    return chainsOfRuns([...byCaller.values()].flatMap(splitIntoRuns), context, { failed })
      .map((incoming) => ({ ...incoming, folder }));
  }

  return {
    take: (value, place) => isRecord(value) && reader.take(value, places.push(place) - 1),
    isMachineWritten: true,
    finish,
  };
}
