import assert from "node:assert/strict";
import { encode, range, Sandbox, scenario } from "../support/sandbox.ts";
import { assertShows, hookSays } from "../support/transcripts.ts";

/** Links between a project's chains, closing one, and the person's view of them all. */
async function twoTasks(box) {
  const { chain: first } = await box.quick("new", "Why is checkout slow?");
  await box.quick("add", "Finding: the walrus pool shrank to 10.");
  await box.quick("add", "Decision: raise the pool.", "--because", 1, "--done");
  const { chain: second } = await box.quick("new", "Tune the database");
  const shown = (chain) => box.quick("show", "--json", "--chain", chain);
  const statuses = async (chain) => (await shown(chain)).steps.map(({ status }) => status);
  return { first, second, shown, statuses };
}

scenario(
  "a later task refutes an earlier one's finding, and each chain says so alone",
  async (box) => {
    const { first, second, shown, statuses } = await twoTasks(box);
    const ack = await box.json("add", "The live value is 40.", "--refutes", `${first}:1`);
    assert.deepEqual(ack.staleElsewhere, [`${first}:2`]);
    assert.deepEqual(await statuses(first), ["refuted", "stale", "dead end"]);
    assert.equal((await shown(first)).status, "done");
    assertShows(await box.text("resume"), [`refutes ${first}:1`]);
    assertShows(await box.text("recall", "walrus pool shrank"), ["live value is 40", "refuted by"]);
    await box.text("rm", second);
    assertShows(await box.text("resume", "--chain", first), [`${second}:1`, "live value is 40"]);
    assertShows(await box.text("export", "--chain", first, "--format", "html"), [
      "live value is 40",
    ]);
  },
);

scenario("the copy of a correction follows its revision, retraction and redaction", async (box) => {
  const { first, second, shown, statuses } = await twoTasks(box);
  await box.json("add", "It shrank to 20.", "--revises", `${first}:1`);
  await box.json("add", "It shrank to 25, says the pelican log.", "--revises", 1);
  assert.deepEqual(await statuses(first), ["revised", "stale", "revised", "live"]);
  await box.json("redact", `${second}:2`);
  assert.equal((await shown(first)).steps[3].text, "[redacted]");
  for (const step of [2, 1]) await box.json("retract", step);
  assert.deepEqual(await statuses(first), ["live", "live", "retracted", "retracted"]);
  assert.equal((await shown(first)).status, "done");
});

scenario(
  "what rests on another chain's step goes stale with it, until it is confirmed",
  async (box) => {
    const { first, second, statuses } = await twoTasks(box);
    await box.json("add", "Decision: add replicas.", "--because", `${first}:1`);
    await box.json("add", "Order two servers.", "--because", `${second}:1`);
    assert.deepEqual(await statuses(second), ["live", "live"]);
    await box.json("add", "It is 40.", "--refutes", 1, "--chain", first);
    assert.deepEqual(await statuses(second), ["stale", "stale"]);
    assertShows(await box.text("resume"), [
      "Needs a second look",
      `rests on ${first}:1, which ${first}:3 refuted`,
    ]);
    await box.json("add", "Replicas help anyway.", "--confirms", 1);
    assert.deepEqual(await statuses(second), ["live", "live", "live"]);
  },
);

scenario("a link to a missing step, or into another project, is refused", async (box) => {
  const { first } = await twoTasks(box);
  await box.refuses(["add", "No.", "--refutes", `${first}:9`], 1, /ends at step 2/);
  const cwd = box.write(`${box.root}/other/.git/HEAD`, "").replace(/.\.git.HEAD$/, "");
  await box.json("new", "Elsewhere", { cwd });
  await box.refuses(["add", "No.", "--because", `${first}:1`], 1, /another project's/, { cwd });
});

scenario("links and a closing survive an export and an import", async (box) => {
  const { first, second, shown } = await twoTasks(box);
  await box.json("add", "It is 40.", "--refutes", `${first}:1`);
  await box.json("close");
  using other = new Sandbox();
  const essence = (
    { status, steps },
  ) => [status, steps.map(({ status, links, copyOf }) => [status, links, copyOf])];
  for (const [chain, goal] of [[first, "Why"], [second, "Tune"]]) {
    await other.text(
      "import",
      other.write("copy.json", await box.text("export", "--chain", chain, "--format", "json")),
    );
    const copy = (await other.json("list", "--json")).find((listed) =>
      listed.goal.startsWith(goal)
    );
    assert.deepEqual(
      essence(await other.json("show", "--json", "--chain", copy.chain)),
      essence(await shown(chain)),
    );
  }
});

scenario("a closed chain is not offered, but is recalled", async (box) => {
  await box.quick("new", "Port the walrus exporter");
  await box.quick("add", "Finding: the walrus exporter needs Java 8.");
  assert.match(await hookSays(box, { source: "startup" }), /walrus/);
  assert.equal((await box.json("close", "The feature was dropped.")).status, "closed");
  assert.equal(await hookSays(box, { source: "startup" }), "");
  assertShows(await box.text("recall", "walrus exporter"), ["Java 8"]);
  assertShows(await box.text("resume"), ["closed", "dropped"], ["Conclusion"]);
  await box.refuses(["close"], 1, /already closed/);
});

scenario(
  "status shows what is open and what the hooks added, and the person gets a line",
  async (box) => {
    for (const n of range(5)) await box.quick("new", `Task ${n}`);
    await box.quick("add", "Next: trace the pool.");
    await box.quick("add", "Question: who owns it?");
    await box.quick("rules", "add", "Use tabs.");
    const input = JSON.stringify({
      session_id: "abc123",
      cwd: box.project,
      hook_event_name: "SessionStart",
      source: "startup",
    });
    const { systemMessage, hookSpecificOutput: { additionalContext } } = await box.json("hook", {
      input,
    });
    const bytes = encode(additionalContext).length;
    assert.equal(systemMessage, `think added the rules and the open chains (${bytes} bytes)`);
    assertShows(additionalContext, ["2 more open chains"]);
    assertShows(await box.text("status"), [
      "Task 5",
      "trace the pool",
      "who owns it",
      "Use tabs.",
      "0 sessions",
      "abc123",
      `${bytes} bytes`,
    ]);
    assert.equal((await box.json("status", "--json")).chains.length, 5);
  },
);

scenario(
  "a link stays true when its premise is refuted from here, or its chain is deleted",
  async (box) => {
    const { first, second, statuses } = await twoTasks(box);
    await box.json("add", "Add replicas.", "--because", `${first}:2`);
    assert.deepEqual((await box.json("add", "It is 40.", "--refutes", `${first} #1`)).stale, [1]);
    await box.refuses(["retract", "3", "--chain", first], 1, /is a copy of/);
    await box.refuses(["close", first], 2, /not a reason/);
    await box.text("rm", first);
    assert.deepEqual(await statuses(second), ["in doubt", "dead end"]);
  },
);
