/** Setup does no harm. `hosts/real/` tries what it writes in the hosts themselves. */
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { powerShellCommand } from "../../lib/settings/hook_entries.ts";
import { BINARY, exists, filesUnder, POSIX, scenario } from "../support/sandbox.ts";
import { hookSays } from "../support/transcripts.ts";

const read = (path) => Deno.readTextFileSync(path);
const HOSTS = ["claude", "codex", "gemini", "opencode", "copilot", "cursor"];
const settingsIn = (folder) =>
  Object.fromEntries(
    Object.entries(filesUnder(folder)).filter(([name]) => !/think-backup|^\.local/.test(name)),
  );

scenario("--remove restores every host's files byte for byte", async (box) => {
  box.write(join(box.home, ".claude/settings.json"), "");
  box.write(join(box.home, ".codex/config.toml"), 'model = "o9"');
  box.write(join(box.home, ".codex/AGENTS.md"), "");
  box.write(join(box.home, ".gemini/settings.json"), '\ufeff{\r\n  "hooks": {}\r\n}');
  const before = settingsIn(box.home);
  await box.text("setup", ...HOSTS);
  assert.match(await box.text("setup", ...HOSTS), /^Nothing to change/);
  await box.text("setup", ...HOSTS, "--remove");
  assert.deepEqual(settingsIn(box.home), before);
});

scenario("no host loses the instructions that it loaded", async (box) => {
  box.write("CLAUDE.md", "Rules.\n");
  await box.text("setup", "opencode", "--project");
  assert.deepEqual([
    exists(box.path("AGENTS.md")),
    /think resume/.test(read(box.path("CLAUDE.md"))),
  ], [false, true]);
  await box.text("setup", "opencode", "--project", "--remove");

  box.write("AGENTS.md", "Rules.\n");
  Deno.removeSync(box.path("CLAUDE.md"));
  await box.text("setup", "claude", "--project");
  assert.ok(!exists(box.path("CLAUDE.md")));

  Deno.symlinkSync("AGENTS.md", box.path("CLAUDE.md"));
  await box.text("setup", "claude", "codex", "--project");
  await box.text("setup", "claude", "--project", "--remove");
  assert.equal(read(box.path("AGENTS.md")).match(/think setup/g).length, 1);
}, { POSIX });

scenario("the hook is registered once, by a path that outlives an upgrade", async (box) => {
  const real = box.write(join(box.root, "pkg/1.0/think"), Deno.readFileSync(BINARY));
  Deno.chmodSync(real, 0o755);
  const link = join(box.root, "bin/think");
  Deno.mkdirSync(dirname(link));
  Deno.symlinkSync(real, link);
  const options = { program: [link], env: { PATH: dirname(link) } };
  await box.text("setup", "codex", options);
  await box.text("setup", "codex", "--project", options);
  assert.equal(
    JSON.parse(read(join(box.home, ".codex/hooks.json"))).hooks.SessionStart[0].hooks[0].command,
    `${link} hook`,
  );
  assert.ok(!exists(box.path(".codex/hooks.json")));
}, { POSIX, "the executable": BINARY });

scenario("each host's own variable moves its folder, and old servers are found", async (box) => {
  const env = Object.fromEntries(
    ["COPILOT_HOME", "GEMINI_CLI_HOME", "XDG_CONFIG_HOME"].map((
      name,
    ) => [name, join(box.root, name)]),
  );
  box.write(
    "opencode.jsonc",
    '// mine\n{"mcp":{"seq":{"command":["npx","@modelcontextprotocol/server-sequential-thinking"]}}}',
  );
  assert.match(
    await box.text("setup", "copilot", "gemini", "opencode", { env }),
    /server "seq" from .*opencode\.jsonc/,
  );
  for (const folder of Object.values(env)) assert.notDeepEqual(filesUnder(folder), {}, folder);
  for (const name of [".copilot", ".gemini", ".config"]) {
    assert.ok(!exists(join(box.home, name)), name);
  }
});

Deno.test("PowerShell is given a command that it can parse", () => {
  assert.equal(
    powerShellCommand(["C:/a b/it's/think.exe", "hook"]),
    "& 'C:/a b/it''s/think.exe' hook",
  );
});

scenario("every host's id keeps a session apart, and of two the later start wins", async (box) => {
  const variables = [
    "COPILOT_AGENT_SESSION_ID",
    "CURSOR_CONVERSATION_ID",
    "CLAUDE_CODE_SESSION_ID",
    "CODEX_THREAD_ID",
  ];
  for (const name of variables) await box.json("new", name, { env: { [name]: name } });
  for (const name of variables) {
    assert.equal((await box.json("show", "--json", { env: { [name]: name } })).goal, name);
  }
  const env = Object.fromEntries(variables.map((name) => [name, name]));
  const goal = async (more) =>
    (await box.json("show", "--json", { env: { ...env, ...more } })).goal;
  assert.equal(await goal(), "CODEX_THREAD_ID");
  await hookSays(box, { session_id: "CLAUDE_CODE_SESSION_ID", source: "startup" });
  assert.equal(await goal(), "CLAUDE_CODE_SESSION_ID");
  assert.equal(await goal({ THINK_SESSION: "CURSOR_CONVERSATION_ID" }), "CURSOR_CONVERSATION_ID");
});
