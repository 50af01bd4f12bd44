import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { parse } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { appendItem, existingDepth, pruneEmpty, removeItem } from "../../lib/settings/jsonc.ts";
import { check } from "../support/chains.ts";
import { BINARY, exists, filesUnder, findProgram, POSIX, scenario } from "../support/sandbox.ts";

const read = (path) => Deno.readTextFileSync(path);
const payload = (box, session, more = {}) =>
  JSON.stringify({
    session_id: session,
    transcript_path: null,
    cwd: box.project,
    hook_event_name: "SessionStart",
    source: "compact",
    ...more,
  });
const withoutBackups = (files) =>
  Object.fromEntries(Object.entries(files).filter(([name]) => !/think-backup|^\.local/.test(name)));

const CLAUDE_SETTINGS = `{
\t// My own notes.
\t"model": "opus",
\t"permissions": { "allow": ["Bash(ls *)", "Bash(think show *)"], "deny": [] },
\t"hooks": {
\t\t"SessionStart": [
\t\t\t{ "matcher": "startup", "hooks": [{ "type": "command", "command": "echo hi" }] } // greets me
\t\t],
\t},
\t"sandbox": {}
}
`;
const CODEX_CONFIG =
  '# mine\nmodel = "o9"\n\n[mcp_servers.seq]\ncommand = "npx"\nargs = ["@modelcontextprotocol/server-sequential-thinking"]\n';

scenario(
  "setup registers a hook that gives each session its own brief, and --remove undoes it",
  async (box) => {
    const settings = box.write(join(box.home, "dotfiles/claude.json"), CLAUDE_SETTINGS);
    Deno.chmodSync(settings, 0o640);
    Deno.mkdirSync(join(box.home, ".claude"));
    Deno.symlinkSync(settings, join(box.home, ".claude/settings.json"));
    const config = box.write(join(box.home, ".codex/config.toml"), CODEX_CONFIG);
    const before = filesUnder(box.home);
    const spaced = join(box.root, "it's my tools", "think");
    const options = BINARY ? { program: [box.write(spaced, Deno.readFileSync(BINARY))] } : {};
    if (BINARY) Deno.chmodSync(spaced, 0o755);

    assert.match(
      await box.text("setup", options),
      /Nothing was changed.*\n {2}think setup claude codex\n/,
    );
    assert.match(
      await box.text("setup", "claude", "codex", "--dry-run", options),
      /^Would change:/,
    );
    assert.deepEqual(filesUnder(box.home), before);
    const report = await box.text("setup", "claude", "codex", options);
    assert.match(report, /approve the hooks with \/hooks/);
    assert.match(report, /Remove the sequential-thinking server "seq"/);
    const backup = /backup: (.*)/.exec(report)[1];
    assert.deepEqual([
      read(backup),
      Deno.statSync(backup).mode & 0o777,
      Deno.statSync(settings).mode & 0o777,
    ], [CLAUDE_SETTINGS, 0o600, 0o640]);
    assert.match(read(settings), /\] \}, \/\/ greets me\n/);
    const claude = parse(read(settings));
    for (const rule of ["Bash(think add *)", "Bash(think recall *)", "Bash(think show *)"]) {
      assert.equal(claude.permissions.allow.filter((other) => other === rule).length, 1, rule);
    }
    assert.doesNotMatch(
      claude.permissions.allow.join(),
      /think (?:(?:rm|redact|setup|import) )?\*\)/,
    );
    assert.deepEqual(claude.sandbox.filesystem.allowWrite, ["~/.local/state/think"]);
    assert.ok(read(config).startsWith(CODEX_CONFIG) && exists(box.state));
    assert.deepEqual(parseToml(read(config)).sandbox_workspace_write.writable_roots, [box.state]);
    for (const folder of [".claude", ".agents"]) {
      assert.match(
        read(join(box.home, folder, "skills/think/SKILL.md")),
        /^---\nname: think/,
      );
    }

    const installed = filesUnder(box.home);
    assert.match(await box.text("setup", "claude", "codex", options), /^Nothing to change/);
    assert.deepEqual(filesUnder(box.home), installed);
    assert.match(
      await box.text("doctor", options),
      /ok +Claude Code: the skill and the hook are installed/,
    );

    await box.json("new", "Goal of A", { env: { CLAUDE_CODE_SESSION_ID: "A" } });
    await box.json("new", "Goal of B", { env: { CODEX_THREAD_ID: "B" } });
    const hooks = {
      A: claude.hooks.SessionStart[1],
      B: JSON.parse(read(join(box.home, ".codex/hooks.json"))).hooks.SessionStart[0],
    };
    for (const [session, { hooks: [{ command }], ...rest }] of Object.entries(hooks)) {
      assert.deepEqual(rest, {});
      const { stdout } = await box.run(["-c", command], {
        program: ["/bin/sh"],
        cwd: "/",
        env: { PATH: "", CODEX_THREAD_ID: "outer" },
        input: payload(box, session, { model: "m" }),
      });
      const additionalContext = await box.text("resume", { env: { THINK_SESSION: session } });
      assert.deepEqual(JSON.parse(stdout), {
        hookSpecificOutput: { hookEventName: "SessionStart", additionalContext },
        systemMessage: `think added the brief (${additionalContext.length} bytes)`,
      });
      assert.match(additionalContext, new RegExp(`Goal: Goal of ${session}`));
    }

    for (const _ of ["first", "second"]) {
      await box.text("setup", "claude", "codex", "--remove", options);
      assert.deepEqual(withoutBackups(filesUnder(box.home)), before);
    }
  },
  { POSIX },
);

