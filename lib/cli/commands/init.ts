import { jsonLine } from "../../base/text/safe.ts";
import { join } from "../../platform/path.ts";
import { ifPossible, makeFolder, readSmallText, replaceFile } from "../../store/files.ts";
import { writeFailure } from "../../store/io_error.ts";
import {
  LOCAL_FOLDER,
  LOCATION_FILE,
  locationRecord,
  requireCheckout,
} from "../../store/places.ts";
import { defineCommand } from "./command.ts";

export const init = defineCommand({
  name: "init",
  summary: "Keep this project's chains in .think/, for sandboxes and containers",
  details:
    "The folder ignores itself in git. Older chains stay readable. A .think/ that came with " +
    "a clone, was moved or is a link is used only once init has adopted it.",
  params: {},
  examples: ["think init"],
  run(_input, { places }) {
    const folder = join(requireCheckout(places), LOCAL_FOLDER);
    const ensure = (name: string, content: string): void => {
      const path = join(folder, name);
      if (ifPossible(() => readSmallText(path, 16384)) !== content) replaceFile(path, content);
    };
    try {
      makeFolder(folder);
      ensure(".gitignore", "*\n");
      ensure(LOCATION_FILE, locationRecord(folder) + "\n");
    } catch (error) {
      throw writeFailure(
        error,
        folder,
        "it must be a writable folder; `think setup` allows the state folder instead",
      );
    }
    const warning = places.checkout === places.project
      ? undefined
      : "this is a worktree, so the chains " +
        `kept here go with it when it is removed; \`think init\` in ${places.project} keeps them for all`;
    return jsonLine({ store: folder, adopted: places.unadopted ? true : undefined, warning });
  },
});
