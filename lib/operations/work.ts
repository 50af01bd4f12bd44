/** The work so far for a brief. The readers are loaded only where there is a transcript. */
import { transcriptsOf } from "../transcripts/known_paths.ts";
import type { LogState } from "../store/reader.ts";
import type { Workspace } from "../store/workspace.ts";
import type { WorkReading } from "../transcripts/read_session.ts";

export async function workFor(
  workspace: Workspace,
  log: LogState | undefined,
  { named, isLate }: { named?: string; isLate?: () => boolean } = {},
): Promise<Partial<WorkReading>> {
  const transcripts = named === undefined ? transcriptsOf(workspace, log) : { paths: [named] };
  if (transcripts.paths.length === 0) return {};
  const { readWork } = await import("../transcripts/read_session.ts");
  return readWork({ ...transcripts, isLate }, workspace.places.checkout);
}
