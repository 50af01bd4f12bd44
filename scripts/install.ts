/** `deno task install`: builds `think` from this checkout, and puts it in $THINK_INSTALL_DIR. */
import { homedir } from "node:os";
import { basename, join, resolve } from "../lib/platform/path.ts";
import { BUNDLE } from "./bundle.ts";
import { compile, EXECUTABLE, NoRuntime } from "./compile.ts";
import { copyRuntime, place, removeSetAside } from "./runtime_copy.ts";
import { mustRun, script } from "./shell.ts";

const IS_WINDOWS = Deno.build.os === "windows";
const FOLDER = resolve(
  Deno.env.get("INIT_CWD") ?? ".",
  Deno.env.get("THINK_INSTALL_DIR") || join(homedir(), ".local", "bin"),
);
async function install(): Promise<string> {
  await Deno.mkdir(FOLDER, { recursive: true });
  try {
    await compile();
  } catch (error) {
    if (!(error instanceof NoRuntime)) throw error;
    console.error(
      `${error.message}\nInstalling a launcher and a copy of Deno instead of one executable.`,
    );
    return copyRuntime(Deno.execPath(), BUNDLE, FOLDER);
  }
  const path = place(join(FOLDER, basename(EXECUTABLE)), { copy: EXECUTABLE });
  removeSetAside(FOLDER);
  return path;
}

await script(async () => {
  const path = await install();
  console.log(`Installed ${(await mustRun(path, ["--version"])).trim()} as ${path}`);
  if (!Deno.env.get("PATH")?.split(IS_WINDOWS ? ";" : ":").includes(FOLDER)) {
    console.log(`Add ${FOLDER} to your PATH.`);
  }
  console.log("Next, run: think setup HOST, such as think setup claude");
});
