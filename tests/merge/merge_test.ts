import assert from "node:assert/strict";
import { filesUnder, fixture, range, Sandbox, scenario } from "../support/sandbox.ts";
import { divergingCopies, send, substance } from "../trials/copies.ts";

async function share(ours, theirs) {
  const { chain } = await send(ours, theirs, {});
  await theirs.text("use", chain);
  return chain;
}

Deno.test("three copies converge after random writes and merges, and nothing is lost", async () => {
  for (const seed of range(12)) await divergingCopies(50, seed);
});

scenario("a merge renumbers theirs, follows their links, and flags a conflict", async (ours) => {
  using theirs = new Sandbox();
  const { chain } = await ours.quick("fractal", "breakdown", "goal", "--into", "shared");
  await ours.quick("add", "It is 10.");
  assert.equal(await share(ours, theirs), chain);
  for (const [box, value] of [[ours, 20], [theirs, 40]]) {
    await box.quick("add", `It is ${value}.`, "--revises", 1);
    await box.quick("fractal", "add", `Try ${value}`, "--parent", "t1");
  }
  await theirs.quick("add", "So 40.", "--because", 2, "--on", "t1.2");
  await theirs.quick("add", "In short.", "--recaps", "2-3");
  assert.deepEqual(await send(theirs, ours, {}), {
    chain,
    steps: 5,
    thoughts: 4,
    added: 4,
    events: 4,
    renumbered: { 2: 3, 3: 4, 4: 5, "t1.2": "t1.3" },
  });
  const { steps } = await ours.json("show", "--json");
  assert.deepEqual([steps[3].because, steps[3].on, steps[3].imported, steps[4].recaps], [
    [3],
    "t1.3",
    true,
    "3-4",
  ]);
  assert.match(await ours.text("resume"), /#2 \(conflicts with #3/);

  await theirs.quick("fractal", "done", "t1.1", "Done there.");
  const file = ours.write("copy.json", await theirs.text("export", "--format", "json"));
  assert.match((await ours.json("import", file, "--dry-run")).warning, /--merge/);
  const { added, events } = await ours.json("import", "--merge", file);
  assert.deepEqual([added, events], [0, 1]);
});

scenario("a redaction travels, and an old copy never brings the text back", async (ours) => {
  using theirs = new Sandbox();
  await ours.quick("new", "goal");
  await ours.quick("add", "The password is hunter2.");
  const input = await ours.text("export", "--format", "json");
  await share(ours, theirs);
  await theirs.json("redact", 1);
  assert.deepEqual((await send(theirs, ours, {})).redacted, [1]);
  assert.equal((await ours.json("import", "--merge", "-", { input })).events, 0);
  assert.doesNotMatch(JSON.stringify(filesUnder(ours.home)), /hunter2/);
});

scenario(
  "two copies of a format 1 chain are upgraded by a write, and still merge",
  async (ours) => {
    using theirs = new Sandbox();
    const frozen = Deno.readTextFileSync(fixture("v1/state/f2ce75ae3beb0243/tdrgqn.jsonl"));
    const path = ours.write("old.jsonl", frozen);
    ours.env.THINK_FILE = path;
    const { steps } = await ours.json("show", "--json");
    assert.equal(Deno.readTextFileSync(path), frozen);
    const { chain } = await theirs.json("import", theirs.write("old.jsonl", frozen));
    await theirs.text("use", chain);
    await theirs.json("redact", 2);
    await Promise.all(range(4).map((n) => ours.json("add", `Ours ${n}`)));
    await theirs.json("add", "Theirs");
    assert.match(Deno.readTextFileSync(path), /^\{"format":"think","version":2,/);
    assert.equal((await send(theirs, ours, {})).steps, steps.length + 5);
    assert.equal((await send(ours, theirs, {})).added, 4);
    assert.deepEqual(await substance(ours), await substance(theirs));
    assert.equal((await theirs.json("import", "--merge", theirs.path("old.jsonl"))).events, 0);
  },
);

scenario(
  "a goal that was redacted does not come back with an old copy, and goes from one that is merged",
  async (box) => {
    using other = new Sandbox();
    await box.quick("new", "Rotate the walrus passphrase");
    const old = box.write("old.json", await box.text("export", "--format", "json"));
    const { chain } = await other.json("import", "--merge", old);
    await box.json("redact", "goal");
    await box.json("import", "--merge", old);
    await other.json(
      "import",
      "--merge",
      other.write("new.json", await box.text("export", "--format", "json")),
    );
    for (const each of [box, other]) {
      assert.equal((await each.json("show", "--json", "--chain", chain)).goal, "[redacted]");
    }
  },
);
