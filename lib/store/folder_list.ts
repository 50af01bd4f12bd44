/** The list of a project's folders. It lies with the project's chains, so it follows the repository. */
import { parseJson } from "../base/json.ts";
import { MIB } from "../base/limits.ts";
import { isText, listOf } from "../log/shape.ts";
import { join } from "../platform/path.ts";
import { ignoringErrors, readSmallText, replaceLightly } from "./files.ts";

const LIST_FILE = "project.folders";

export function folderListIn(chainsFolder: string): string[] {
  const list = parseJson(
    ignoringErrors(() => readSmallText(join(chainsFolder, LIST_FILE), MIB)) ?? "",
  );
  return listOf(isText)(list) ? list : [];
}

/** Says whether any of them was new. */
export function addToFolderList(chainsFolder: string, folders: readonly string[]): boolean {
  const known = folderListIn(chainsFolder);
  const all = [...new Set([...known, ...folders])];
  if (all.length === known.length) return false;
  ignoringErrors(() => replaceLightly(join(chainsFolder, LIST_FILE), JSON.stringify(all)));
  return true;
}
