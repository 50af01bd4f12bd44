/** Where a summary cannot be steered: asking the agent once, before compaction, to record what matters. */

import { MIB } from "../base/limits.ts";
import { eventsOfType } from "../session/events.ts";
import { ifPossible, readEdge } from "../store/files.ts";
import { unlessAbsent } from "../store/log_file.ts";
import { peekLog } from "../store/peek.ts";
import { withProcessLock } from "../store/process_lock.ts";
import { readNote, writeNote } from "../store/sessions.ts";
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
  return ifPossible(() => Deno.statSync(transcript ?? "").size) ?? 0;
}

/** After a compaction there is room again, and the next may be announced. */
export function noteNewWindow({ hooks, event, workspace: { places, session } }: HookCall): void {
  if (!hooks.fullness) return;
  writeNote(places, session.key, "reminded", undefined);
  writeNote(places, session.key, "window", sizeOf(event.transcript));
}

async function hasUnrecordedWork({ workspace }: HookCall, transcript: string): Promise<boolean> {
  const path = (await workspace.chosen({}))?.path;
  const head = path === undefined ? undefined : await unlessAbsent(peekLog(path));
  if (!head?.lastStep) return true;
  const { events } = await (await import("../transcripts/read_whole.ts")).readWholeSession(
    transcript,
  );
  return eventsOfType(events, "toolCall").filter(({ at = "" }) => at > head.updatedAt).length >=
    MANY_CALLS;
}

export async function reminderIfDue(call: HookCall): Promise<string> {
  const { hooks, event: { transcript }, workspace: { places, session, context } } = call;
  const isReminded = (): boolean => readNote(places, session.key, "reminded") === true;
  if (!hooks.fullness || !transcript || !readsTranscripts(places) || isReminded()) return "";
  const windowBytes = sizeOf(transcript) - Number(readNote(places, session.key, "window") ?? 0);
  const end =
    ifPossible(() => readEdge(transcript, "end", Math.max(0, Math.min(END_BYTES, windowBytes)))) ??
      "";
  if (
    !(hooks.fullness(end, windowBytes, context) >= NEARLY_FULL) ||
    !await hasUnrecordedWork(call, transcript)
  ) return "";
  // Tools run in parallel, and so do their hooks.
  return withProcessLock(places, session.key, () => {
    if (isReminded()) return "";
    writeNote(places, session.key, "reminded", true);
    writeNote(places, session.key, "invited", true);
    return call.add("a reminder to record", REMINDER);
  });
}