scenario(
  "setup --project commits no home path, and --remove leaves the project as it was",
  async (box) => {
    box.write("AGENTS.md", "# Rules\r\nBe kind.");
    await box.sh("git init -q .");
    const tracked = async () =>
      (await box.sh("git ls-files -co --exclude-standard")).stdout.trim().split("\n");
    await box.text("setup", "claude", "codex", "gemini", "--project");
    await box.text("setup", "claude", "codex", "gemini", "--project");
    for (const name of await tracked()) assert.ok(!read(box.path(name)).includes(box.root), name);
    assert.ok(
      exists(box.path(".claude/settings.local.json")) && !exists(join(box.home, ".claude")),
    );
    assert.equal(read(box.path("AGENTS.md")).match(/think setup/g).length, 1);
    assert.ok(!exists(box.path("CLAUDE.md")), "it would switch off AGENTS.md");
    await box.sh("echo Added later. >> AGENTS.md");
    await box.text("setup", "codex", "--project", "--remove");
    assert.ok(
      exists(box.path(".agents/skills/think/SKILL.md")) &&
        read(box.path("AGENTS.md")).includes("think resume"),
    );
    await box.text("setup", "claude", "gemini", "--project", "--remove");
    assert.deepEqual([await tracked(), read(box.path("AGENTS.md")), exists(box.path(".claude"))], [
      ["AGENTS.md"],
      "# Rules\r\nBe kind.\r\nAdded later.\n",
      false,
    ]);
  },
  { POSIX, git: findProgram("git") },
);

scenario(
  "setup leaves alone what it cannot edit safely, and prints the lines to add",
  async (box) => {
    const env = { CLAUDE_CONFIG_DIR: join(box.root, "cc"), CODEX_HOME: join(box.root, "cx") };
    const skill = box.write(join(box.root, "cc/skills/think/SKILL.md"), "my own skill");
    const unsafe = [["{ broken", "= nonsense"], [
      '{"hooks": []}',
      '[sandbox_workspace_write]\nwritable_roots = ["/x"]\n',
    ], [
      "[]",
      '[sandbox_workspace_write] # added by think setup\nwritable_roots = ["/mine"] # added by think setup\n',
    ], ['{"hooks": {}, "hooks": {}}', 'default_permissions = "mine"\n']];
    for (const [json, toml] of unsafe) {
      const files = [
        box.write(join(box.root, "cc/settings.json"), json),
        box.write(join(box.root, "cx/config.toml"), toml),
      ];
      const report = await box.text("setup", "claude", "codex", { env });
      assert.match(
        report,
        /settings\.json was left alone[^]*"SessionStart"[^]*think was left alone: setup did not write it[^]*config\.toml was left alone[^]*writable_roots = /,
      );
      await box.text("setup", "claude", "codex", "--remove", { env });
      assert.deepEqual([...files, skill].map(read), [json, toml, "my own skill"]);
    }
    Deno.removeSync(join(box.root, "cc/settings.json"));
    await box.text("setup", "claude", { env });
    assert.match(
      await box.text("doctor", { env }),
      /Claude Code: incomplete: .*setup did not write it/,
    );
    await box.refuses(["setup", "claud"], 2, /did you mean claude/);
  },
);

scenario("setup replaces the hook of a binary that has moved", async (box) => {
  const old = { hooks: [{ type: "command", command: "'/old place/think' hook", timeout: 10 }] };
  const path = box.write(
    join(box.home, ".codex/hooks.json"),
    "\ufeff" + JSON.stringify({ hooks: { SessionStart: [old] } }),
  );
  await box.text("setup", "codex");
  assert.equal(JSON.parse(read(path).replace("\ufeff", "")).hooks.SessionStart.length, 1);
  assert.doesNotMatch(read(path), /old place/);
});

