import assert from "node:assert/strict";
import * as fc from "fast-check";
import { OFFICIAL_SERVER } from "../../scripts/official_server.ts";
import { check } from "../support/chains.ts";
import { connect } from "../support/mcp.ts";
import {
  filesUnder,
  findProgram,
  jsonLines,
  POSIX,
  range,
  sample,
  scenario,
} from "../support/sandbox.ts";
import { SECRETS } from "../support/secrets.ts";
import { tokens } from "../support/tokens.ts";

const texts = async (box, chain) =>
  (await box.json("show", "--json", "--chain", chain)).steps.map(({ text }) => text);
const officialFields = ({ chain: _chain, warning: _warning, related: _related, ...fields }) =>
  fields;

const CLIENTS = {
  "the current client": {},
  "the current client on the 2026 protocol": { options: { versionNegotiation: { mode: "auto" } } },
  "the 1.x client": { old: true },
};

for (const [name, options] of Object.entries(CLIENTS)) {
  scenario(`${name} and the CLI see each other's writes at once`, async (box) => {
    const env = { CLAUDE_CODE_SESSION_ID: "s1" };
    await using mcp = await connect(box, { ...options, env });
    const result = await mcp.raw("sequentialthinking", {
      thought: "Why is it slow? Let me see.",
      thoughtNumber: 1,
      totalThoughts: 3,
    });
    const { chain } = result.structuredContent;
    assert.deepEqual(JSON.parse(result.content[0].text), result.structuredContent);
    assert.equal((await box.json("add", "from the shell", { env })).chain, chain);
    assert.equal(
      (await mcp.think("Third.", 3, { because: [1, 2], kind: "Finding" })).thoughtHistoryLength,
      3,
    );
    const shown = await box.json("show", "--json", { env });
    assert.deepEqual([shown.goal, shown.steps[2].because, shown.steps[2].kind], [
      "Why is it slow?",
      [1, 2],
      "finding",
    ]);
    assert.deepEqual(await mcp.read("thoughts://chain"), shown);
    const input = JSON.stringify({
      hook_event_name: "SessionStart",
      session_id: "s1",
      cwd: box.project,
    });
    assert.match(await box.text("hook", { input }), /Third\./);
    assert.equal((await mcp.client.listTools()).tools.length, 8);
    assert.equal(
      (await mcp.client.listResourceTemplates()).resourceTemplates[0].uriTemplate,
      "thoughts://thought/{thoughtId}",
    );
  });
}

/** Numbers repeat on branches, as real callers' do. */
function wellFormed(choices) {
  const forks = new Map();
  let highest = 0;
  return choices.map(([move, pick, totalThoughts], index) => {
    const call = {
      thought: `Thought ${index}.`,
      thoughtNumber: highest + 1,
      totalThoughts,
      nextThoughtNeeded: index < choices.length - 1,
    };
    const earlier = pick % Math.max(1, highest) + 1;
    if (index > 0 && move === "revise") {
      Object.assign(call, { isRevision: true, revisesThought: earlier });
    }
    if (index > 0 && move.startsWith("branch")) {
      if (!forks.has(move)) forks.set(move, call.thoughtNumber = earlier + 1);
      Object.assign(call, { branchId: move, branchFromThought: forks.get(move) - 1 });
    }
    highest = Math.max(highest, call.thoughtNumber);
    return call;
  });
}

scenario(
  "results agree with the official server's on the sample and on random chains",
  async (box) => {
    await using ours = await connect(box);
    async function compare(calls) {
      await using official = await connect(box, { program: await OFFICIAL_SERVER.direct() });
      for (const call of calls) {
        assert.deepEqual(
          officialFields(await ours.call("sequentialthinking", call)),
          await official.call("sequentialthinking", call),
        );
      }
    }
    await compare(sample("checkout.calls.jsonl"));
    const choice = fc.tuple(
      fc.constantFrom("next", "next", "revise", "branch-b", "branch-a"),
      fc.nat(),
      fc.integer({ min: 1, max: 20 }),
    );
    await check(
      fc.property(
        fc.array(choice, { minLength: 5, maxLength: 30 }),
        (choices) => compare(wellFormed(choices)),
      ),
      8,
    );
  },
  { npm: findProgram("npm") },
);

