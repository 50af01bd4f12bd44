import assert from "node:assert/strict";
import { filesUnder, fixture, jsonLines, range, scenario } from "../support/sandbox.ts";
import { SECRETS } from "../support/secrets.ts";

const holders = (box, text) =>
  Object.entries(filesUnder(box.root)).filter(([, content]) => content.includes(text)).map((
    [name],
  ) => name);

scenario("every way in from the CLI masks, with a warning", async (box) => {
  const key = SECRETS.anthropic;
  const short = SECRETS.aws;
  const commands = [
    ["new", key],
    ["add", key],
    ["add", "x", "--branch-from", "1", "--branch-id", short],
    ["fractal", "add", key, "--id", short],
    ["fractal", "breakdown", "x", "--into", key],
    ["fractal", "done", "t2", key],
  ];
  for (const command of commands) {
    assert.match((await box.json(...command)).warning, /masked a credential/, command[0]);
  }
  assert.deepEqual([...holders(box, key), ...holders(box, short)], []);
});

scenario(
  "search needs every word, in any case and script, and says what was revised",
  async (box) => {
    const { chain } = await box.quick("new", "Why is the Straße slow?");
    await box.quick(
      "add",
      `${"Preamble. ".repeat(100)}The ПУЛ connection pool shrank. ${"Afterword. ".repeat(100)}`,
    );
    await box.quick("add", "连接池没有变小 ΟΔΟΣ", "--revises", 1);
    await box.quick("fractal", "add", "Check the pool");
    await box.quick("fractal", "done", "t1", "It was İstanbul");
    const places = async (...words) =>
      (await box.json("search", ...words, "--json")).map(({ step, thought }) =>
        step ?? thought ?? "goal"
      );
    const expected = {
      "STRASSE": ["goal"],
      "pool": [1, "t1"],
      "пул POOL": [1],
      "连接池": [2],
      "οδοσ": [2],
      "istanbul check": ["t1"],
      "pool absent": [],
      ".*": [],
    };
    for (const [words, found] of Object.entries(expected)) {
      assert.deepEqual(
        await places(words),
        found,
        words,
      );
    }
    assert.match(
      await box.text("search", "shrank"),
      new RegExp(
        `^${chain} #1 \\[revised by #2; [\\d-]{10}\\]: ….{20,60}pool shrank.{100,200}…\n$`,
      ),
    );
    assert.deepEqual(await box.json("search", "pool", "--json", { cwd: box.home }), []);
    assert.equal(
      (await box.json("search", "pool", "--all", "--json", { cwd: box.home })).length,
      2,
    );
    for (const n of range(40)) await box.quick("add", `many ${n}`);
    const { stdout, stderr } = await box.run(["search", "many"]);
    assert.deepEqual([
      stdout.split("\n").length - 1,
      /30 of 40 hits/.test(stderr),
      /#42 .*: many 40/.test(stdout),
    ], [30, true, true]);
  },
);

scenario("after redact the text is in no file, and numbers and links stay", async (box) => {
  const secret = "The vault phrase is tangerine-walrus.";
  await box.quick("import", "-", { input: JSON.stringify({ thought: `${secret} More follows.` }) });
  await box.text("use", (await box.quick("list", "--json"))[0].chain);
  const path = await box.logPath();
  await box.quick("add", "rests on it", "--because", 1);
  await box.quick("fractal", "add", "Open the vault");
  await box.quick("fractal", "done", "t1", `${secret} More follows.`);
  Deno.writeTextFileSync(
    path,
    `{"type":"step","step":3,"at":"damaged","text":"${secret}\n{"text":"${secret}`,
    { append: true },
  );
  await box.quick("add", "after the tear");
  await box.text("fractal", "analyze");
  assert.equal(holders(box, "walrus").length, 2);
  assert.equal((await box.json("redact", 1)).redacted, 1);
  assert.deepEqual(holders(box, "walrus"), []);
  const { goal, steps, tree } = await box.json("show", "--json");
  assert.deepEqual([goal, tree[0].outcome, tree[0].thought], [
    "[redacted]",
    "[redacted]",
    "Open the vault",
  ]);
  assert.deepEqual(steps.map(({ step, text, because }) => [step, text, because]), [
    [1, "[redacted]", undefined],
    [2, "rests on it", [1]],
    [4, "after the tear", undefined],
  ]);
  await box.quick("add", "It says: after the tear, nothing.");
  assert.match((await box.json("redact", 4)).warning, /also in 5/);
  await box.refuses(["redact", "99"], 1, /ends at step 5/);
  await box.refuses(["redact", "nope"], 1, /not a step number/);
});

