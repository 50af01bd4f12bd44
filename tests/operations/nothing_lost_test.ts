/** Under default settings, nothing is overwritten, erased or masked that should stay, and nothing stays that should go. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { filesUnder, POSIX, Sandbox, scenario } from "../support/sandbox.ts";
import { asLines, claudeRecords, hookSays } from "../support/transcripts.ts";

const read = (path) => Deno.readTextFileSync(path);

scenario("export replaces only what it wrote, and keeps the file's mode", async (box) => {
  await box.quick("new", "goal");
  const readme = box.write("README.md", "# Mine\n");
  Deno.chmodSync(readme, 0o644);
  await box.refuses(["export", "-o", "README.md"], 1, /README\.md exists[^]*--force/);
  await box.json("export", "-o", "README.md", "--force");
  assert.equal(Deno.statSync(readme).mode & 0o777, 0o644);
  for (const name of ["a.md", "a.html", "a.mmd", "a.json"]) {
    await box.json("export", "-o", name);
    await box.quick("add", `before ${name} again`);
    await box.json("export", "-o", name);
    assert.match(read(box.path(name)), /again/);
  }
  box.write("a.md", read(box.path("a.md")) + "A reviewer's remark.\n");
  await box.refuses(["export", "-o", "a.md"], 1, /--force/);
}, { POSIX });

scenario(
  "export does not drop a teammate's unmerged step, and a merged text names our numbers",
  async (box) => {
    using mate = new Sandbox();
    await box.quick("new", "goal");
    await box.quick("add", "Shared.");
    const { file, chain } = await box.json("export", "-o", "notes.json");
    await mate.json("import", "--merge", file);
    await mate.json("add", "Theirs.", "--chain", chain);
    await mate.json("add", "As step 2 and #1 say, unlike `step 2` of PR #2.", "--chain", chain);
    await mate.json("export", "-o", file, "--chain", chain);
    await box.quick("add", "Ours.");
    await box.refuses(["export", "-o", file], 1, /import --merge/);
    await box.json("import", "--merge", file);
    await box.json("export", "-o", file);
    await mate.json("import", "--merge", file);
    const textOf = async (side, step) =>
      (await side.json("show", step, "--json", "--chain", chain)).steps[0].text;
    assert.equal(await textOf(box, 4), "As step 3 and #1 say, unlike `step 2` of PR #2.");
    assert.equal(await textOf(mate, 3), "As step 2 and #1 say, unlike `step 2` of PR #2.");
    assert.match(await box.text("export", "--format", "html"), /<a href="#step-3">step 3<\/a>/);
  },
);

scenario(
  "redact takes only the quotation from an outcome or a goal, and that travels",
  async (box) => {
    using mate = new Sandbox();
    const secret = "The vault phrase is tangerine-walrus.";
    await box.quick("new", `Rotate it. ${secret} Be quick.`);
    await box.quick("add", secret);
    await box.quick("fractal", "add", "Open the vault");
    await box.quick("fractal", "done", "t1", `Opened. ${secret} Nothing was inside.`);
    const share = async () =>
      mate.json("import", "--merge", (await box.json("export", "-o", "n.json", "--force")).file);
    const { chain } = await share();
    await box.json("redact", 1);
    assert.equal((await share()).events, 0);
    for (const side of [box, mate]) {
      const { goal, tree } = await side.json("show", "--json", "--chain", chain);
      assert.deepEqual([goal, tree[0].outcome], [
        "Rotate it. [redacted] Be quick.",
        "Opened. [redacted] Nothing was inside.",
      ]);
    }
  },
);

scenario("redacting a goal leaves the rest of the step that it was taken from", async (box) => {
  const { chain } = await box.quick("import", "-", {
    input: JSON.stringify({ thought: "Ask  the walrus. Then lunch." }),
  });
  await box.json("redact", "goal", "--chain", chain);
  assert.equal(
    (await box.json("show", "--json", "--chain", chain)).steps[0].text,
    "[redacted] Then lunch.",
  );
});

scenario(
  "redact reaches a diverged copy, and the name of the branch that the step opened",
  async (box) => {
    using mate = new Sandbox();
    const { chain } = await box.quick("new", "goal");
    await box.quick("add", "One.");
    await box.quick("add", "The walrus phrase.", "--branch-from", 1, "--branch-id", "walrus");
    await mate.json("import", "--merge", "-", {
      input: await box.text("export", "--format", "json"),
    });
    await mate.quick("add", "Theirs.", "--chain", chain);
    await box.quick("add", "Ours.", "--branch-id", "walrus");
    const copy = await box.json("import", "-", {
      input: await mate.text("export", "--format", "json", "--chain", chain),
    });
    assert.deepEqual(await box.json("redact", 2), {
      chain,
      redacted: 2,
      copies: [copy.chain],
      branch: "b1",
    });
    assert.doesNotMatch(JSON.stringify(filesUnder(box.root)), /walrus/);
  },
);

scenario(
  "any ISO time and any line end is read, and an import that can read nothing fails",
  async (box) => {
    await box.quick("new", "goal");
    await box.quick("add", "One.");
    const [path, exported] = [await box.logPath(), await box.text("export", "--format", "json")];
    const [log, shown] = [read(path), await box.text("show")];
    const respellings = [
      (text) => text.replaceAll('Z"', '+00:00"'),
      (text) => text.replaceAll('Z"', '000+00"'),
      (text) => text.replaceAll("\n", "\r"),
    ];
    for (const respell of respellings) {
      using other = new Sandbox();
      for (const text of [exported, log]) {
        assert.equal((await other.json("import", "-", { input: respell(text) })).steps, 1);
      }
      box.write(path, respell(log));
      assert.deepEqual(await box.run(["show"]), { code: 0, stdout: shown, stderr: "" });
      assert.equal((await box.json("add", "Two.")).step, 2);
      assert.equal((await box.json("redact", 1)).redacted, 1);
      assert.match(await box.text("show"), /#2 Two/);
    }
    await box.refuses(
      ["import", box.write("bad.json", exported.replace(/"at":"[^"]*"/g, '"at":"noon"'))],
      1,
      /nothing in .* could be read/,
    );
  },
);

scenario("junk lines in a log are no steps", async (box) => {
  await box.quick("new", "goal");
  await box.quick("add", "One.");
  Deno.writeTextFileSync(await box.logPath(), '<<<<<<< HEAD\nnote to self\n{"a":1}\n', {
    append: true,
  });
  assert.equal((await box.json("add", "Two.")).step, 2);
  Deno.writeTextFileSync(await box.logPath(), "%%%%\n", { append: true });
  assert.equal((await box.json("list", "--json"))[0].steps, 2);
});

scenario(
  "setup leaves the user's own hooks alone, and keeps a timeout that was edited",
  async (box) => {
    const entry = (command, more) => ({
      hooks: [{ type: "command", command, timeout: 10 }],
      ...more,
    });
    const own = [
      entry("date >> ~/log; /usr/bin/think hook"),
      entry("nice /usr/bin/think hook"),
      entry("think hook", { matcher: "compact" }),
    ];
    const path = box.write(
      join(box.home, ".claude/settings.json"),
      JSON.stringify({ hooks: { SessionStart: own } }),
    );
    const entries = () => JSON.parse(read(path)).hooks.SessionStart;
    await box.text("setup", "claude");
    const settings = JSON.parse(read(path));
    settings.hooks.SessionStart[3].hooks[0].timeout = 30;
    box.write(path, JSON.stringify(settings));
    await box.text("setup", "claude");
    assert.deepEqual([
      entries().slice(0, 3),
      entries().slice(3).map(({ hooks }) => hooks[0].timeout),
    ], [own, [30]]);
    await box.text("setup", "claude", "--remove");
    assert.deepEqual(JSON.parse(read(path)).hooks, { SessionStart: own });
  },
);

scenario("Gemini CLI's hook keeps nothing of a command that is not think's", async (box) => {
  const before = (command) =>
    hookSays(box, { hook_event_name: "BeforeTool", tool_input: { command } });
  await before("psql secret_db && echo 'think add x'");
  assert.deepEqual(filesUnder(box.home), {});
  await before("psql secret_db && think new 'Goal'");
  assert.equal(JSON.parse(Object.values(filesUnder(box.home))[0]).words.length, 2);
  await box.json("new", "Goal", { env: { GEMINI_CLI: "1" } });
  assert.match(await hookSays(box), /Goal: Goal/);
});

scenario("transcripts in a folder are each imported into their own project", async (box) => {
  const other = join(box.root, "other");
  box.write(join(other, ".git/HEAD"), "");
  for (const [name, cwd] of [["here", box.path("src")], ["there", other]]) {
    box.write(
      `../all/${name}.jsonl`,
      asLines(claudeRecords(cwd).tool("mcp__s__sequentialthinking", { thought: name })),
    );
  }
  await box.text("import", "../all");
  for (const [cwd, goal] of [[box.project, "here"], [other, "there"]]) {
    assert.deepEqual((await box.json("list", "--json", { cwd })).map(({ goal }) => goal), [goal]);
  }
});