scenario("every awkward call does what its sample expects", async (box) => {
  await using mcp = await connect(box);
  const results = [];
  for (const line of sample("awkward-calls.jsonl")) {
    results.push(await mcp.call("sequentialthinking", line.arguments));
  }
  assert.deepEqual(results.map(({ thoughtNumber }) => thoughtNumber), range(9));
  assert.deepEqual(results.flatMap(({ warning }, index) => warning ? index + 1 : []), [7]);
  assert.deepEqual([results[4].totalThoughts, results[6].branches, results[7].branches], [5, [], [
    "__proto__",
  ]]);
  const { status, steps } = await box.json("show", "--json");
  assert.equal(status, "done");
  assert.deepEqual(
    steps.map(({ state, revises, branch }) => [state, revises, branch]),
    range(9).map((n) => ["live", undefined, n === 8 ? "__proto__" : undefined]),
  );
});

scenario("each kind of leniency holds for every field of every tool", async (box) => {
  const calls = [
    ["sequentialthinking", {
      thought: "One.",
      thoughtNumber: 1,
      totalThoughts: 4,
      nextThoughtNeeded: true,
    }],
    ["sequentialthinking", {
      thought: "Two.",
      thoughtNumber: 2,
      isRevision: true,
      revisesThought: 1,
      branchFromThought: 1,
      branchId: "b",
      because: [1],
      kind: "finding",
      needsMoreThoughts: true,
      nextThoughtNeeded: false,
    }],
    ["addFractalThought", {
      thought: "Top.",
      thoughtId: "top",
      isComplete: false,
      needsDeeperAnalysis: true,
    }],
    ["breakDownThought", {
      thought: "Top.",
      decompositionPattern: "custom",
      customPattern: { branchTypes: ["A", "B"] },
      parentId: "top",
      apply: true,
    }],
    ["addFractalThought", { thought: "Under.", parentId: "top.1", isComplete: true }],
    ["completeFractalThought", { thoughtId: "top.2" }],
    ["summarizeFractalAnalysis", { thoughtId: "top.1", forceSummarize: true }],
    ["analyzeFractalDepth", { force: true }],
    ["resumeThinking", { budget: 500 }],
  ];
  const mapped = (input, map) => Object.fromEntries(Object.entries(input).map(map));
  const snake = (input) =>
    mapped(
      input,
      (
        [key, value],
      ) => [key.replace(/[A-Z]/g, "_$&").toLowerCase(), value?.branchTypes ? snake(value) : value],
    );
  const blanks = (blank) => (input, fields) => ({
    ...mapped(fields, ([key]) => [key, key === "outcome" && blank === 0 ? null : blank]),
    ...input,
  });
  const styles = [
    (input) => input,
    snake,
    (input) =>
      mapped(
        input,
        ([key, value]) => [
          key,
          typeof value === "string"
            ? value
            : JSON.stringify(value).replace(/^[tf]/, (letter) => letter.toUpperCase()),
        ],
      ),
    (input) => ({ ...input, depth: 7, unknown: { a: 1 } }),
    ...[null, "null", "", 0].map(blanks),
  ];
  const transcripts = [];
  for (const [index, style] of styles.entries()) {
    await using mcp = await connect(box, { env: { THINK_SESSION: `style ${index}` } });
    const { tools } = await mcp.client.listTools();
    const results = [];
    for (const [name, input] of calls) {
      results.push(
        await mcp.text(
          name,
          style(input, tools.find((tool) => tool.name === name).inputSchema.properties),
        ),
      );
    }
    const shown = await mcp.read("thoughts://chain");
    transcripts.push(
      (results.join("\n") + JSON.stringify(shown)).replaceAll(shown.chain, "ID").replace(
        /\d\d:\d\d[:.\d]*/g,
        "TIME",
      ),
    );
    assert.equal(transcripts.at(-1), transcripts[0], `style ${index}`);
  }
  assert.doesNotMatch(transcripts[0], /warning/);
});

