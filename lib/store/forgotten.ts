/** The sessions that the user has asked never to be shown again. Each is an empty file, named by its key. */
import { join } from "../platform/path.ts";
import { ignoringErrors, makeFolder, namesIn, removeFile, replaceFile } from "./files.ts";
import { writeFailure } from "./io_error.ts";
import type { Places } from "./places.ts";
import { sessionKey } from "./sessions.ts";

function folderIn(stateFolder: string): string {
  return join(stateFolder, "forgotten");
}

function forgottenKeys({ stateFolder }: Places): Set<string> {
  return new Set(stateFolder ? ignoringErrors(() => namesIn(folderIn(stateFolder))) : []);
}

/** Returns a test of whether the session with a host's id is forgotten. */
export function forgottenIn(places: Places): (id: string) => boolean {
  const keys = forgottenKeys(places);
  return (id) => keys.size > 0 && keys.has(sessionKey(id));
}

export function setForgotten(stateFolder: string, id: string, isForgotten: boolean): void {
  const folder = folderIn(stateFolder);
  try {
    makeFolder(folder);
    if (isForgotten) replaceFile(join(folder, sessionKey(id)), "");
    else removeFile(join(folder, sessionKey(id)));
  } catch (error) {
    throw writeFailure(error, folder);
  }
}

/** Returns a test of whether a learned note rests on forgotten sessions alone. */
export function isOfForgotten(places: Places): (step: { saidIn?: string } | undefined) => boolean {
  const keys = forgottenKeys(places);
  return (step) => step?.saidIn?.split(" ").every((key) => keys.has(key)) ?? false;
}
