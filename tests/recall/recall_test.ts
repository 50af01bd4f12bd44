import assert from "node:assert/strict";
import { join } from "node:path";
import { notesOf } from "../../lib/recall/notes.ts";
import { overlappingNotes, proposalOf } from "../../lib/recall/overlap.ts";
import { PassageIndex, segmentOf } from "../../lib/recall/segment.ts";
import { termCode, termsOf } from "../../lib/base/text/terms.ts";
import { COMMON_WORDS_FILE, commonWordsModule } from "../../scripts/common_words.ts";
import { Builder } from "../support/chains.ts";
import { connect } from "../support/mcp.ts";
import { encode, filesUnder, range, scenario } from "../support/sandbox.ts";
import { hookSays, promptSays } from "../support/transcripts.ts";

const session = (name) => ({ env: { THINK_SESSION: name } });

async function earlierTask(box) {
  const as = session("earlier");
  const { chain } = await box.quick("new", "Pick a Markdown renderer", as);
  box.write("bench.txt", "9 s\n");
  await box.quick(
    "add",
    "Finding: marked takes 9 s on a table of 5,000 rows.",
    "--evidence",
    "bench.txt",
    as,
  );
  await box.quick("add", "Constraint: the user is dropping marked next month.", as);
  await box.quick("add", "Dead end: classic-level needs a native build, and fails on Alpine.", as);
  await box.quick("add", "Someone mentioned classic-level.", as);
  await box.quick("add", "The timeout is 30 seconds.", as);
  await box.quick("add", "It is 90.", "--revises", 5, as);
  await box.quick("add", "连接池没有变小，所以不是配置问题。", as);
  return chain;
}

scenario("recall answers a question in ordinary words", async (box) => {
  const chain = await earlierTask(box);
  const hits = async (...args) => (await box.json("recall", ...args, "--json"));
  const [first, second] = await hits("why didn't we use classic-level");
  assert.deepEqual([first.chain, first.step, first.kind, first.state, second.step], [
    chain,
    3,
    "dead-end",
    "live",
    4,
  ]);
  assert.deepEqual((await hits("rendering tables", "--kind", "finding")).map(({ step }) => step), [
    1,
  ]);
  assert.equal((await hits("连接池为什么变小"))[0].step, 7);
  assert.match(await box.text("recall", "timeouts"), /revised[^]*It is 90|It is 90[^]*revised/);
  box.write("bench.txt", "1 s\n");
  assert.match(
    await box.text("recall", "table", "--limit", 1),
    new RegExp(`^${chain}:1 .*changed.*\n$`),
  );
  assert.match(await box.text("show", `${chain}:3`, session("other")), /fails on Alpine/);
  assert.match((await box.run(["search", "nothing", "alike"])).stderr, /think recall/);
  await using mcp = await connect(box);
  assert.match(await mcp.text("recallThinking", { question: "classic-level" }), /Alpine/);
});

scenario("earlier notes are offered unasked, once, and only where they bear", async (box) => {
  await earlierTask(box);
  const { related } = await box.json("new", "marked is slow on a long table: why?", session("s"));
  assert.match(related, /^Earlier notes.*\d{4}-\d\d-\d\d.*takes 9 s.*dropping marked/);
  assert.ok(encode(related).length <= 600);
  const proposal = "Let's keep the cache in classic-level.";
  assert.equal((await box.json("add", proposal, session("s"))).related, undefined);
  assert.match((await box.json("add", `Decision: ${proposal}`, session("s"))).related, /Alpine/);
  assert.doesNotMatch(await promptSays(box, proposal), /Alpine/);
  await hookSays(box);
  assert.match(await promptSays(box, proposal), /Alpine/);
  assert.equal(await promptSays(box, "Rename the table component and commit.", "t"), "");
  const elsewhere = {
    cwd: box.write(join(box.root, "other/.git/HEAD"), "").replace(/.\.git.HEAD$/, ""),
  };
  assert.equal((await box.json("new", proposal, elsewhere)).related, undefined);
});

