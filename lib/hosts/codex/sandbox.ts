/** The writable root in Codex's `config.toml`. We only append to that file, and remove what we appended. */
import { parse } from "smol-toml";
import * as z from "zod/mini";
import { ignoringErrors } from "../../store/files.ts";
import type { SetupJob } from "../../settings/job.ts";
import { Uneditable } from "../../settings/draft.ts";

const MARK = "# added by think setup";
const TABLE = "[sandbox_workspace_write]";

const config = z.object({
  default_permissions: z.optional(z.unknown()),
  sandbox_workspace_write: z.optional(
    z.looseObject({ writable_roots: z.optional(z.array(z.unknown())) }),
  ),
});

export function parseToml(text: string): unknown {
  return ignoringErrors(() => parse(text.replace(/^\ufeff/, ""), { integersAsBigInt: "asNeeded" }));
}

function settingsOf(text: string): z.infer<typeof config> | undefined {
  return config.safeParse(parseToml(text)).data;
}

function allows(text: string, root: string): boolean {
  return settingsOf(text)?.sandbox_workspace_write?.writable_roots?.includes(root) ?? false;
}

/** A table header stays if the user has since put keys of their own under it. */
function withoutOurLines(text: string): string {
  const rows = text.split(/(?<=\n)/).filter((row) =>
    !(row.startsWith("writable_roots") && row.includes(MARK))
  );
  const header = rows.findIndex((row) => row.startsWith(TABLE) && row.includes(MARK));
  const next = rows.slice(header + 1).find((row) => !/^\s*(#|$)/.test(row));
  if (header < 0 || (next !== undefined && !next.trimStart().startsWith("["))) return rows.join("");
  const blank = rows[header - 1]?.trim() === "" ? 1 : 0;
  return rows.toSpliced(header - blank, 1 + blank).join("");
}

function withRoot(text: string, root: string): string {
  const settings = settingsOf(text);
  if (!settings) throw new Uneditable("it is not valid TOML");
  if (settings.default_permissions !== undefined) {
    throw new Uneditable(
      `it uses a permission profile, which needs ${
        JSON.stringify(root)
      } = "write" under its filesystem table instead`,
    );
  }
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const ended = text === "" || text.endsWith("\n") ? text : text + eol;
  const key = `writable_roots = [${JSON.stringify(root)}] ${MARK}${eol}`;
  // The bare key is right only if the file ends inside that table; parsing tells.
  const candidates = [`${ended}${text === "" ? "" : eol}${TABLE} ${MARK}${eol}${key}`, ended + key];
  const appended = candidates.find((candidate) => allows(candidate, root));
  if (appended === undefined) {
    throw new Uneditable("it already has that table, and setup only appends");
  }
  return appended;
}

export function editCodexSandbox({ draft, remove }: SetupJob, path: string, root: string): void {
  const lines = `${TABLE}\nwritable_roots = [${JSON.stringify(root)}]`;
  draft.attempt(
    path,
    `${remove ? "Take this root out" : "Merge these lines in"} yourself:\n${lines}`,
    () => {
      const text = draft.read(path) ?? "";
      if (!remove && allows(text, root)) return;
      const roots = settingsOf(text)?.sandbox_workspace_write?.writable_roots ?? [];
      // Our line may name an earlier state folder. Any other root on it is the user's.
      const hasOthers = roots.length > 1 ||
        roots.some((other) => !/[/\\]think$/.test(String(other)));
      const bare = hasOthers ? text : withoutOurLines(text);
      if (!remove) {
        return draft.write(
          path,
          withRoot(bare, root),
          "settings",
          `add sandbox write access to ${root}`,
        );
      }
      if (hasOthers && text.includes(MARK) && roots.includes(root)) {
        throw new Uneditable(
          "its writable_roots has been added to",
        );
      }
      if (bare !== text) {
        draft.write(
          path,
          bare === "" ? undefined : bare,
          "settings",
          `remove sandbox write access to ${root}`,
        );
      }
    },
  );
}
