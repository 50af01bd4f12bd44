/** `deno task install`: builds `think` from this checkout, and puts it in $THINK_INSTALL_DIR. */
import { homedir } from "node:os";
import { shellWord } from "../lib/base/text/wording.ts";
import { basename, join, resolve } from "../lib/platform/path.ts";
import { PERMISSIONS } from "../lib/platform/process.ts";
import { BUNDLE, MAIN_CHUNK } from "./bundle.ts";
import { compile, EXECUTABLE, NoRuntime } from "./compile.ts";
import { mustRun, script } from "./shell.ts";

const IS_WINDOWS = Deno.build.os === "windows";
const FOLDER = resolve(
  Deno.env.get("INIT_CWD") ?? ".",
  Deno.env.get("THINK_INSTALL_DIR") || join(homedir(), ".local", "bin"),
);
/** Where a `think` that could not be compiled keeps its bundles and its own copy of Deno. */
const RUNTIME = join(FOLDER, ".think-runtime");

/** By rename, so that a running `think` is not disturbed and none ever starts half-written. */
async function place(path: string, content: Uint8Array | string): Promise<string> {
  await Deno.writeFile(
    `${path}.new`,
    typeof content === "string" ? new TextEncoder().encode(content) : content,
    { mode: 0o755 },
  );
  // Windows cannot replace a program that is running, but can move it aside.
  if (IS_WINDOWS) await Deno.rename(path, `${path}.old`).catch(() => {});
  await Deno.rename(`${path}.new`, path);
  return path;
}

async function installUncompiled(): Promise<string> {
  await Deno.mkdir(RUNTIME, { recursive: true });
  // Copied, since a Deno that came through npx lives in a cache that may be cleared.
  const deno = await place(
    join(RUNTIME, basename(Deno.execPath())),
    await Deno.readFile(Deno.execPath()),
  );
  // The entry goes last: it names the other chunks by their content.
  const names = Array.from(Deno.readDirSync(BUNDLE), ({ name }) => name);
  for (const name of names.sort((a, b) => Number(a === MAIN_CHUNK) - Number(b === MAIN_CHUNK))) {
    await place(join(RUNTIME, name), await Deno.readFile(join(BUNDLE, name)));
  }
  const words = [
    deno,
    "run",
    "--no-config",
    "--no-prompt",
    ...PERMISSIONS,
    join(RUNTIME, MAIN_CHUNK),
  ];
  const launcher = await place(
    join(FOLDER, "think"),
    `#!/bin/sh\nDENO_NO_UPDATE_CHECK=1 exec ${words.map(shellWord).join(" ")} "$@"\n`,
  );
  if (!IS_WINDOWS) return launcher;
  return place(
    `${launcher}.cmd`,
    `@set DENO_NO_UPDATE_CHECK=1\r\n@${words.map((word) => `"${word}"`).join(" ")} %*\r\n`,
  );
}

async function install(): Promise<string> {
  await Deno.mkdir(FOLDER, { recursive: true });
  try {
    await compile();
  } catch (error) {
    if (!(error instanceof NoRuntime)) throw error;
    console.error(
      `${error.message}\nInstalling a launcher and a copy of Deno instead of one executable.`,
    );
    return installUncompiled();
  }
  return place(join(FOLDER, basename(EXECUTABLE)), await Deno.readFile(EXECUTABLE));
}

await script(async () => {
  const path = await install();
  console.log(`Installed ${(await mustRun(path, ["--version"])).trim()} as ${path}`);
  if (!Deno.env.get("PATH")?.split(IS_WINDOWS ? ";" : ":").includes(FOLDER)) {
    console.log(`Add ${FOLDER} to your PATH.`);
  }
  console.log("Next, run: think setup");
});
