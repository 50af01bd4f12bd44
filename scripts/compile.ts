/** Compiles dist/think: with the current runtime, or with Deno 1.41.0 where that cannot be fetched. */
import { relative } from "node:path";
import { join } from "../lib/platform/path.ts";
import { PERMISSIONS } from "../lib/platform/permissions.ts";
import { BUNDLE, bundle, MAIN_BUNDLE } from "./bundle.ts";
import { attempt, DIST, mustRun, ROOT, script } from "./shell.ts";

/** The last Deno that can serve as its own runtime, and that a package registry carries. */
const FALLBACK_VERSION = "1.41.0";

const FLAGS = ["--no-config", "--no-check", "--no-prompt", ...PERMISSIONS];

export const EXECUTABLE = join(DIST, Deno.build.os === "windows" ? "think.exe" : "think");

/** The bundle hides its lazy imports from Deno, so each chunk has to be named. */
function includesFor(entry: string): string[] {
  const chunks = entry === MAIN_BUNDLE ? [...Deno.readDirSync(BUNDLE)] : [];
  return chunks.map(({ name }) => `--include=${relative(ROOT, join(BUNDLE, name))}`);
}

export class NoRuntime extends Error {}

/** Compiles with the running Deno, which downloads the runtime for `target`. */
export async function compileCurrent(
  entry: string,
  output: string,
  target?: string,
): Promise<void> {
  const flags = [
    ...FLAGS,
    ...includesFor(entry),
    ...target ? ["--target", target] : [],
  ];
  const { ok, output: log } = await attempt(Deno.execPath(), [
    "compile",
    ...flags,
    "-o",
    output,
    entry,
  ]);
  if (ok) return;
  const isDownload = /denort|base binary|error sending request/.test(log);
  throw isDownload
    ? new NoRuntime(`The runtime of Deno ${Deno.version.deno} cannot be downloaded.`)
    : new Error(log);
}

/** `THINK_FALLBACK_DENO` names a copy of that Deno; otherwise conda-forge's is installed once. */
async function fallbackDeno(): Promise<string> {
  const prefix = join(DIST, `.deno-${FALLBACK_VERSION}`);
  const deno = Deno.env.get("THINK_FALLBACK_DENO") || join(prefix, "bin", "deno");
  const works = async (): Promise<boolean> =>
    (await attempt(deno, ["--version"])).output.startsWith(`deno ${FALLBACK_VERSION}`);
  if (await works()) return deno;
  const install = await attempt("micromamba", [
    "create",
    "-y",
    "-q",
    "-p",
    prefix,
    "-c",
    "conda-forge",
    `deno=${FALLBACK_VERSION}`,
  ]);
  if (await works()) return deno;
  throw new NoRuntime(
    `Deno ${FALLBACK_VERSION} cannot be had either (${
      install.output.trim().split("\n").at(-1)
    }).\n` +
      "Install micromamba, or set THINK_FALLBACK_DENO to that version's executable.",
  );
}

async function compileFallback(entry: string, output: string): Promise<void> {
  const deno = await fallbackDeno();
  // File locks are still "unstable" in that version.
  await mustRun(deno, [
    "compile",
    ...FLAGS,
    "--unstable-fs",
    ...includesFor(entry),
    "-o",
    output,
    entry,
  ], {
    env: { DENORT_BIN: deno },
  });
  // Deno 1.41.0 leaves its output writable by everyone.
  if (Deno.build.os !== "windows") await Deno.chmod(output, 0o755);
}

/** Compiles `entry` for this machine, and returns the version of the runtime inside. */
export async function compileLocal(entry: string, output: string): Promise<string> {
  try {
    await compileCurrent(entry, output);
    return Deno.version.deno;
  } catch (error) {
    if (!(error instanceof NoRuntime)) throw error;
    console.error(`${error.message} Building with Deno ${FALLBACK_VERSION} instead.`);
  }
  await compileFallback(entry, output);
  return FALLBACK_VERSION;
}

export async function compile(): Promise<string> {
  await bundle();
  return compileLocal(MAIN_BUNDLE, EXECUTABLE);
}

if (import.meta.main) {
  await script(async () => console.log(`Built ${EXECUTABLE} with Deno ${await compile()}`));
}
