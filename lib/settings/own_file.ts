/** A file in a host's folder that is ours alone. */
import { dirname } from "../platform/path.ts";
import type { SetupJob } from "./job.ts";
import { Uneditable } from "./draft.ts";

export function editOwnFile(
  { draft, remove }: SetupJob,
  path: string,
  content: string | undefined,
  what: string,
): void {
  draft.attempt(
    path,
    `Move it away and run \`think setup\` again, to ${remove ? "remove" : "install"} ${what}.`,
    () => {
      const old = draft.read(path);
      if (
        old !== undefined && !/think setup|(?:think(?:\.exe)?|main\.js)'? hook"/.test(old)
      ) throw new Uneditable("setup did not write it");
      const wanted = remove ? undefined : content;
      draft.write(
        path,
        wanted,
        "ours",
        `${wanted === undefined ? "remove" : old === undefined ? "install" : "update"} ${what}`,
      );
      if (wanted === undefined && old !== undefined) draft.emptied.push(dirname(path));
    },
  );
}
