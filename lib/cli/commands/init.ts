import { jsonLine } from "../../base/text/safe.ts";
import { join } from "../../platform/path.ts";
import { STORE_ID_FILE } from "../../store/backup.ts";
import {
  exists,
  ignoringErrors,
  makeFolder,
  readSmallText,
  removeFile,
  replaceFile,
} from "../../store/files.ts";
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
    "The folder ignores itself in git. Its chains outlive `git clean`, through a backup in the state folder. " +
    "A .think/ that came with " +
    "a clone, was moved or is a link is used only once init has adopted it.",
  params: {},
  examples: ["think init"],
  run(_input, { places }) {
    const folder = join(requireCheckout(places), LOCAL_FOLDER);
    const ensure = (name: string, content: string): void => {
      const path = join(folder, name);
      if (ignoringErrors(() => readSmallText(path, 16384)) !== content) replaceFile(path, content);
    };
    try {
      makeFolder(folder);
      ensure(".gitignore", "*\n");
      // A copy of a folder must not share the original's backup.
      const original = ignoringErrors(() => readSmallText(join(folder, LOCATION_FILE), 16384))
        ?.split(
          "\n",
        )[0];
      if (places.unadopted && original && exists(original)) removeFile(join(folder, STORE_ID_FILE));
      ensure(LOCATION_FILE, locationRecord(folder) + "\n");
    } catch (error) {
      throw writeFailure(
        error,
        folder,
        "it must be a writable folder; `think setup` allows the state folder instead",
      );
    }

    return jsonLine({ store: folder, adopted: places.unadopted ? true : undefined });
  },
});
