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

/**
 * The bundler makes a chunk for each set of commands that share some code, so `add` would open fifty
 * files. Once every command imports what `add` needs, a second pass makes that one chunk.
 */
async function chunks(): Promise<Map<string, string>> {
  const first = await split("main.ts");
  const importsOf = (name: string): string[] =>
    [...first.get(name)?.matchAll(/(?:from|import)"\.\/([\w-]+\.js)"/g) ?? []].map((
      [, file = ""],
    ) => file);
  const core = new Set(
    [...first.keys()].filter((name) => name === MAIN_CHUNK || name.startsWith("add-")).flatMap(
      importsOf,
    ),
  );
  for (const name of core) importsOf(name).forEach((file) => core.add(file));
  const prelude = [...core].map((name) => `import"./${name}";`).join("");
  // Its path goes into the chunks' names, which should be the same in every build.
  const folder = join(DIST, ".first-pass");
  await Deno.mkdir(folder, { recursive: true });
  try {
    for (const [name, code] of first) {
      await Deno.writeTextFile(join(folder, name), core.has(name) ? code : prelude + code);
    }
    return await split(join(folder, MAIN_CHUNK));
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

export async function bundle(): Promise<void> {
  const made = await chunks();
  await Deno.remove(BUNDLE, { recursive: true }).catch(() => {});
  await Deno.mkdir(BUNDLE, { recursive: true });
  for (const [name, code] of made) {
    await Deno.writeTextFile(join(BUNDLE, name), withImportsHidden(code));
  }
}

if (import.meta.main) await script(bundle);
