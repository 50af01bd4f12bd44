/** In a folder that the user has not trusted, Codex lets nothing be written, whatever `setup` allowed. */
import { MIB } from "../../base/limits.ts";
import type { Context } from "../../platform/context.ts";
import { join } from "../../platform/path.ts";
import { ignoringErrors, readSmallText } from "../../store/files.ts";
import { stateFolder } from "../../store/places.ts";
import { codexFolder } from "./hooks.ts";

function isReadOnly(folder: string): boolean {
  const file = ignoringErrors(() => [...Deno.readDirSync(folder)].find(({ isFile }) => isFile));
  // Opening a file for writing changes nothing in it.
  return file !== undefined &&
    ignoringErrors(
        () => (Deno.openSync(join(folder, file.name), { write: true }).close(), true),
      ) !==
      true;
}

/** What to say when the store cannot be written, if that is the cause. */
export function readOnlyAdvice(context: Context): string | undefined {
  const config =
    ignoringErrors(() => readSmallText(join(codexFolder(context), "config.toml"), MIB)) ??
      "";
  if (
    !config.includes(JSON.stringify(stateFolder(context) ?? "none")) &&
    !isReadOnly(context.cwd() ?? "")
  ) return undefined;
  return "Codex is running read-only, as it does in an untrusted folder: ask the user to trust the folder, " +
    "or to start Codex with `-s workspace-write`";
}
