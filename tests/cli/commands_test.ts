import assert from "node:assert/strict";
import { join } from "node:path";
import { filesUnder, POSIX, range, sample, scenario } from "../support/sandbox.ts";
import { tokens } from "../support/tokens.ts";

const states = (shown) => shown.steps.map(({ state }) => state);

scenario("a chain is recorded and replayed with its revision and branch", async (box) => {
  const { chain } = await box.json("new", "why did metric X drop in March", "--total", 5);
  const first = await box.text("add", "candidate causes are A/B/C");
  assert.equal(first, `{"chain":"${chain}","step":1,"total":5}\n`);
  assert.ok(tokens(first) <= 20);
  await box.json("add", "B matches the timeline");
  await box.json("add", "supply did not change");
  await box.json("add", "step 2's assumption fails", "--revises", 2);
  assert.deepEqual(
    await box.json(
      "add",
      "viewed from the demand side",
      "--branch-from",
      3,
      "--branch-id",
      "demand",
    ),
    { chain, step: 5, total: 5, branch: "demand" },
  );
  assert.deepEqual(await box.json("add", "conclusion: demand fell", "--done"), {
    chain,
    step: 6,
    total: 6,
    done: true,
  });
  const text = await box.text("show");
  assert.match(text, /^#2 \[revised by #4\] B matches the timeline$/m);
  assert.match(text, /^#5 \[branch demand from #3\] viewed/m);
  const shown = await box.json("show", "--json");
  assert.deepEqual(Object.keys(shown), [
    "chain",
    "goal",
    "status",
    "total",
    "createdAt",
    "steps",
    "tree",
  ]);
  assert.deepEqual(states(shown), ["live", "revised", "live", "live", "live", "live"]);
  assert.equal(shown.status, "done");
  assert.match((await box.json("add", "one more")).warning, /reopens/);
});

scenario("text is stored as given", async (box) => {
  await box.json("new", { input: "\ufeff  a goal\r\nin two lines\r\n" });
  const texts = [
    "`id` and $(id) and $HOME",
    "- a bullet",
    "--force is ignored",
    "007",
    "-5",
    "连接池耗尽",
    "👩‍👩‍👧 ok",
    "a\tb\n\n  c",
  ];
  for (const text of texts) await box.json("add", text);
  await box.json("add", "--", "--done");
  await box.json("add", "-", { input: "from stdin\n" });
  await box.json("add", { input: new Uint8Array([0xff, 0xfe, 0xe9, 0, 0x2d, 0x4e, 13, 0, 10, 0]) });
  await box.json("add", { input: new Uint8Array([0xfe, 0xff, 0, 0xe9]) });
  await box.json("add", "odd branch", "--branch-from=1", "--branch-id", "__proto__");
  const shown = await box.json("show", "--json");
  assert.equal(shown.goal, "a goal\nin two lines");
  assert.deepEqual(shown.steps.map(({ text }) => text), [
    ...texts,
    "--done",
    "from stdin",
    "é中",
    "é",
    "odd branch",
  ]);
  assert.equal(shown.steps.at(-1).branch, "__proto__");
});

scenario("bad input gets a cause and a hint, and changes nothing", async (box) => {
  await box.refuses(["add", "x"], 1, /no current chain[^]*think new[^]*think use/);
  await box.refuses(["show"], 1, /no chain yet/);
  await box.quick("new", "goal");
  await box.quick("add", "one");
  await box.quick("add", "two", "--branch-from", 1, "--branch-id", "b");
  box.write("other.json", '{"password": "hunter2"}');
  const cases = [
    [["add", "x", "--revises", "9"], 1, /cannot revise step 9: the chain ends at step 2/],
    [["add", "x", "--branch-from", "9"], 1, /branch from step 9/],
    [["add", "x", "--branch-id", "nope"], 1, /no branch "nope"/],
    [["add", "x", "--branch-id", "b", "--branch-from", "2"], 1, /forks from step 1/],
    [["add", "x", "--on", "t9"], 1, /no thought "t9"/],
    [["add", "  "], 2, /empty/],
    [["add"], 2, /empty/],
    [["add", "a", "b"], 2, /second text/],
    [["add", "x", "--total", "abc"], 2, /--total takes a whole number/],
    [["add", "x", "--total", "3", "--total", "4"], 2, /twice/],
    [["add", "x", "--total", "--done"], 2, /needs a value/],
    [["add", "x", "--done=yes"], 2, /takes no value/],
    [["add", "x", "--revise", "1"], 2, /did you mean --revises/],
    [["add", "x", "--kind", "findng"], 2, /did you mean finding/],
    [["add", "x", "--refutes", "1", "--revises", "2"], 2, /--refutes/],
    [["add", "x", "--chain", "a", "--file", "b"], 2, /both/],
    [["add", "x", "--chain", "zzzzzz"], 1, /no chain "zzzzzz"/],
    [["add", "x", "--file", "other.json"], 1, /not a think log(?![^]*hunter2)/],
    [["new", "x", "--file", "other.json"], 1, /not a think log(?![^]*hunter2)/],
    [["new", "x", "--file", "deep/.bashrc"], 1, /must end in \.jsonl/],
    [["add", "x", "--file", "missing.jsonl"], 1, /no chain in/],
    [["shwo"], 2, /did you mean `think show`/],
    [["next"], 2, /did you mean `think fractal next`/],
    [["show", "3"], 1, /ends at step 2/],
    [["show", "2-1"], 2, /not a step number/],
    [["show", "--follow"], 2, /terminal/],
    [["resume", "--budget", "499"], 2, /from 500/],
    [["retract"], 2, /needs N/],
  ];
  for (const [args, code, cause] of cases) await box.refuses(args, code, cause);
  await box.refuses(["add"], 1, /neither UTF-8/, { input: new Uint8Array([0x63, 0xe9, 0x21]) });
  await box.refuses(["add"], 2, /within 2 seconds/, { stdin: "piped" });
});

scenario("branches open, continue and get names", async (box) => {
  await box.quick("new", "goal");
  await box.quick("add", "trunk");
  const branchOf = async (...flags) => (await box.quick("add", "x", ...flags)).branch;
  assert.equal(await branchOf("--branch-from", 1), "b1");
  assert.equal(await branchOf("--branch-from", 1), "b2");
  assert.equal(await branchOf("--branch-id", "b1"), "b1");
  assert.equal(await branchOf("--branch-id", "b1", "--branch-from", 1), "b1");
  assert.equal(await branchOf(), undefined);
  const selected = async (...flags) =>
    (await box.json("show", "--json", ...flags)).steps.map(({ step }) => step);
  assert.deepEqual(await selected("--branch", "b1"), [2, 4, 5]);
  assert.deepEqual(await selected("--branch", "main"), [1, 6]);
  assert.deepEqual(await selected("1", "4-99", "--last", 2), [5, 6]);
});

scenario(
  "a retracted step keeps its number, and all else is as if it had never been written",
  async (box) => {
    await box.quick("new", "goal", "--total", 5);
    await box.quick("add", "premise");
    await box.quick("add", "rests on it", "--because", 1);
    await box.quick(
      "add",
      "wrong chain",
      "--revises",
      1,
      "--total",
      9,
      "--done",
      "--branch-from",
      1,
      "--branch-id",
      "b",
    );
    assert.equal((await box.json("retract", 3)).retracted, 3);
    const shown = await box.json("show", "--json");
    assert.deepEqual([states(shown), shown.status, shown.total], [
      ["live", "live", "retracted"],
      "open",
      5,
    ]);
    assert.doesNotMatch(await box.text("resume"), /wrong chain/);
    await box.refuses(["add", "x", "--because", "3"], 1, /retracted/);
    await box.refuses(["add", "x", "--branch-id", "b"], 1, /no branch/);
    assert.deepEqual(await box.json("add", "next"), { chain: shown.chain, step: 4, total: 5 });
  },
);

scenario(
  "sessions in one folder never mix, and follow their chain to other folders",
  async (box) => {
    const a = { env: { CLAUDE_CODE_SESSION_ID: "a", THINK_SESSION: "" } };
    const b = { env: { CODEX_THREAD_ID: "b", CLAUDE_CODE_SESSION_ID: "a" } };
    const [chainA, chainB] = [await box.json("new", "A", a), await box.json("new", "B", b)];
    assert.equal(chainB.warning, undefined);
    assert.equal((await box.json("add", "a1", { ...a, cwd: box.home })).chain, chainA.chain);
    assert.equal((await box.json("add", "b1", b)).chain, chainB.chain);
    await box.refuses(["add", "x"], 1, /no current chain/);
    const guessed = await box.run(["show"]);
    assert.match(guessed.stdout, /b1/);
    assert.match(guessed.stderr, /last-written/);
    const c = { env: { THINK_SESSION: "c" } };
    const offered = await box.text("resume", c);
    assert.ok(
      offered.includes(chainA.chain) && offered.includes(chainB.chain) && !/[ab]1/.test(offered),
    );
    assert.equal(
      await box.text("use", chainA.chain.toUpperCase(), c),
      (await box.text("resume", a)).replace("the agent's own", "another session's"),
    );
    assert.equal((await box.json("add", "c1", c)).step, 2);
    assert.equal((await box.json("--chain", chainB.chain, "add", "b2", { cwd: box.home })).step, 2);
  },
);

scenario("new loses no chain, and says how to get back one that it displaced", async (box) => {
  const first = await box.json("new", "parent's task");
  const detached = await box.json("new", "subagent's task", "--detach");
  assert.deepEqual(Object.keys(detached), ["chain"]);
  assert.equal((await box.json("add", "x")).chain, first.chain);
  assert.match(
    await box.text("resume"),
    new RegExp(`Also open in this session: ${detached.chain}`),
  );
  assert.match(
    await box.text("resume", "--chain", detached.chain),
    new RegExp(`think add --chain ${detached.chain}`),
  );
  const second = await box.json("new", "another");
  assert.match(second.warning, new RegExp(`think use ${first.chain}`));
  const listed = await box.json("list", "--json");
  assert.deepEqual(listed.map(({ chain, current, steps }) => [chain, current, steps]), [
    [second.chain, true, 0],
    [first.chain, false, 1],
    [detached.chain, false, 0],
  ]);
  assert.deepEqual(Object.keys(listed[0]), [
    "chain",
    "goal",
    "status",
    "steps",
    "updatedAt",
    "path",
    "current",
  ]);
  assert.deepEqual(await box.json("list", "--json", { cwd: box.home }), []);
  assert.equal((await box.json("list", "--all", "--json", { cwd: box.home })).length, 3);
});

scenario("--file and THINK_FILE name a log, and new moves its chain aside", async (box) => {
  const env = { THINK_FILE: "notes/deep/a.jsonl" };
  const old = await box.json("new", "old", { env });
  await box.json("add", "kept", { env });
  const { warning } = await box.json("new", "fresh", "--file", env.THINK_FILE);
  const aside = box.path("notes/deep", `a.${old.chain}.jsonl`);
  assert.ok(warning.includes(aside));
  assert.equal((await box.json("show", "--json", "--file", aside)).steps[0].text, "kept");
  assert.equal((await box.json("add", "now current")).step, 1);
  await box.json("new", "taken over", "--file", env.THINK_FILE, {
    env: { THINK_SESSION: "other" },
  });
  await box.refuses(["add", "x"], 1, /removed or moved/);
});

scenario(
  "a write to a chain by name warns after six idle hours, and a clock set back does not",
  async (box) => {
    const start = Date.now();
    const addAfter = async (hours) => {
      box.now = () => new Date(start + hours * 3600_000);
      return (await box.quick("add", "x", "--chain", old.chain)).warning;
    };
    const old = await box.quick("new", "the old goal");
    assert.equal(await addAfter(5.9), undefined);
    assert.match(await addAfter(11.9), /idle for 6 hours.*the old goal/);
    assert.equal(await addAfter(-1000), undefined);
    const { chain } = await box.quick("new", "started in the past");
    assert.equal((await box.quick("add", "x")).chain, chain);
  },
);

scenario("the store is private, outside the project, and one per git root", async (box) => {
  Deno.mkdirSync(box.path("src"));
  Deno.symlinkSync(box.path("src"), join(box.root, "link"));
  const { chain } = await box.json("new", "goal", { env: { XDG_STATE_HOME: "relative" } });
  assert.equal((await box.json("add", "x", { cwd: join(box.root, "link") })).chain, chain);
  assert.deepEqual(filesUnder(box.project), {});
  for (const name of Object.keys(filesUnder(box.state))) {
    assert.equal(Deno.statSync(join(box.state, name)).mode & 0o777, 0o600, name);
    assert.equal(Deno.statSync(join(box.state, name, "..")).mode & 0o777, 0o700, name);
  }
  box.write("worktree/.git", "gitdir: elsewhere");
  await box.refuses(["add", "x"], 1, /no current chain/, { cwd: box.path("worktree") });
}, { POSIX });

scenario(
  "init keeps new chains in the project, and only once it has adopted the folder",
  async (box) => {
    const older = await box.json("new", "older");
    await box.json("init");
    assert.equal((await box.json("add", "still current")).chain, older.chain);
    const { chain } = await box.json("new", "local", { env: { HOME: undefined } });
    assert.equal((await box.json("add", "x")).chain, chain);
    assert.equal(await box.logPath(), box.path(".think", `${chain}.jsonl`));
    assert.equal(filesUnder(box.path(".think"))[".gitignore"], "*\n");
    assert.equal((await box.json("list", "--json")).length, 2);

    const clone = { cwd: join(box.root, "clone") };
    Deno.renameSync(box.project, clone.cwd);
    Deno.mkdirSync(box.project);
    Deno.symlinkSync(join(clone.cwd, ".think"), box.path(".think"));
    assert.deepEqual((await box.json("list", "--json")).map(({ goal }) => goal), ["older"]);
    assert.deepEqual((await box.json("list", "--json", clone)).map(({ goal }) => goal), ["older"]);
    assert.match((await box.json("new", "elsewhere", clone)).warning, /think init/);
    assert.equal((await box.json("init", clone)).adopted, true);
    assert.equal((await box.json("show", "--json", "--chain", chain, clone)).steps.length, 1);
  },
  { POSIX },
);

scenario("show of the fifteen sample steps stays within 1,400 tokens", async (box) => {
  await box.quick("new", "Why did checkout p99 double after the deploy?");
  for (
    const { thought, revisesThought, branchFromThought, branchId } of sample("checkout.calls.jsonl")
  ) {
    const branch = branchId ? ["--branch-from", branchFromThought, "--branch-id", branchId] : [];
    await box.quick(
      "add",
      thought,
      ...branch,
      ...revisesThought ? ["--revises", revisesThought] : [],
    );
  }
  assert.ok(tokens(await box.text("show")) <= 1400);
});

scenario("a closed pipe ends quietly", async (box) => {
  await box.quick("new", "goal");
  for (const _ of range(3)) await box.quick("add", "long ".repeat(100_000));
  const { stdout, stderr } = await box.sh("(think show; echo exit $? >&2) | head -c 5");
  assert.deepEqual({ stdout, stderr }, { stdout: "Chain", stderr: "exit 0\n" });
}, { POSIX });

scenario(
  "a session that started a chain in .think/ does not fall back to its previous one outside",
  async (box) => {
    const env = { THINK_SESSION: "s" };
    await box.json("new", "previous", { env, cwd: box.home });
    await box.json("init");
    const { chain } = await box.json("new", "latest", { env });
    assert.equal((await box.json("add", "x", { env, cwd: box.home })).chain, chain);
  },
);

scenario("zsh offers a flag that takes several steps more than once", async (box) => {
  const script = await box.text("completions", "zsh");
  assert.deepEqual(
    ["because", "confirms", "answers", "revises"].map((flag) => script.includes(`*--${flag}`)),
    [true, true, true, false],
  );
});
