/**
 * Bundles the program into dist/bundle/. Each `#name` in deno.json's imports is a door: a bundle of
 * its own that is loaded only by the command that needs it, so that `think add` pays for none.
 */
import config from "../deno.json" with { type: "json" };
import { join } from "../lib/platform/path.ts";
import { DIST, mustRun, script } from "./shell.ts";

export const BUNDLE = join(DIST, "bundle");
export const MAIN_BUNDLE = join(BUNDLE, "main.js");

const DOORS = Object.entries(config.imports).filter(([name]) => name.startsWith("#"));

/** Each bundle's file name, and its source. */
export const ENTRIES: [string, string][] = [
  ["main.js", "./main.ts"],
  ...DOORS.map(([name, source]): [string, string] => [`${name.slice(1)}.js`, source]),
];

/** Returns the bundle's code, with its doors still named `#name`. */
export async function bundleOne(source: string, flags: string[]): Promise<string> {
  const output = await Deno.makeTempFile({ suffix: ".js" });
  try {
    // The browser builds of our libraries leave out Node's streams and a schema compiler.
    const externals = ["node:*", ...DOORS.map(([name]) => name)].flatMap((
      name,
    ) => [`--external=${name}`]);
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
    const linked = code.replace(/import\("#([\w-]+)"\)/g, 'import("./$1.js")');
    // Renamed into place, so that a test run never starts a half-written bundle.
    await Deno.writeTextFile(join(BUNDLE, `${name}.new`), linked);
    await Deno.rename(join(BUNDLE, `${name}.new`), join(BUNDLE, name));
  }
}

if (import.meta.main) await script(bundle);
