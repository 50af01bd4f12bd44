/** Where a summary cannot be steered: asking the agent once, before compaction, to record what matters. */

import { MIB } from "../base/limits.ts";
import { eventsOfType } from "../session/events.ts";
import { ignoringErrors, readEdge } from "../store/files.ts";
import { unlessAbsent } from "../store/log_file.ts";
import { peekLog } from "../store/peek.ts";
import { withProcessLock } from "../store/process_lock.ts";
import { readsTranscripts } from "../transcripts/known_paths.ts";
import type { HookCall } from "./call.ts";

const NEARLY_FULL = 0.8;
/** With fewer tool calls than this since its last step, the agent is recording already. */
const MANY_CALLS = 4;
const END_BYTES = MIB / 2;

const REMINDER =
  "Your context will soon be compacted. Record what you would hate to lose (findings, decisions and " +
  "dead ends with their reasons, the user's rules) in one call: `think add 'TEXT'`.\n";

function sizeOf(transcript: string | undefined): number {
  return ignoringErrors(() => Deno.statSync(transcript ?? "").size) ?? 0;
}

/** After a compaction there is room again, so the agent may be reminded of the next one. */
export function noteNewWindow({ hooks, event, workspace: { sessionState } }: HookCall): void {
  if (!hooks.fullness) return;
  sessionState.clear("wasReminded");
  sessionState.set("windowStartOffset", sizeOf(event.transcript));
}

function isNearlyFull({ hooks, workspace }: HookCall, transcript: string): boolean {
  const windowStart = workspace.sessionState.get("windowStartOffset");
  const windowBytes = Math.max(0, sizeOf(transcript) - windowStart);
  const end = ignoringErrors(() => readEdge(transcript, "end", Math.min(END_BYTES, windowBytes)));
  const fullness = hooks.fullness?.(end ?? "", windowBytes, workspace.context) ?? 0;
  return fullness >= NEARLY_FULL;
}

async function hasUnrecordedWork({ workspace }: HookCall, transcript: string): Promise<boolean> {
  const path = (await workspace.chosen({}))?.path;
  const head = path === undefined ? undefined : await unlessAbsent(peekLog(path));
  if (!head?.lastStep) return true;
  const { readWholeSession } = await import("../transcripts/read_whole.ts");
  const { events } = await readWholeSession(transcript);
  const callsSince = eventsOfType(events, "toolCall").filter(({ at = "" }) => at > head.updatedAt);
  return callsSince.length >= MANY_CALLS;
}

export async function reminderIfDue(call: HookCall): Promise<string> {
  const { hooks, event: { transcript }, workspace: { places, session, sessionState } } = call;
  if (!hooks.fullness || !transcript || !readsTranscripts(places)) return "";
  if (sessionState.get("wasReminded") || !isNearlyFull(call, transcript)) return "";
  if (!await hasUnrecordedWork(call, transcript)) return "";
  // Tools run in parallel, and so do their hooks.
  return withProcessLock(places, session.key, () => {
    if (sessionState.get("wasReminded")) return "";
    sessionState.set("wasReminded", true);
    sessionState.set("mayStartChain", true);
    return call.add("a reminder to record", REMINDER);
  });
}
