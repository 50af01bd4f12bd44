/** For hosts that compact and fire no event: the transcript has to tell. */

import { MIB } from "../base/limits.ts";
import { ifPossible, readEdge } from "../store/files.ts";
import { readNote, writeNote } from "../store/sessions.ts";
import { readsTranscripts } from "../transcripts/known_paths.ts";
import type { HookCall } from "./call.ts";

/** Notes how long the transcript is now, and returns how much of it is new since the hook last looked. */
export function noteTranscriptSize(
  { hooks, workspace: { places, session }, event: { transcript } }: HookCall,
): number {
  const size = transcript && hooks.compactsSilently
    ? ifPossible(() => Deno.statSync(transcript).size)
    : undefined;
  if (size === undefined || !readsTranscripts(places)) return 0;
  const seen = Number(readNote(places, session.key, "seen") ?? 0);
  writeNote(places, session.key, "seen", size);
  return size >= seen ? size - seen : size;
}

export function hasCompactedSilently(call: HookCall): boolean {
  const { event: { transcript = "" }, hooks: { compaction } } = call;
  const growth = Math.min(noteTranscriptSize(call), 16 * MIB);
  return growth > 0 && compaction !== undefined &&
    (readEdge(transcript, "end", growth) ?? "").search(compaction) >= 0;
}
