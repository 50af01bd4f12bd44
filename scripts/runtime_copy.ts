/** A `think` that is not compiled: a launcher, with the bundle and a copy of Deno beside it. It runs on Node too. */
import {
  chmodSync,
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import process from "node:process";
import { shellWord } from "../lib/base/text/wording.ts";
import { PERMISSIONS } from "../lib/platform/permissions.ts";

export const RUNTIME_FOLDER = ".think-runtime";
const ENTRY = "main.js";
const IS_WINDOWS = process.platform === "win32";

export function runningWords(deno: string, bundle: string): string[] {
  return [deno, "run", "--no-config", "--no-prompt", ...PERMISSIONS, join(bundle, ENTRY)];
}

/** By rename, so that a running `think` is not disturbed and none ever starts half-written. */
export function place(path: string, source: { copy: string } | { text: string }): string {
  const fresh = `${path}.${process.pid}.new`;
  if ("copy" in source) copyFileSync(source.copy, fresh, constants.COPYFILE_FICLONE);
  else writeFileSync(fresh, source.text);
  chmodSync(fresh, 0o755);
  // Windows cannot replace a program that is running, but can move it aside.
  if (IS_WINDOWS && existsSync(path)) renameSync(path, `${path}.${process.pid}.old`);
  renameSync(fresh, path);
  return path;
}

/** One that is still running cannot be removed, and goes with the next upgrade. */
export function removeSetAside(folder: string): void {
  for (const name of readdirSync(folder).filter((name) => /\.\d+\.old$/.test(name))) {
    if (basename(folder) !== RUNTIME_FOLDER && !name.startsWith("think")) continue;
    try {
      unlinkSync(join(folder, name));
    } catch {
      continue;
    }
  }
}

/** Returns the launcher. Deno is copied, since one that came through npx lives in a cache that may be cleared. */
export function copyRuntime(deno: string, bundle: string, folder: string): string {
  const runtime = join(folder, RUNTIME_FOLDER);
  mkdirSync(runtime, { recursive: true });
  const words = runningWords(place(join(runtime, basename(deno)), { copy: deno }), runtime);
  // The entry goes last: it names the other chunks by their content.
  for (
    const name of readdirSync(bundle).sort((a, b) => Number(a === ENTRY) - Number(b === ENTRY))
  ) {
    place(join(runtime, name), { copy: join(bundle, name) });
  }
  const launcher = join(folder, "think");
  const named = IS_WINDOWS ? "" : `THINK_LAUNCHER=${shellWord(launcher)} `;
  place(launcher, {
    text: `#!/bin/sh\n${named}DENO_NO_UPDATE_CHECK=1 exec ${words.map(shellWord).join(" ")} "$@"\n`,
  });
  if (!IS_WINDOWS) return launcher;
  // cmd.exe reads a script in the old code page, so the script must not spell out its own folder.
  const command = words.map((word) => `"${word.replace(runtime, () => `%~dp0${RUNTIME_FOLDER}`)}"`);
  place(`${launcher}.cmd`, { text: `@set DENO_NO_UPDATE_CHECK=1\r\n@${command.join(" ")} %*\r\n` });
  [folder, runtime].forEach(removeSetAside);
  return `${launcher}.cmd`;
}