Deno.test("adding to settings and removing again keeps their data and comments", async () => {
  const gap = fc.constantFrom("", " ", "\n  ", "\r\n\t", " /* note */ ", " // note\n");
  const shapes = [
    "{_}",
    '{_"a":_1_}',
    '{_"a":_1_,_}',
    '{"p":_{_}_}',
    '{"p":{_"q":_[_]_},_"z":2}',
    '{"p":{"q":[_"x"_,_"y"_]}}',
    '{"p":{"q":[_"x"_,_]_,_}}',
  ];
  await check(
    fc.property(
      fc.constantFrom(...shapes),
      fc.array(gap, { minLength: 8, maxLength: 8 }),
      (shape, gaps) => {
        const text = shape.replaceAll("_", () => gaps.pop());
        const dataOf = (source) => {
          const errors = [];
          const data = parse(source, errors, { allowTrailingComma: true });
          assert.deepEqual(
            [errors, source.split("note").length],
            [[], text.split("note").length],
            source,
          );
          return data;
        };
        const path = ["p", "q"];
        const old = dataOf(text).p?.q ?? [];
        const added = appendItem(appendItem(text, path, { k: 1 }), path, "two");
        assert.deepEqual(dataOf(added).p.q, [...old, { k: 1 }, "two"]);
        const removed = pruneEmpty(
          removeItem(removeItem(added, path, old.length), path, old.length),
          path,
          existingDepth(text, path),
        );
        assert.deepEqual(dataOf(removed), dataOf(text));
      },
    ),
    2000,
  );
});

scenario("the hook offers one line to a session with no chain, for seven days", async (box) => {
  const { chain } = await box.quick("new", `A "long" goal\n${"延".repeat(200)}`, {
    env: { THINK_SESSION: "other" },
  });
  await box.quick("add", "a private step", "--chain", chain);
  const input = payload(box, "new session", { source: "startup" });
  const line = (await box.json("hook", { input })).hookSpecificOutput.additionalContext;
  assert.match(
    line,
    new RegExp(`^[^\\n]*"A 'long' goal {2}延{40,61}…"[^\\n]*think use ${chain}[^\\n]*$`),
  );
  assert.match(
    await box.text("hook", { input, env: { THINK_SESSION: "other" } }),
    /a private step/,
  );
  box.now = () => new Date(Date.now() + 7.01 * 86400_000);
  assert.equal(await box.text("hook", { input, inProcess: true }), "");
  await box.json("add", "the end", "--done", "--chain", chain);
  assert.equal(await box.text("hook", { input }), "");
  assert.match(await box.text("hook", { input: payload(box, "other") }), /concluded/);
});

scenario("the hook prints nothing and exits 0 for anything else", async (box) => {
  await box.quick("new", "goal", { env: { THINK_SESSION: "s" } });
  const silent = { code: 0, stdout: "", stderr: "" };
  const others = [
    { agent_id: "sub" },
    { hook_event_name: "sessionStart", cursor_version: "2" },
    { hook_event_name: "Stop" },
    { cwd: 7 },
  ];
  for (
    const input of [
      "",
      "{",
      "null",
      new Uint8Array([0xff, 0, 0xc3]),
      ...others.map((more) => payload(box, "s", more)),
    ]
  ) {
    assert.deepEqual(await box.run(["hook"], { input }), silent, String(input));
  }
  assert.deepEqual(await box.run(["hook"], { stdin: "piped" }), silent);
  assert.equal((await box.run(["hook", "--nonsense"])).code, 0);
  assert.notEqual(await box.text("hook", { input: "\ufeff" + payload(box, "s") + "\r\n" }), "");
  Deno.writeTextFileSync(await box.logPath({ env: { THINK_SESSION: "s" } }), "garbage");
  assert.deepEqual(await box.run(["hook"], { input: payload(box, "s") }), silent);
});

scenario(
  "doctor says which chain is current and why, and gives a fix for each finding",
  async (box) => {
    assert.match(await box.text("doctor"), /no current chain.*\n +fix: `think new/);
    assert.deepEqual(filesUnder(box.root), {});
    const env = { CODEX_THREAD_ID: "t" };
    const { chain } = await box.quick("new", "goal", { env });
    Deno.mkdirSync(join(box.home, ".cursor"));
    assert.match(
      await box.text("doctor", { env }),
      new RegExp(
        `current chain is ${chain}.*CODEX_THREAD_ID[^]*Cursor: not set up.*\n +fix: \`think setup cursor\``,
      ),
    );
    Deno.writeTextFileSync(await box.logPath({ env }), "garbage\n", { append: true });
    const damaged = await box.run(["doctor"]);
    assert.equal(damaged.code, 1);
    assert.match(damaged.stdout, /problem .*damaged line 2 of .*\n +fix: /);
    assert.match(
      (await box.run(["doctor"], { env: { XDG_STATE_HOME: box.write("file", "") } })).stdout,
      /problem +cannot write.*\n.*think setup.*think init/,
    );
  },
);