scenario("a call that has a thought is never lost", async (box) => {
  await using mcp = await connect(box);
  const { chain } = await mcp.think("First.", 1);
  const faults = [
    { totalThoughts: "many" },
    { nextThoughtNeeded: "perhaps" },
    { kind: "musing" },
    { because: [1, 99] },
    { chain: "../x" },
    { thoughtNumber: -1 },
    { branchId: "x".repeat(101), branchFromThought: 1 },
    { branchId: "b", branchFromThought: 99 },
    { thoughtNumber: 50, revisesThought: 50 },
  ];
  for (const fault of faults) {
    const result = await mcp.call("sequentialthinking", { thought: "Kept.", ...fault });
    assert.deepEqual(
      [result.chain, typeof result.warning],
      [chain, "string"],
      JSON.stringify(fault),
    );
  }
  assert.deepEqual((await mcp.think("Main.", undefined, { branchId: "main" })).branches, []);
  assert.match((await mcp.think(`Key ${SECRETS.github}`)).warning, /masked/);
  await mcp.call("sequentialthinking", { thought: { text: "An object." } });
  assert.deepEqual((await texts(box, chain)).slice(-2), [
    "Key [masked GitHub token]",
    '{"text":"An object."}',
  ]);
  await mcp.fails("sequentialthinking", { thoughtNumber: 2 }, /`thought` is missing/);
});

scenario("a reference means the caller's number, and after a resume the brief's", async (box) => {
  await using mcp = await connect(box);
  await mcp.think("One.", 1);
  await mcp.think("Two.", 2);
  await mcp.think("Two on a branch.", 2, { branchFromThought: 1, branchId: "b" });
  await mcp.think("Revises the branch's two.", 3, {
    branchFromThought: 2,
    branchId: "b",
    revisesThought: 2,
  });
  await mcp.think("Revises the main two.", 3, { revisesThought: 2 });
  assert.match(await mcp.text("resumeThinking"), /The next thoughtNumber is 6/);
  assert.equal((await mcp.think("Revises #4.", undefined, { revisesThought: 4 })).thoughtNumber, 6);
  assert.deepEqual((await box.json("show", "--json")).steps.map(({ revises }) => revises), [
    undefined,
    undefined,
    undefined,
    3,
    2,
    4,
  ]);
});

scenario("the fractal workflow runs as existing prompts do it, across a restart", async (box) => {
  const env = { FRACTAL_STORAGE_FILE: box.path("tree.json") };
  {
    await using mcp = await connect(box, { env });
    assert.deepEqual(await mcp.read("thoughts://tree"), []);
    await mcp.call("addFractalThought", { thought: "Why is checkout slow?", thoughtId: "a b/c" });
    const { branches } = await mcp.call("breakDownThought", {
      thought: "Why is checkout slow?",
      parentId: "a b/c",
    });
    assert.equal((await mcp.read("thoughts://tree"))[0].subThoughts.length, 0);
    for (const [index, { thought, suggestedParams }] of branches.entries()) {
      assert.match(thought, /Why is checkout slow/);
      const added = await mcp.call("addFractalThought", { thought, ...suggestedParams });
      assert.deepEqual([added.scope, added.thought.context], ["a b/c", {
        parent_id: "a b/c",
        siblings: index,
      }]);
      const { tool, params } = added.required_next_action;
      assert.match((await mcp.call(tool, params)).summary, /^D1\|C0%/);
    }
  }
  await using mcp = await connect(box, { env });
  assert.equal((await mcp.read("thoughts://thought/a%20b%2Fc")).subThoughts.length, 4);
  const { required_next_action: next } = await mcp.call("analyzeFractalDepth", {
    thoughtId: "root",
  });
  assert.deepEqual(
    (await mcp.call(next.tool, { ...next.params, apply: true })).branches.map(({ thoughtId }) =>
      thoughtId
    ),
    range(4).map((n) => `a b/c.1.${n}`),
  );
  assert.equal(
    (await mcp.call("completeFractalThought", { thoughtId: "a b/c.1.1", outcome: "Found." })).next,
    "a b/c.1.2",
  );
  await mcp.fails("analyzeFractalDepth", { thoughtId: "nope" }, /thoughts:\/\/tree/);
  await mcp.fails(
    "breakDownThought",
    { thought: "x", decompositionPattern: "custom" },
    /branchTypes/,
  );
  await assert.rejects(mcp.read("thoughts://thought/nope"), /no thought/);
  const pinned = [await mcp.think("One.", 1), await mcp.think("One again.", 1)];
  assert.deepEqual(pinned.map(({ thoughtHistoryLength }) => thoughtHistoryLength), [1, 2]);
});

