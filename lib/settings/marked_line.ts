/** One marked line at the end of a text file of the user's, and its removal. */
import { ignoringErrors } from "../store/files.ts";
import type { SetupJob } from "./job.ts";

export interface MarkedLine {
  path: string;
  /** The whole addition. A second line that follows the mark's own is part of it. */
  lines: string[];
  /** In the first line: finds it again even after its wording has changed. */
  mark: string;
  what: string;
}

export function editMarkedLine(
  { draft, remove }: SetupJob,
  { path, lines, mark, what }: MarkedLine,
): void {
  draft.attempt(path, `${remove ? "Take out" : "Add"} this yourself:\n${lines.join("\n")}`, () => {
    const text = draft.read(path) ?? "";
    const eol = text.includes("\r\n") ? "\r\n" : "\n";
    const rows = text.split(/(?<=\n)/);
    const found = rows.findIndex((row) => row.includes(mark));
    if (!remove && found < 0) {
      const ended = text === "" || text.endsWith("\n") ? text : text + eol;
      draft.write(path, ended + lines.join(eol) + eol, "user", `add ${what}`);
    } else if (!remove && lines.length === 1) {
      const updated = rows.with(
        found,
        (rows[found] ?? "").replace(/[^\ufeff\r\n]+/, () => lines[0] ?? ""),
      );
      draft.write(path, updated.join(""), "user", `update ${what}`);
    } else if (remove && found >= 0) {
      const count = 1 +
        lines.slice(1).filter((line, index) => rows[found + 1 + index]?.trim() === line).length;
      const rest = rows.toSpliced(found, count).join("");
      const isLink = ignoringErrors(() => Deno.lstatSync(path).isSymlink);
      const after = rest === "" && !isLink ? undefined : rest;
      draft.write(path, after, "user", `remove ${what}`);
    }
  });
}