Deno.test("a word is found however it is joined or spelt, in text of any script", () => {
  const pairs = [
    ["lockfile", "lock-file"],
    ["lockFile", "lock_file"],
    ["sqlite", "better-sqlite3"],
    ["quantize", "quantisation"],
    ["rubberbanding", "rubber-banding"],
    ["400", "400ms"],
    ["403", "403s"],
    ["precise", "precision"],
    ["advertising", "advertisement"],
  ];
  for (const [asked, written] of pairs) {
    const term = termsOf(asked).at(-1);
    for (const text of [written, `café ${written}`, `缓存${written}。`]) {
      assert.ok(termsOf(text).includes(term), `${asked} in ${text}`);
    }
  }
});

Deno.test("a number keeps its point, and other letters nearby change no term", () => {
  assert.ok(!termsOf("1.5 or 1-5").includes("15"));
  const text = "__init__ foo__bar pto_balance a.b-c_d end. Next";
  assert.deepEqual(termsOf(`é ${text}`).slice(1), termsOf(text));
});

Deno.test("the list of common words is what its script writes", () => {
  assert.equal(Deno.readTextFileSync(COMMON_WORDS_FILE), commonWordsModule());
});

scenario("two rare words bring a note up, and two everyday ones do not", async (box) => {
  await box.quick("new", "Shrink the downloads", session("earlier"));
  await box.quick(
    "add",
    "Dead end: bsdiff needs 30 GB for the largest pak, so someone would have to check every file.",
    session("earlier"),
  );
  assert.match(
    await promptSays(box, "Could we try bsdiff on each pak, before lunch?", "a"),
    /30 GB/,
  );
  assert.equal(await promptSays(box, "Could someone check this file before lunch?", "b"), "");
  await box.quick(
    "add",
    "Finding: a full disk broke the re-run, e.g. at night.",
    session("earlier"),
  );
  for (const prompt of ["Please re-run it", "Add more tests, e.g. for empty input"]) {
    assert.equal(await promptSays(box, prompt, "d"), "", prompt);
  }
  await box.quick(
    "add",
    "Dead end: es ist nicht der Cache, und auch nicht die Platte.",
    session("earlier"),
  );
  assert.equal(await promptSays(box, "Ist der Knopf nicht auch zu klein?", "c"), "");
});

scenario(
  "a prompt is told only of dead ends, with their goal",
  async (box) => {
    const as = session("earlier");
    await box.quick("new", "Cut the memory use of the kitchen display", as);
    await box.quick(
      "add",
      "Dead end: we tried jemalloc for a week, and memory grew just as fast.",
      as,
    );
    await box.quick("add", "Finding: the kitchen display leaks one timer for each ticket.", as);
    await box.quick("add", "Finding: the kitchen display is restarted by hand each night.", as);
    assert.match(
      await promptSays(box, "Would jemalloc cut the memory?", "a"),
      /for the goal 'Cut the memory use.*just as fast/,
    );
    assert.equal(await promptSays(box, "Why does the kitchen display leak?", "b"), "");
    const plan = `# Plan\n${"- Would jemalloc cut the memory?\n".repeat(8)}`;
    assert.equal(await promptSays(box, plan, "d"), "");
    assert.equal(
      await promptSays(box, "<task-notification>jemalloc memory grew</task-notification>", "e"),
      "",
    );
    assert.equal(await promptSays(box, "Give the kitchen staff a bigger logo.", "c"), "");
  },
);

scenario("a step is not offered a dead end that it rests on", async (box) => {
  await box.quick("new", "Store the cache");
  await box.quick("add", "Dead end: classic-level needs a native build.");
  await box.quick("add", "So it has to be pure JavaScript.", "--because", 1);
  const decision = "Decision: drop classic-level.";
  assert.equal((await box.json("add", decision, "--because", 2)).related, undefined);
  assert.match((await box.json("add", decision)).related, /native build/);
});

scenario(
  "a dead end that the writer knows does not crowd out one that it does not",
  async (box) => {
    await box.quick("new", "Logins", session("earlier"));
    await box.quick(
      "add",
      "Dead end: Redis for sessions: eviction logs users out",
      session("earlier"),
    );
    await box.quick("new", "Carts");
    await box.quick("add", "Dead end: Redis sessions behind haproxy with eviction on lose carts");
    const decision = "Decision: Redis sessions behind haproxy, with eviction off";
    assert.match((await box.json("add", decision, "--because", 1)).related, /logs users out/);
  },
);