scenario(
  "redact reaches a thought's old outcomes, its goal, and the file that it was converted from",
  async (box) => {
    const env = {
      THINK_FILE: box.write("tree.json", Deno.readFileSync(fixture("import/tree.json"))),
    };
    await box.json("redact", "dns", { env });
    for (
      const args of [["done", "db", "first outcome"], ["reopen", "db"], [
        "done",
        "db",
        "second outcome",
      ]]
    ) await box.json("fractal", ...args, { env });
    await box.json("redact", "db", { env });
    await box.json("redact", "goal", { env });
    assert.deepEqual(
      ["Lower the DNS", "Copy the database", " outcome", "Move the shop"].flatMap((text) =>
        holders(box, text)
      ),
      [],
    );
    assert.equal(holders(box, "Replicate first").length, 2);
  },
);

scenario(
  "rm deletes named or old chains with all beside them, and nothing on a refusal",
  async (box) => {
    box.now = () => new Date(Date.now() - 31 * 86400_000);
    const old = await box.quick("new", "old words");
    Deno.writeTextFileSync(await box.logPath(), '{"text":"old words', { append: true });
    await box.quick("add", "saves the torn tail");
    const recent = await box.json("new", "recent words");
    await box.refuses(["rm", recent.chain, "zzzzzz"], 1, /no chain "zzzzzz"/);
    await box.refuses(["rm"], 2, /ids or --older-than/);
    await box.refuses(["rm", "--older-than", "30"], 2, /30d/);
    assert.deepEqual(await box.json("rm", "--older-than", "30d", "--dry-run"), {
      chain: old.chain,
      dryRun: true,
    });
    assert.equal(holders(box, "old words").length, 2);
    assert.deepEqual(jsonLines(await box.text("rm", "--older-than", "30d")), [{
      chain: old.chain,
      removed: true,
    }]);
    assert.deepEqual(holders(box, "old words"), []);
    await box.json("rm", recent.chain);
    await box.refuses(["add", "x"], 1, /was removed[^]*think new/);
  },
);

scenario(
  "redact erases a damaged line's text, and nothing that only resembles its target",
  async (box) => {
    await box.quick("new", "checkout is slow");
    for (
      const text of ["checkout is slow for jane", "hunter2 on a damaged line", "fine"]
    ) await box.quick("add", text);
    await box.quick("fractal", "breakdown", "plan", "--into", "a", "--into", "b", "--into", "c");
    for (
      const [id, outcome] of [["t1.1", "all the tests pass"], ["t1.2", "all the tests pass"], [
        "t1.3",
        "hunter3",
      ]]
    ) await box.quick("fractal", "done", id, outcome);
    const path = await box.logPath();
    box.write(
      path,
      Deno.readTextFileSync(path).replace(/(hunter\d.*)\}/g, "$1") +
        "checkout is slow for jane, split off\n",
    );
    for (const target of [1, 2, "t1.3"]) await box.json("redact", target);
    assert.match((await box.json("redact", "t1.1")).warning, /also in t1\.2/);
    assert.deepEqual(["jane", "hunter"].flatMap((text) => holders(box, text)), []);
    const { goal, steps, tree } = await box.json("show", "--json");
    assert.deepEqual([goal, steps.at(-1).text, tree[0].subThoughts[1].outcome], [
      "checkout is slow",
      "fine",
      "all the tests pass",
    ]);
  },
);
