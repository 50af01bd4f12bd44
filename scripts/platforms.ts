/**
 * `deno task platforms [TEST...]`: the suite on Windows' Deno under Wine, and the main job on arm64's
 * under QEMU. It needs Debian's wine, wine64, wine64-preloader, gcc-mingw-w64-x86-64-win32,
 * qemu-user, libc6-arm64-cross and libgcc-s1-arm64-cross. Without the preloader, about one process in
 * 6,000 fails to start, because Linux has put its heap at an address that Wine needs.
 */
import { join } from "../lib/platform/path.ts";
import { exists } from "../lib/store/files.ts";
import { BUNDLE, bundle } from "./bundle.ts";
import { runningWords } from "./runtime_copy.ts";
import { attempt, DIST, mustRun, ROOT, script } from "./shell.ts";

const RUNTIMES = join(DIST, ".platforms");
const ARM_LIBRARIES = "/usr/aarch64-linux-gnu";

/** Returns the folder of Deno's own npm package for a platform. */
async function runtimeFor(platform: string): Promise<string> {
  const folder = join(RUNTIMES, `${platform}-${Deno.version.deno}`);
  if (exists(join(folder, "package.json"))) return folder;
  await Deno.mkdir(folder, { recursive: true });
  const name = `@deno/${platform}@${Deno.version.deno}`;
  const tarball = (await mustRun("npm", ["pack", "--silent", name], { cwd: folder })).trim();
  await mustRun("tar", ["-xzf", tarball, "--strip-components=1"], { cwd: folder });
  return folder;
}

async function tryArm(scratch: string): Promise<void> {
  const deno = join(await runtimeFor("linux-arm64-glibc"), "deno");
  const options = {
    cwd: scratch,
    clearEnv: true,
    env: { HOME: scratch, PATH: Deno.env.get("PATH") ?? "" },
  };
  const think = (...args: string[]): Promise<string> =>
    mustRun("qemu-aarch64", ["-L", ARM_LIBRARIES, ...runningWords(deno, BUNDLE), ...args], options);
  await think("new", "Why is checkout slow?");
  await think("add", "Dead end: it is not the cache.");
  for (const args of [["resume"], ["recall", "cache"], ["export"]]) {
    const output = await think(...args);
    if (!output.includes("not the cache")) {
      throw new Error(`On arm64, ${args[0]} printed:\n${output}`);
    }
  }
  console.log("arm64: new, add, resume, recall and export work.");
}

/** Wine sees this machine's files as drive Z. */
function onWindows(path: string): string {
  return `Z:${path.replaceAll("/", "\\")}`;
}

async function tryWindows(scratch: string, tests: string[]): Promise<void> {
  const deno = join(await runtimeFor("win32-x64"), "deno.exe");
  const prefix = join(scratch, "wine");
  const { denoDir } = JSON.parse(await mustRun(Deno.execPath(), ["info", "--json"]));
  const env = {
    HOME: scratch,
    PATH: Deno.env.get("PATH") ?? "",
    LANG: "C.UTF-8",
    NO_COLOR: "1",
    WINEPREFIX: prefix,
    WINEDEBUG: "-all",
    // The libraries are fetched already.
    DENO_DIR: onWindows(denoDir),
    THINK_WINE: "1",
  };
  const options = { clearEnv: true, env, cwd: ROOT };
  try {
    await mustRun("wine", ["winecfg", "-v", "win10"], options);
    const library = join(prefix, "drive_c", "windows", "system32", "bcryptprimitives.dll");
    await mustRun("x86_64-w64-mingw32-gcc", [
      "-shared",
      "-o",
      library,
      "scripts/wine_shim.c",
      "-ladvapi32",
    ]);
    const args = [deno, "test", "-A", "--no-check", "--cached-only", "--parallel", ...tests];
    // Wine takes only pipes and terminals for a program's streams.
    const child = new Deno.Command("wine", {
      ...options,
      args,
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    await child.stdin.close();
    const [{ success }] = await Promise.all([
      child.status,
      child.stdout.pipeTo(Deno.stdout.writable, { preventClose: true }),
      child.stderr.pipeTo(Deno.stderr.writable, { preventClose: true }),
    ]);
    if (!success) throw new Error("The suite fails under Wine.");
  } finally {
    await attempt("wineserver", ["--kill"], options);
    await attempt("wineserver", ["--wait"], options);
  }
}

await script(async () => {
  await bundle();
  const scratch = await Deno.makeTempDir();
  try {
    if (Deno.args.length === 0) await tryArm(scratch);
    await tryWindows(scratch, Deno.args.length > 0 ? Deno.args : ["tests/"]);
  } finally {
    await Deno.remove(scratch, { recursive: true });
  }
});
