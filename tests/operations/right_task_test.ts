/** A write goes to the task that it is meant for, and those whom it affects are told. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { asSubagent } from "../../lib/session/think_calls.ts";
import { POSIX, scenario } from "../support/sandbox.ts";
import {
  asLines,
  assertShows,
  claudeRecords,
  hookSays,
  promptSays,
} from "../support/transcripts.ts";

const as = (name, more) => ({ env: { THINK_SESSION: name }, ...more });

Deno.test("a subagent's calls are marked, and text that only looks like a call is not", () => {
  const marked = {
    "think add 'a; think add b' --kind next": "think add --agent X 'a; think add b' --kind next",
    "cd a && A=1 think fractal next --claim | cat":
      "cd a && A=1 think fractal next --agent X --claim | cat",
    "think add <<'EOF'\nthink new it's\nEOF\nthink show":
      "think add --agent X <<'EOF'\nthink new it's\nEOF\nthink show --agent X",
    "think --chain abc add x": "think --chain abc add --agent X x",
  };
  for (const [line, expected] of Object.entries(marked)) {
    assert.equal(asSubagent(line, "X"), expected);
  }
  for (
    const line of ["echo think add x", "think export --help", "think --version", "rethink add"]
  ) assert.equal(asSubagent(line, "X"), line);
});

scenario("a subagent has its own current chain and its own claims", async (box) => {
  const env = { CLAUDE_CODE_SESSION_ID: "s" };
  async function subagent(agent_id, command) {
    const input = JSON.stringify({
      hook_event_name: "PreToolUse",
      session_id: "s",
      cwd: box.project,
      agent_id,
      tool_input: { command, timeout: 5 },
    });
    const { updatedInput } = (await box.json("hook", { input })).hookSpecificOutput;
    assert.equal(updatedInput.timeout, 5);
    return JSON.parse((await box.sh(updatedInput.command, { env })).stdout);
  }
  const { chain } = await box.json("fractal", "breakdown", "Plan", "--into", "a", "--into", "b", {
    env,
  });
  const parts = [
    await subagent("one", "think fractal next --claim --json"),
    await subagent("two", "think fractal next --claim --json"),
  ];
  assert.deepEqual(parts.map(({ id }) => id), ["t1.1", "t1.2"]);
  const own = await subagent("one", "think new Side");
  assert.deepEqual([
    own.warning,
    (await subagent("one", "think add x")).chain,
    (await box.json("add", "y", { env })).chain,
  ], [undefined, own.chain, chain]);
  assert.match(await hookSays(box, { agent_id: "one" }), /Goal: Side/);
  assert.equal(await hookSays(box, { agent_id: "two" }), "");
}, { POSIX });

scenario("a write from an unrelated repository is refused once", async (box) => {
  const folder = (file) => join(box.write(join(box.root, file), ""), "..").replace(/.\.git$/, "");
  const { chain } = await box.json("new", "goal", as("s"));
  for (const cwd of [folder("scratch/a"), folder("project/vendor/lib/.git/HEAD")]) {
    await box.json("add", "fine", as("s", { cwd }));
  }
  const cwd = folder("other/.git/HEAD");
  const { code, stderr } = await box.run(["add", "stray"], as("s", { cwd }));
  assert.equal(code, 1);
  assert.match(stderr, new RegExp(`another repository[^]*--chain ${chain}.*think new`));
  assert.equal((await box.json("add", "meant", as("s", { cwd }))).step, 3);
});

scenario(
  "a chain that has lain idle takes a write only once its brief was shown, or by name",
  async (box) => {
    for (
      const wayIn of [() => box.text("resume", as("s")), () => hookSays(box, { source: "resume" })]
    ) {
      box.now = () => new Date(Date.now() - 3 * 86400_000);
      await box.quick("new", "Old task", as("s"));
      for (const args of [["add", "x"], ["add", "x"], ["fractal", "add", "x"]]) {
        await box.refuses(args, 1, /"Old task", has been idle for 3 days[^]*think resume/, as("s"));
      }
      await wayIn();
      assert.equal((await box.json("add", "x", as("s"))).warning, undefined);
    }
  },
);

scenario(
  "a session that takes a chain over is not told of the first session's earlier task",
  async (box) => {
    const [early, late] = ["2026-03-04T09:00:00Z", "2026-03-04T14:00:00Z"].map((time) =>
      claudeRecords(box.project, time)
    );
    const transcript_path = box.write(
      "../s.jsonl",
      asLines(
        early.user("Never mention the layoffs memo."),
        early.run("make memo", "error: no", 2),
        late.user("Find out why checkout is slow."),
        late.user("yes"),
        late.reply("Looking."),
      ),
    );
    box.now = () => new Date("2026-03-04T14:01:00Z");
    const { chain } = await box.quick("new", "Checkout", as("s"));
    await hookSays(box, { transcript_path });
    assertShows(await box.text("use", chain, as("later")), ["why checkout is slow"], ["memo"]);
  },
);

scenario("a retraction flags what rested on the step, and others are told once", async (box) => {
  const { chain } = await box.quick("new", "goal", as("a"));
  await box.quick("add", "Constraint: stay on Node 20.", as("a"));
  await box.quick("add", "Decision: no new syntax.", "--because", 1, as("a"));
  assert.deepEqual((await box.json("retract", 1, "--chain", chain, as("b"))).review, [2]);
  assert.match(
    (await box.json("add", "On.", as("a"))).notice,
    /retracted the constraint #1: "Constraint: stay/,
  );
  assert.equal((await box.json("add", "And on.", as("a"))).notice, undefined);
  assert.match(
    await box.text("resume", as("a")),
    /second look\n#2 \(rests on #1, which was retracted/,
  );
  await box.quick("add", "It holds anyway.", "--confirms", 2, as("a"));
  assert.doesNotMatch(await box.text("resume", as("a")), /second look/);
});

scenario("another's claim ends only by force or by expiry, and its holder is told", async (box) => {
  const { chain } = await box.quick(
    "fractal",
    "breakdown",
    "Plan",
    "--into",
    "a",
    "--into",
    "b",
    as("a"),
  );
  const other = ["--chain", chain];
  await box.quick("fractal", "next", "--claim", "--json", as("a"));
  for (const verb of ["done", "release"]) {
    await box.refuses(["fractal", verb, "t1.1", ...other], 1, /held by[^]*--force/, as("b"));
  }
  await box.json("fractal", "done", "t1.1", "--force", ...other, as("b"));
  assert.match(
    (await box.json("fractal", "next", "--claim", "--json", as("a"))).notice,
    /completed t1\.1, which you held/,
  );
  box.now = () => new Date(Date.now() + 3600_000);
  assert.equal(
    (await box.quick("fractal", "next", "--claim", "--json", ...other, as("b"))).id,
    "t1.2",
  );
  assert.match(await promptSays(box, "Go on.", "a"), /Your claim on t1\.2 expired/);
});

scenario("a step on a ruled-out branch is marked wherever it is shown", async (box) => {
  await box.checkout();
  assert.match(await box.text("search", "heap", "sizing"), /#4 \[hypothesis; ruled out by #5/);
  const found = [
    (await box.json("show", 4, "--json")).steps[0],
    (await box.json("search", "heap", "sizing", "--json"))[0],
  ];
  for (const { status, ruledOutBy } of found) {
    assert.deepEqual([status, ruledOutBy], ["ruled out", 5]);
  }
});

scenario(
  "a part with a parent needs a chain, and the hook answers for a folder that is gone",
  async (box) => {
    await box.refuses(["fractal", "add", "x", "--parent", "t1"], 1, /no current chain/);
    await box.quick("new", "goal", as("s"));
    for (const cwd of [box.path("gone/deep"), join(box.root, "gone")]) {
      assert.match(
        await hookSays(box, { cwd }),
        /Goal: goal/,
      );
    }
  },
);
