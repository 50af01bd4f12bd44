/** The work so far for a brief. The readers are loaded only where there is a transcript. */

import { allWithoutErased } from "../base/text/erased_words.ts";
import { erasedMarks } from "../store/erased_marks.ts";
import { forgottenIn } from "../store/forgotten.ts";
import type { LogState } from "../store/reader.ts";
import { Workspace } from "../store/workspace.ts";
import { readsTranscripts, transcriptOf, transcriptsOf } from "../transcripts/known_paths.ts";
import type { WorkReading, WorkRequest } from "../transcripts/read_work.ts";

export interface WorkOptions
  extends Pick<WorkRequest, "pendingSummary" | "isUnasked" | "isHandover" | "isLate"> {
  /** A transcript to read instead of the known ones. */
  named?: string;
  /** This session's records, from a host that has no transcript file. */
  records?: readonly Record<string, unknown>[];
}

export async function workFor(
  workspace: Workspace,
  log: LogState | undefined,
  { named, records, ...options }: WorkOptions = {},
): Promise<WorkReading> {
  const { places, session } = workspace;
  const { earlier, isOwnRelevant } = named === undefined
    ? transcriptsOf(workspace, log)
    : { earlier: [{ path: named }], isOwnRelevant: false };
  const handed = records?.length && readsTranscripts(places) ? records : undefined;
  const own = isOwnRelevant ? handed ?? transcriptOf(places, session.key) : undefined;
  if (earlier.length === 0 && own === undefined) return { faults: [] };
  const { readWork } = await import("../transcripts/read_work.ts");
  const { correctionsAmong } = await import("./corrected_talk.ts");
  const correctionsOf = await correctionsAmong(workspace, options.isLate);
  const { work, faults } = await readWork(
    { earlier, own, correctionsOf, isForgotten: forgottenIn(places), ...options },
    places.checkout,
  );
  return { work: allWithoutErased(work, erasedMarks(places)), faults };
}
