/** How far each of a project's sessions has been learned from. If this is lost, they are only read again. */

import { isRecord, parseJson } from "../base/json.ts";
import { MIB } from "../base/limits.ts";
import { dirname, join } from "../platform/path.ts";
import { ignoringErrors, makeFolder, readSmallText, replaceFile } from "./files.ts";
import { writeFailure } from "./io_error.ts";
import { type Places, requireStore } from "./places.ts";
import { recordProject } from "./project.ts";
import { projectStateFolder } from "./project_folders.ts";

/** For each transcript's key, the offset from which it is unread. */
export type ReadMarks = Record<string, number>;

export interface LearningProgress {
  read: ReadMarks;
  /** The latest batches that were printed, each with the marks that finishing it sets. */
  batches: { token: string; marks: ReadMarks; since?: number }[];
  /** When the hook may next look for unread sessions, in ms. */
  nextReminderAt: number;
}

const MOST_BYTES = 64 * MIB;

function progressPath(places: Places): string {
  return join(projectStateFolder(places) ?? requireStore(places).chains, "project.learning");
}

export function readProgress(places: Places): LearningProgress {
  const stored = parseJson(
    ignoringErrors(() => readSmallText(progressPath(places), MOST_BYTES)) ?? "",
  );
  const { read, batches, nextReminderAt } = isRecord(stored)
    ? stored
    : {} as Record<string, unknown>;
  return {
    read: isRecord(read) ? read as ReadMarks : {},
    batches: Array.isArray(batches) ? batches : [],
    nextReminderAt: Number(nextReminderAt) || 0,
  };
}

export function changeProgress(
  places: Places,
  change: (old: LearningProgress) => Partial<LearningProgress>,
): void {
  const path = progressPath(places);
  const old = readProgress(places);
  try {
    makeFolder(dirname(path));
    replaceFile(path, JSON.stringify({ ...old, ...change(old) }));
  } catch (error) {
    throw writeFailure(error, path);
  }
  recordProject(places);
}
