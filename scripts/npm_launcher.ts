/**
 * The npm package's `think`: it runs the bundle on the Deno that npm installed. Hooks get a copy of
 * both outside npm's folders, so they start no Node, and outlast an upgrade or a cleared npx cache.
 */
import { spawn } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { basename, delimiter, isAbsolute, join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { digest } from "../lib/base/hash.ts";
import { VERSION } from "../lib/version.ts";
import { copyRuntime, runningWords, RUNTIME_FOLDER } from "./runtime_copy.ts";

const BUNDLE = fileURLToPath(new URL("../bundle", import.meta.url));
const { XDG_DATA_HOME = "", PATH = "" } = process.env;
const FOLDER = join(
  isAbsolute(XDG_DATA_HOME) ? XDG_DATA_HOME : join(homedir(), ".local", "share"),
  "think",
);
const RUNTIME = join(FOLDER, RUNTIME_FOLDER);
const STAMP = join(RUNTIME, "stamp");
const args = process.argv.slice(2);

function needsCopy(stamp: string): boolean {
  if (!existsSync(STAMP)) {
    return args[0] === "setup" && args.slice(1).some((word) => !word.startsWith("-")) &&
      !args.some((word) => /^--(?:dry-run|remove|help)$/.test(word));
  }
  const copied = readFileSync(STAMP, "utf8");
  // An older package, run once through npx, must not take the hooks back with it.
  return copied !== stamp &&
    VERSION.localeCompare(copied.split(" ")[0] ?? "", "en", { numeric: true }) >= 0;
}

function start(): void {
  const { platform, arch } = process;
  const isWindows = platform === "win32";
  const deno = createRequire(import.meta.url).resolve(
    `@deno/${platform}-${arch}${platform === "linux" ? "-glibc" : ""}/deno${
      isWindows ? ".exe" : ""
    }`,
  );
  const stamp = `${VERSION} ${digest(readFileSync(join(BUNDLE, "main.js"), "utf8"))}`;
  try {
    if (needsCopy(stamp)) {
      copyRuntime(deno, BUNDLE, FOLDER);
      writeFileSync(STAMP, stamp);
    }
  } catch (error) {
    // Inside a sandbox it cannot be written, and only `setup` depends on it.
    if (args[0] === "setup") throw error;
  }

  // Windows runs a hook with no shell, so there the hook names the copy of Deno itself.
  const [program = "", ...words] = isWindows && existsSync(STAMP)
    ? runningWords(join(RUNTIME, basename(deno)), RUNTIME)
    : runningWords(deno, BUNDLE);
  const env = {
    ...process.env,
    DENO_NO_UPDATE_CHECK: "1",
    THINK_LAUNCHER: isWindows ? undefined : join(FOLDER, "think"),
    // What npx adds is gone when it ends, so `setup` must not count on it.
    PATH: PATH.split(delimiter).filter((folder) => !/[/\\]_npx[/\\]/.test(folder)).join(delimiter),
  };
  const child = spawn(program, [...words, ...args], { stdio: "inherit", env });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => child.kill(signal));
  }
  child.on("error", fail).on("exit", (code) => process.exit(code ?? 1));
}

function fail(error: unknown): never {
  const [cause] = String(error instanceof Error ? error.message : error).split("\n");
  process.stderr.write(
    `think: cannot start: ${cause}\nhint: install it again with npm, with optional dependencies, or use the single executable\n`,
  );
  process.exit(1);
}

try {
  start();
} catch (error) {
  fail(error);
}
