/**
 * Bundles the program into dist/bundle/, split at each `import()`: a command loads only the chunks
 * that it needs, and each module exists once.
 */
import { join } from "../lib/platform/path.ts";
import { DIST, mustRun, script } from "./shell.ts";

export const BUNDLE = join(DIST, "bundle");
export const MAIN_CHUNK = "main.js";
export const MAIN_BUNDLE = join(BUNDLE, MAIN_CHUNK);

/** `deno run` opens every chunk that a literal `import()` names before it starts, needed or not. */
function withImportsHidden(code: string): string {
  return code.replace(/import\(("\.\/[\w-]+\.js")\)/g, "import(String($1))");
}

/** The code of each chunk, by file name. */
async function split(entry: string): Promise<Map<string, string>> {
  const folder = await Deno.makeTempDir();
  try {
    // The browser builds of our libraries leave out Node's streams and a schema compiler.
    const flags = ["--quiet", "--platform=browser", "--external=node:*", "--code-splitting"];
    await mustRun(Deno.execPath(), ["bundle", ...flags, "--minify", "--outdir", folder, entry]);
    const names = Array.from(Deno.readDirSync(folder), ({ name }) => name).sort();
    return new Map(names.map((name) => [name, Deno.readTextFileSync(join(folder, name))]));
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

export async function bundle(): Promise<void> {
  const made = await split("main.ts");
  await Deno.remove(BUNDLE, { recursive: true }).catch(() => {});
  await Deno.mkdir(BUNDLE, { recursive: true });
  for (const [name, code] of made) {
    await Deno.writeTextFile(join(BUNDLE, name), withImportsHidden(code));
  }
}

if (import.meta.main) await script(bundle);