scenario(
  "after kill -9 a new server carries on, and a new thought 1 never hides a tree",
  async (box) => {
    const first = await connect(box);
    const planned = await first.call("breakDownThought", { thought: "The plan.", apply: true });

    const { chain } = await first.think("Another matter.", 1);
    await first.think("Second.", 2);
    assert.notEqual(chain, planned.chain);
    assert.equal((await first.read("thoughts://tree")).length, 1);
    await first.kill();
    await using second = await connect(box);
    assert.equal((await second.think("Third.", 3)).chain, chain);
    assert.match(
      await second.text("resumeThinking"),
      /#1 Another matter\.\n#2 Second\.\n#3 Third\./,
    );
    assert.equal(
      (await second.call("addFractalThought", { thought: "More.", parentId: "t1" })).chain,
      planned.chain,
    );
    await using third = await connect(box);
    assert.notEqual((await third.think("Out of step.", 9)).chain, chain);
  },
);

scenario("two servers do not mix, nor two conversations on one connection", async (box) => {
  await using a = await connect(box);
  await using b = await connect(box);
  const [chainA, chainB] = [(await a.think("a1", 1)).chain, (await b.think("b1", 1)).chain];
  for (const n of [2, 3]) await Promise.all([a.think(`a${n}`, n), b.think(`b${n}`, n)]);
  const chainC = (await a.think("c1", 1)).chain;
  for (const [text, n] of [["a4", 4], ["c2", 2], ["a5", 5]]) await a.think(text, n);
  assert.deepEqual([await texts(box, chainA), await texts(box, chainB), await texts(box, chainC)], [
    ["a1", "a2", "a3", "a4", "a5"],
    ["b1", "b2", "b3"],
    ["c1", "c2"],
  ]);
  assert.match(
    await a.text("resumeThinking"),
    new RegExp(`several open chains:\n${chainA}.*\n${chainC}`),
  );
  await b.think("Done.", 4, { nextThoughtNeeded: false });
  assert.notEqual((await b.think("Unnumbered, after a conclusion.")).chain, chainB);
});

scenario(
  "the server notices a log that was replaced, rewritten in place or removed",
  async (box) => {
    await using mcp = await connect(box);
    const { chain } = await mcp.think("A secret opening.", 1);
    const path = await box.logPath();
    const short = Deno.readTextFileSync(path);
    await mcp.think("Two.", 2);
    Deno.writeTextFileSync(path, short);
    await box.json("add", "A much longer second step than the one that it replaced.");
    assert.match(await mcp.text("resumeThinking"), /much longer/);
    await box.json("redact", 1);
    assert.equal((await mcp.think("Three.", 3)).thoughtHistoryLength, 3);
    assert.doesNotMatch(await mcp.text("resumeThinking"), /secret/);
    await box.json("rm", chain);
    const after = await mcp.think("Four.", 4);
    assert.deepEqual([await texts(box, after.chain), /removed/.test(after.warning)], [
      ["Four."],
      true,
    ]);
  },
);

scenario("an unwritable store is a tool error, never a false success", async (box) => {
  await using mcp = await connect(box, { env: { XDG_STATE_HOME: box.write("a-file", "") } });
  await mcp.fails("sequentialthinking", { thought: "x" }, /think setup.*think init/);
  await mcp.fails("addFractalThought", { thought: "x" }, /cannot write/);
  assert.deepEqual(filesUnder(box.root), { "project/a-file": "" });
});

