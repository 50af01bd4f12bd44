/** Many processes on one chain. Each trial asserts its own outcome, and returns its counts. */
import assert from "node:assert/strict";
import { connect } from "../support/mcp.ts";
import { range, Sandbox, sleep } from "../support/sandbox.ts";
import { send } from "./copies.ts";

/** Every acknowledged write is in the chain and at the step that its acknowledgement named, once. */
function audit(acknowledged, chains) {
  const stored = Map.groupBy(
    chains.flatMap(({ chain, steps }) =>
      steps.map(({ step, text }) => ({ text, place: `${chain} ${step}` }))
    ),
    ({ text }) => text,
  );
  const lost = acknowledged.filter(({ text, chain, step }) =>
    !stored.get(text)?.some(({ place }) => place === `${chain} ${step}`)
  );
  const duplicated = acknowledged.filter(({ text }) => stored.get(text)?.length > 1);
  assert.deepEqual({ lost, duplicated }, { lost: [], duplicated: [] });
  return { acknowledged: acknowledged.length, lost: lost.length, duplicated: duplicated.length };
}

export async function concurrentWriters(box, writers, steps) {
  await box.json("new", "goal");
  await box.json("add", "premise");
  const acknowledged = [];
  await Promise.all(
    range(writers).map(async (writer) => {
      for (const n of range(steps)) {
        const text = `writer ${writer} step ${n}`;
        // A link makes a write read the whole log, so both ways of writing race each other.
        acknowledged.push({
          text,
          ...await box.json("add", text, ...n % 3 ? [] : ["--because", 1]),
        });
      }
    }),
  );
  const shown = await box.json("show", "--json");
  assert.deepEqual(shown.steps.map(({ step }) => step), range(writers * steps + 1));
  return audit(acknowledged, [shown]);
}

/** CLI writers, an MCP server and readers share a file while `redact` and `new --file` replace it. */
export async function writersAndRewriters(box, rounds) {
  const env = { THINK_FILE: box.path("shared/chain.jsonl") };
  await box.json("new", "goal", { env });
  await using mcp = await connect(box, { env });
  const acknowledged = [];
  const repeat = async (action) => {
    for (const n of range(rounds)) await action(n);
  };
  const started = [];
  await Promise.all([
    ...range(3).map((writer) =>
      repeat(async (n) =>
        acknowledged.push({
          text: `cli ${writer} ${n}`,
          ...await box.json("add", `cli ${writer} ${n}`, { env }),
        })
      )
    ),
    repeat(async (n) => {
      for (const text of range(4).map((part) => `mcp ${n} ${part}`)) {
        const { chain, thoughtHistoryLength: step } = await mcp.think(text);
        acknowledged.push({ text, chain, step });
        await sleep(20);
      }
    }),
    repeat(async (n) =>
      assert.equal((await box.run(n % 2 ? ["show", "--json"] : ["resume"], { env })).stderr, "")
    ),
    repeat(() => box.json("redact", "goal", { env })),
    ...range(2).map(() =>
      repeat(async (n) =>
        n % 3 ? sleep(100) : started.push((await box.json("new", "goal", { env })).chain)
      )
    ),
  ]);
  const chains = [];
  for (const { name } of Deno.readDirSync(box.path("shared"))) {
    chains.push(await box.quick("show", "--json", "--file", `shared/${name}`));
  }
  assert.equal(chains.length, started.length + 1);
  return audit(acknowledged, chains);
}

/** Once `rm` has returned, no write to that chain may be acknowledged, and its file stays gone. */
export async function writersAndRemover(box, rounds) {
  let refused = 0;
  for (const _ of range(rounds)) {
    const { chain } = await box.quick("new", "goal");
    const path = await box.logPath();
    let isRemoved = false;
    const write = async () => {
      for (let code = 0; code === 0;) {
        const wasRemoved = isRemoved;
        const result = await box.run(["add", "x", "--chain", chain]);
        code = result.code;
        assert.ok(code === 0 ? !wasRemoved : /no chain/.test(result.stderr), result.stderr);
      }
      refused++;
    };
    await Promise.all([write(), write(), box.json("rm", chain).then(() => isRemoved = true)]);
    assert.throws(() => Deno.statSync(path), Deno.errors.NotFound);
  }
  return { rounds, refused };
}

/** A colleague's growing copy is merged in again and again while writers go on. */
export async function writersAndMerger(box, rounds) {
  using theirs = new Sandbox();
  const { chain } = await box.json("new", "goal");
  await send(box, theirs);
  await theirs.text("use", chain);
  const acknowledged = [];
  await Promise.all([
    ...range(3).map(async (writer) => {
      for (const n of range(rounds)) {
        const text = `writer ${writer} step ${n}`;
        acknowledged.push({ text, ...await box.json("add", text) });
      }
    }),
    (async () => {
      for (const n of range(rounds)) {
        for (const part of ["a", "b"]) await theirs.quick("add", `theirs ${n}${part}`);
        assert.equal((await send(theirs, box, {})).added, 2);
      }
    })(),
  ]);
  const shown = await box.json("show", "--json");
  assert.deepEqual(shown.steps.map(({ step }) => step), range(5 * rounds));
  return audit(acknowledged, [shown]);
}
