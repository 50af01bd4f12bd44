/** Giving a file back byte for byte, where taking our lines out cannot: it was blank, or had no last line break. */
import { digest } from "../base/hash.ts";
import { isRecord, parseJson } from "../base/json.ts";
import { join } from "../platform/path.ts";
import { ignoringErrors } from "../store/files.ts";
import type { SetupJob } from "./job.ts";

function receiptOf(stateFolder: string, path: string): string {
  return join(stateFolder, "setup", `${digest(path)}.form`);
}

/** Adds to the draft the notes that a later `--remove` needs or, when removing, uses them. */
export function keepOriginalForms({ draft, stateFolder, remove }: SetupJob): void {
  for (const { path, before, after = "", owner } of stateFolder ? draft.changes : []) {
    if (owner === "ours" || before === undefined) continue;
    const receipt = receiptOf(stateFolder ?? "", path);
    const form = parseJson(ignoringErrors(() => draft.read(receipt)) ?? "");
    if (!remove) {
      const isBlank = before.trim() === "";
      const isLost = isBlank || (!before.endsWith("\n") && after.endsWith("\n"));
      if (isLost) {
        draft.write(
          receipt,
          JSON.stringify(isBlank ? { blank: before } : { unended: digest(before) }),
          "ours",
        );
      }
    } else if (isRecord(form) && !after.includes("think setup")) {
      const isEmptied = /^\s*(?:\{\s*\})?\s*$/.test(after);
      if (typeof form.blank === "string" && isEmptied) draft.write(path, form.blank, owner);
      const unended = after.replace(/\r?\n$/, "");
      if (form.unended === digest(unended)) draft.write(path, unended, owner);
      draft.write(receipt, undefined, "ours");
    }
  }
}
