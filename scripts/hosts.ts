/**
 * `deno task hosts [--latest] [HOST...]`: real agent hosts against a scripted model. Each is a fresh
 * npm copy, and runs in a network namespace where that model is all that it can reach.
 */
import { join } from "../lib/platform/path.ts";
import { compile, EXECUTABLE } from "./compile.ts";
import { attempt, DIST, mustRun, ROOT, script } from "./shell.ts";

const PINNED: Record<string, [name: string, version: string]> = {
  claude: ["@anthropic-ai/claude-code", "2.1.358"],
  codex: ["@openai/codex", "0.177.3"],
  gemini: ["@google/gemini-cli", "0.72.0"],
  opencode: ["opencode-ai", "1.19.5"],
  opencode2: ["@opencode/cli", "2.2.5"],
  copilot: ["@github/copilot", "1.0.102"],
};

const ISOLATE = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh"];

async function isolation(): Promise<string[] | undefined> {
  for (const flags of ["-n", "-rn"]) {
    if ((await attempt("unshare", [flags, ...ISOLATE, "true"])).ok) return [flags, ...ISOLATE];
  }
  return undefined;
}

async function install(isLatest: boolean): Promise<string> {
  const folder = join(DIST, isLatest ? ".hosts-latest" : ".hosts");
  await Deno.mkdir(folder, { recursive: true });
  const packages = Object.values(PINNED).map(([name, version]) =>
    `${name}@${isLatest ? "latest" : version}`
  );
  // Their programs come as packages of their own, so no install script needs to run.
  await mustRun("npm", [
    "install",
    "--prefix",
    folder,
    "--save-exact",
    "--ignore-scripts",
    "--no-audit",
    ...packages,
  ]);
  console.log(await mustRun("npm", ["ls", "--prefix", folder, "--depth=0"]));
  return folder;
}

await script(async () => {
  const named = Deno.args.filter((word) => word !== "--latest");
  if (named.some((name) => !(name in PINNED))) {
    throw new Error(`Usage: deno task hosts [--latest] [${Object.keys(PINNED).join("|")}]...`);
  }
  const isolated = await isolation();
  if (!isolated) {
    return console.log("SKIPPED: the hosts need a network namespace (Linux, unshare and ip).");
  }
  const THINK_HOSTS = await install(Deno.args.includes("--latest"));
  const THINK_BIN = Deno.env.get("THINK_BIN") || (await compile(), EXECUTABLE);
  const trials = (named.length > 0 ? named : Object.keys(PINNED)).map((name) =>
    `tests/hosts/real/${name}.ts`
  );
  const { success } = await new Deno.Command("unshare", {
    args: [...isolated, Deno.execPath(), "test", "-A", "--no-check", "--parallel", ...trials],
    cwd: ROOT,
    env: { THINK_HOSTS, THINK_BIN },
  }).spawn().status;
  if (!success) throw new Error("A host did not behave as expected.");
});
