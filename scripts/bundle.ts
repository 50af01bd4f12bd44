/**
 * Bundles the program into dist/bundle/. Each `#name` in deno.json's imports is a door: a bundle of
 * its own that is loaded only by the command that needs it, so that `think add` pays for none.
 */
import config from "../deno.json" with { type: "json" };
import { join } from "../lib/platform/path.ts";
import { DIST, mustRun, script } from "./shell.ts";

export const BUNDLE = join(DIST, "bundle");
export const MAIN_BUNDLE = join(BUNDLE, "main.js");
export const DOOR_IMPORT = /import\("#([\w-]+)"\)/g;

type Entry = [name: string, source: string];

export const DOORS: Entry[] = Object.entries(config.imports).filter(([name]) =>
  name.startsWith("#")
)
  .map(([name, source]) => [name.slice(1), source]);

export const ENTRIES: Entry[] = [["main", "./main.ts"], ...DOORS];

/** Returns the bundle's code, with its doors still named `#name`. */
export async function bundleOne(source: string, flags: string[]): Promise<string> {
  const output = await Deno.makeTempFile({ suffix: ".js" });
  try {
    const externals = ["node:*", ...DOORS.map(([name]) => `#${name}`)].map((name) =>
      `--external=${name}`
    );
    // The browser builds of our libraries leave out Node's streams and a schema compiler.
    await mustRun(Deno.execPath(), [
      "bundle",
      "--quiet",
      "--platform=browser",
      ...externals,
      ...flags,
      "-o",
      output,
      source,
    ]);
    return await Deno.readTextFile(output);
  } finally {
    await Deno.remove(output);
  }
}

export async function bundle(): Promise<void> {
  await Deno.mkdir(BUNDLE, { recursive: true });
  for (const [name, source] of ENTRIES) {
    const code = await bundleOne(source, ["--minify"]);
    const path = join(BUNDLE, `${name}.js`);
    // Renamed into place, so that a test run never starts a half-written bundle.
    await Deno.writeTextFile(`${path}.new`, code.replace(DOOR_IMPORT, 'import("./$1.js")'));
    await Deno.rename(`${path}.new`, path);
  }
}

if (import.meta.main) await script(bundle);
