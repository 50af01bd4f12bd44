/** Builds what package.json ships. npm runs this too, when it installs from a git URL. */
import { join } from "node:path";
import { VERSION } from "../lib/version.ts";
import { bundle } from "./bundle.ts";
import { notices } from "./notices.ts";
import { DIST, mustRun, script } from "./shell.ts";

export async function buildNpmFiles(): Promise<void> {
  await bundle();
  const folder = join(DIST, "npm");
  await Deno.mkdir(folder, { recursive: true });
  const launcher = join(folder, "think.js");
  await mustRun(Deno.execPath(), [
    "bundle",
    "--quiet",
    "--platform=browser",
    "--external=node:*",
    "-o",
    launcher,
    "scripts/npm_launcher.ts",
  ]);
  await Deno.writeTextFile(launcher, `#!/usr/bin/env node\n${await Deno.readTextFile(launcher)}`, {
    mode: 0o755,
  });
  await Deno.writeTextFile(join(folder, "NOTICES"), await notices(Deno.version.deno));
}

/** Returns the name of the tarball in dist/. */
export async function packNpm(): Promise<string> {
  // npm builds the files itself, by the package's `prepare` script.
  await mustRun("npm", ["pack", "--pack-destination", DIST]);
  return `think-reasoning-${VERSION}.tgz`;
}

if (import.meta.main) await script(buildNpmFiles);
