/** The marks of what was redacted in a project, which keep the same words out of quotations. */

import { MIB } from "../base/limits.ts";
import { dirname, join } from "../platform/path.ts";
import { ignoringErrors, makeFolder, PRIVATE_FILE, readSmallText } from "./files.ts";
import type { Places } from "./places.ts";
import { projectStateFolder } from "./project_folders.ts";

const MOST_BYTES = 64 * MIB;

/** The project's own store comes second, for a sandbox that cannot write the state folder. */
function markFiles(places: Places): string[] {
  const folders = [projectStateFolder(places), places.stores[0]?.chains];
  return [...new Set(folders)].flatMap((folder) => folder ? join(folder, "project.erased") : []);
}

export function erasedMarks(places: Places): Set<string> {
  const texts = markFiles(places).map((path) =>
    ignoringErrors(() => readSmallText(path, MOST_BYTES))
  );
  return new Set(texts.flatMap((text) => text?.match(/\w+/g) ?? []));
}

/** Says whether they could be kept. */
export function keepErasedMarks(places: Places, marks: readonly string[]): boolean {
  // Sorted, so that they do not give away the order of the words.
  const text = [...new Set(marks)].sort().map((mark) => `${mark}\n`).join("");
  return text === "" || markFiles(places).some((path) =>
    ignoringErrors(() => {
      makeFolder(dirname(path));
      Deno.writeTextFileSync(path, text, { append: true, mode: PRIVATE_FILE });
      return true;
    })
  );
}
