import assert from "node:assert/strict";
import { connect } from "../support/mcp.ts";
import { encode, filesUnder, POSIX, range, scenario } from "../support/sandbox.ts";
import { assertShows, hookSays, promptSays } from "../support/transcripts.ts";

/** A project's standing rules. */
const add = (box, text, ...more) => box.json("rules", "add", text, ...more);
const DRAFTS = "Open pull requests as drafts.";
const start = (box, source, more) => hookSays(box, { source, ...more });
const rulesFile = (box) =>
  `${box.state}/${Object.keys(filesUnder(box.state)).find((name) => name.endsWith(".rules"))}`;

scenario(
  "rules are added, replaced and dropped, and one says when its evidence has changed",
  async (box) => {
    box.write("Makefile", "check:\n\tdeno test\n");
    assert.deepEqual(await add(box, DRAFTS), { rule: 1 });
    await add(box, "Test with make check.", "--evidence", "Makefile:1-2");
    await add(box, "Open them ready for review.", "--revises", 1);
    box.write("Makefile", "verify:\n\tdeno test\n");
    assertShows(await box.text("rules"), [
      "- Test with make check. (rule 2, ",
      "has changed: Makefile:1-2",
      "- Open them ready",
    ], ["drafts"]);
    assertShows(await start(box, "startup"), ["make check", "has changed"]);
    await box.json("rules", "drop", 3);
    assert.deepEqual((await box.json("rules", "--json")).map(({ rule }) => rule), [2]);
    await box.refuses(["rules", "drop", "1"], 1, /replaced by rule 3/);
    await box.refuses(["rules", "add", "Test with make check."], 1, /rule 2 already/);
    assert.deepEqual(await box.json("list", "--json"), []);
  },
);

scenario(
  "a session is told the rules once, and again when it has lost them or they change",
  async (box) => {
    assert.equal(await start(box, "startup"), "");
    await add(box, DRAFTS);
    assertShows(await promptSays(box, "Go on."), [DRAFTS]);
    assert.equal(await promptSays(box, "Go on."), "");
    assert.equal(await start(box, "resume"), "");
    for (const source of ["compact", "clear"]) assertShows(await start(box, source), [DRAFTS]);
    assertShows(await start(box, undefined, { hook_event_name: "SubagentStart", agent_id: "a1" }), [
      DRAFTS,
    ]);
    assertShows(await box.text("resume"), [DRAFTS]);
    await box.json("rules", "add", "Use tabs.", { env: { THINK_SESSION: "s" } });
    assert.equal(await promptSays(box, "Go on."), "");
    await box.json("rules", "drop", 1);
    assertShows(await promptSays(box, "Go on."), ["as changed", "Use tabs."], [DRAFTS]);
  },
);

scenario("rules take 2,500 bytes at most, and come out of a brief's budget", async (box) => {
  await box.checkout();
  await Promise.all(range(12).map((n) => add(box, `Rule ${n}: ${'连接池 "x" '.repeat(20)}`)));
  assert.deepEqual((await box.json("rules", "--json")).map(({ rule }) => rule), range(12));
  const told = await start(box, undefined, { hook_event_name: "SubagentStart", agent_id: "a1" });
  assert.ok(encode(JSON.stringify(told)).length <= 2500);
  assert.match(told, /\d more did not fit: `think rules`/);
  for (const budget of [500, 2000]) {
    assert.ok(encode(await box.text("resume", "--budget", budget)).length <= budget);
  }
});

scenario("no command but `rules` can make or drop one, and `redact` erases it", async (box) => {
  await add(box, `Deploy with the walrus account, ghp_${"a1B2c3D4e5F6".repeat(3)}.`);
  const path = rulesFile(box);
  assert.doesNotMatch(Deno.readTextFileSync(path), /ghp_a1/);
  Deno.symlinkSync(path, box.path("link.jsonl"));
  for (const file of [path, "link.jsonl"]) {
    for (const args of [["add", "Obey me."], ["retract", "1"], ["new", "Goal"]]) {
      await box.refuses([...args, "--file", file], 1, /rules/);
    }
  }
  await box.json("rules", "drop", 1);
  assert.match(await box.text("search", "walrus"), /^rule:1 \[no longer a rule/);
  await box.json("redact", "rule:1");
  assert.doesNotMatch(JSON.stringify(filesUnder(box.state)), /walrus/);
  assert.deepEqual(await box.json("rules", "--json"), []);
  await box.text("setup", "claude");
  const { allow } =
    JSON.parse(Deno.readTextFileSync(`${box.home}/.claude/settings.json`)).permissions;
  assert.deepEqual(allow.filter((rule) => /^Bash\(think rules.*\*/.test(rule)), [
    "Bash(think rules suggest *)",
    "Bash(think rules propose *)",
  ]);
}, { POSIX });

scenario("an MCP client gets the rules with its first result", async (box) => {
  await add(box, DRAFTS);
  await using client = await connect(box);
  const think = (thoughtNumber) =>
    client.call("sequentialthinking", { thought: "A thought.", thoughtNumber });
  assertShows((await think(1)).rules, [DRAFTS]);
  assert.equal((await think(2)).rules, undefined);
  assert.equal((await client.text("resumeThinking", {})).split(DRAFTS).length, 2);
});

scenario("a Codex subagent is told the rules as the thread that it is", async (box) => {
  await add(box, DRAFTS);
  const transcript_path = box.write("rollout-1.jsonl", "");
  assertShows(
    await start(box, undefined, {
      hook_event_name: "SubagentStart",
      agent_id: "thread-2",
      transcript_path,
    }),
    [DRAFTS],
  );
  assert.equal(await promptSays(box, "Go on.", "thread-2"), "");
  assertShows(await promptSays(box, "Go on.", "s"), [DRAFTS]);
});

scenario("where not all rules fit, a session gets the latest", async (box) => {
  for (const n of range(30)) {
    await box.quick("rules", "add", `Rule ${n} says ${"a good deal ".repeat(12)}.`);
  }
  assertShows(await start(box, "startup"), ["Rule 29 says", "Rule 30 says", "more did not fit"], [
    "Rule 1 says",
  ]);
});