Deno.test("a dead end that thousands of chains repeat is still offered", () => {
  const { view } = new Builder("Why is checkout slow?")
    .step("Raising the pool to 80 connections changed nothing.", { kind: "dead-end" });
  const index = new PassageIndex(Array(5000).fill({ segment: segmentOf(notesOf(view.standing)) }));
  const proposal = proposalOf("Should we raise the pool to 40 connections?");
  assert.equal(overlappingNotes(index, proposal, "prompt")[0].passageIndex, 1);
});

scenario("the index is a cache, and keeps nothing that was erased", async (box) => {
  const chain = await earlierTask(box);
  const calls = range(400).map((n) =>
    JSON.stringify({ thought: `Filler ${n}. ${"More words here. ".repeat(20)}` })
  );
  await box.text("import", box.write("calls.jsonl", calls.join("\n")));
  const ask = () => box.text("recall", "classic-level on Alpine");
  const answer = await ask();
  const folder = join(box.state, "cache", "recall");
  const [name] = Object.keys(filesUnder(folder));
  const bytes = Deno.readFileSync(join(folder, name));
  for (
    const damaged of [
      bytes.subarray(0, 99),
      bytes.with(bytes.length - 9, ~bytes.at(-9)),
      new Uint8Array(),
    ]
  ) {
    Deno.writeFileSync(join(folder, name), damaged);
    assert.equal(await ask(), answer);
  }
  await box.json("redact", 3, "--chain", chain);
  assert.deepEqual(filesUnder(folder), {});
  assert.doesNotMatch(await ask(), /Alpine/);
  await box.json("rm", chain);
  assert.deepEqual(filesUnder(folder), {});
});

scenario("a note that is in doubt is not offered", async (box) => {
  const proposal = "Let's keep the cache in classic-level.";
  await box.quick("new", "Store the cache");
  await box.quick(
    "add",
    "Dead end: classic-level cannot keep the cache, as it needs a native build.",
  );
  assert.match(await promptSays(box, proposal, "a"), /native build/);
  await box.quick("add", "Finding: there are no prebuilt binaries.", "--confirms", 1);
  await box.quick("add", "The newest version has them.", "--refutes", 2);
  assert.doesNotMatch(await promptSays(box, proposal, "b"), /native build/);
});

scenario("a short goal that names an earlier chain's subject gets its findings", async (box) => {
  const as = session("earlier");
  await box.quick("new", "Find out why marked takes seconds on one document", as);
  await box.quick("add", "Finding: marked's inline tokenizer backtracks on nested emphasis.", as);
  await box.quick("add", "Decision: pin marked to 12 until the tokenizer is fixed.", as);
  await box.quick("new", "Rotate the signing keys", session("other"));
  assert.match(
    (await box.json("new", "marked is slow on a long table: why?")).related,
    /backtracks/,
  );
});

scenario(
  "a new goal gets what was found about a tool that it names, and no other goal does",
  async (box) => {
    const as = session("earlier");
    await box.quick("new", "Pick a Markdown renderer", as);
    await box.quick("add", "Finding: marked needs 9 s for 5,000 rows.", as);
    for (const n of range(6)) await box.quick("add", `Finding: candidate ${n} has no types.`, as);
    const relatedTo = async (goal, name) => (await box.json("new", goal, session(name))).related;
    assert.match(await relatedTo("marked is slow on a long table: why?", "a"), /needs 9 s/);
    assert.equal(
      await relatedTo("Rotate the signing keys, which takes a long time", "b"),
      undefined,
    );
  },
);

scenario("an index whose checksum is wrong is not believed", async (box) => {
  const chain = await earlierTask(box);
  const calls = range(400).map((n) =>
    JSON.stringify({ thought: `Filler ${n}. ${"More words. ".repeat(20)}` })
  );
  await box.text("import", box.write("calls.jsonl", calls.join("\n")));
  await box.text("recall", "Alpine");
  const folder = join(box.state, "cache", "recall");
  const path = join(folder, Object.keys(filesUnder(folder))[0]);
  const words = new Int32Array(Deno.readFileSync(path).buffer);
  const [code] = termsOf("Alpine").map(termCode);
  assert.ok(words.includes(code));
  Deno.writeFileSync(path, new Uint8Array(words.map((word) => word === code ? 1 : word).buffer));
  assert.match(await box.text("recall", "Alpine"), new RegExp(`^${chain}:3 `));
});