scenario("the tool list obeys the schema rules and its token limits", async (box) => {
  for (
    const [args, count, limit] of [[[], 8, 950], [["--tools", "sequential"], 2, 400], [
      ["--tools", "fractal"],
      6,
      950,
    ]]
  ) {
    await using mcp = await connect(box, { args });
    const listed = await mcp.client.listTools();
    assert.equal(listed.tools.length, count);
    assert.ok(tokens(JSON.stringify(listed)) <= limit, `${tokens(JSON.stringify(listed))} tokens`);
    assert.doesNotMatch(
      JSON.stringify(listed),
      /\$ref|\$schema|anyOf|exclusiveMinimum|additionalProperties|"type":\[/,
    );
    for (const { name, description, annotations } of listed.tools) {
      assert.ok(description.length <= 1024);
      assert.equal(annotations.readOnlyHint, /^(summarize|analyze|resume|recall)/.test(name), name);
      assert.ok(!annotations.idempotentHint);
    }
  }
});

scenario("an addFractalThought result is at most 350 tokens", async (box) => {
  await using mcp = await connect(box);
  const ids = ["root"];
  for (const n of range(60)) {
    const input = {
      thought: `Part ${n} of a plan. ${"It has a good many words in it. ".repeat(6)}`,
      parentId: ids[n === 1 ? 0 : 1 + Math.floor((n - 2) / 3) * (n % 5 ? 1 : 0)],
      isComplete: n % 3 === 0,
      needsDeeperAnalysis: n % 2 === 0,
    };
    const text = await mcp.text("addFractalThought", input);
    assert.ok(tokens(text) <= 350, `${tokens(text)} tokens: ${text}`);
    ids.push(JSON.parse(text).thought.id);
  }
  for (let depth = 0, parentId = "root"; depth <= 10; depth++) {
    const thought =
      "A thought that is long enough to be cut at eighty characters, as most real ones are.";
    await mcp.call("addFractalThought", { thought, parentId, isComplete: true });
    const text = await mcp.text("addFractalThought", {
      thought,
      parentId,
      needsDeeperAnalysis: true,
    });
    assert.ok(tokens(text) <= 350, `${tokens(text)} tokens: ${text}`);
    parentId = JSON.parse(text).thought.id;
  }
});

scenario(
  "stdout is only JSON-RPC, and calls sent before stdin closed are answered in order",
  async (box) => {
    const message = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
    const input = [
      message(0, "initialize", {
        protocolVersion: "2025-06-18",
        capabilities: {},
        clientInfo: { name: "t", version: "1" },
      }),
      "not json",
      ...range(5).map((n) =>
        message(n, "tools/call", {
          name: "sequentialthinking",
          arguments: { thought: `Private ${n}.` },
        })
      ),
    ].join("\r\n");
    const { code, stdout, stderr } = await box.run(["mcp"], { input });
    assert.deepEqual([code, stderr], [0, ""]);
    const answers = jsonLines(stdout);
    assert.equal(answers.find(({ id }) => id === undefined).error.code, -32700);
    assert.deepEqual(
      answers.filter(({ id }) => id).map((
        { id, result },
      ) => [id, result.structuredContent.thoughtNumber]),
      range(5).map((n) => [n, n]),
    );
  },
  { POSIX },
);

scenario(
  "tree work, a resume or a missing number never sends a thought to another task",
  async (box) => {
    const first = await connect(box);
    await first.call("addFractalThought", { thought: "Plan A." });
    await first.think("A1", 1);
    const { chain } = await first.think("B1", 1);
    await first.kill();
    await using second = await connect(box);
    await second.call("addFractalThought", { thought: "More of plan A.", parentId: "t1" });
    assert.equal(
      (await second.think("B2", 2, { branchFromThought: 1, branchId: "b" })).chain,
      chain,
    );
    assert.equal((await second.think("B1 on the branch", 1, { branchId: "b" })).chain, chain);
    await using stranger = await connect(box);
    assert.notEqual((await stranger.think("Unnumbered, from another server.")).chain, chain);
    await second.think("C1", 1, { nextThoughtNeeded: false });
    assert.match(await second.text("resumeThinking"), /concluded.*\nGoal: C1/);

    const env = { THINK_SESSION: "s" };
    const own = await box.json("new", "The session's own", { env });
    await using restarted = await connect(box, { env });
    assert.equal((await restarted.think("Unnumbered, in a session with an id.")).chain, own.chain);
  },
);
