/** One process at a time, for work that has no log to lock yet. */
import { join } from "../platform/path.ts";
import { ignoringErrors, makeFolder, removeFile } from "./files.ts";
import { writeFailure } from "./io_error.ts";
import { withLock } from "./lock.ts";
import { type Places, requireStore } from "./places.ts";

/** The lock's file is there only while it is held: a waiter that finds it gone starts over. */
export function withProcessLock<T>(
  places: Places,
  name: string,
  work: () => T | Promise<T>,
): Promise<T> {
  const { root } = requireStore(places);
  const path = join(root, `${name}.lock`);
  try {
    makeFolder(root);
  } catch (error) {
    throw writeFailure(error, root);
  }
  return withLock(path, true, async () => {
    try {
      return await work();
    } finally {
      ignoringErrors(() => removeFile(path));
    }
  });
}
