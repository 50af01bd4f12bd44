import { LASTING_NOTES_REQUEST } from "../session/lasting_notes.ts";
import { readsTranscripts } from "../transcripts/known_paths.ts";
import type { HookCall } from "./call.ts";
import { isDuplicateCall } from "./duplicate_call.ts";
import { noteCompactionStart } from "./newest_summary.ts";

/** The host is about to ask for a summary. The answer is added to that request; it never blocks it. */
export async function answer(call: HookCall): Promise<string> {
  // The notes come back from the transcript, so without that they would be asked for in vain.
  if (!readsTranscripts(call.workspace.places) || await isDuplicateCall(call)) return "";
  if (call.hooks.writesSummaryLate) noteCompactionStart(call.workspace);
  return call.add("a request for lasting notes", LASTING_NOTES_REQUEST);
}
