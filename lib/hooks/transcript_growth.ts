/** For hosts that compact and fire no event: the transcript has to tell. */

import { MIB } from "../base/limits.ts";
import { ignoringErrors, readEdge } from "../store/files.ts";
import { readsTranscripts } from "../transcripts/known_paths.ts";
import type { HookCall } from "./call.ts";

/** Notes how long the transcript is now, and returns how much of it is new since the hook last looked. */
export function noteTranscriptSize(
  { hooks, workspace: { places, sessionState }, event: { transcript } }: HookCall,
): number {
  const size = transcript && hooks.compactsSilently
    ? ignoringErrors(() => Deno.statSync(transcript).size)
    : undefined;
  if (size === undefined || !readsTranscripts(places)) return 0;
  const seen = sessionState.get("transcriptBytesSeen");
  sessionState.set("transcriptBytesSeen", size);
  return size >= seen ? size - seen : size;
}

export function hasCompactedSilently(call: HookCall): boolean {
  const { event: { transcript = "" }, hooks: { compaction } } = call;
  const growth = Math.min(noteTranscriptSize(call), 16 * MIB);
  return growth > 0 && compaction !== undefined &&
    (readEdge(transcript, "end", growth) ?? "").search(compaction) >= 0;
}
