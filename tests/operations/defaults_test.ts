/** What must not be lost, leaked or reached with nothing but the defaults. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { exists, filesUnder, fixture, POSIX, range, scenario } from "../support/sandbox.ts";
import { body, KEY_MARKER } from "../support/secrets.ts";
import {
  asLines,
  assertShows,
  briefOfRecords,
  claudeRecords,
  hookSays,
} from "../support/transcripts.ts";

const AGENT = { env: { CLAUDE_CODE_SESSION_ID: "agent" } };
const texts = async (box, ...args) =>
  (await box.json("show", "--json", ...args)).steps.map(({ text }) => text);

function cloneOf(box, origin) {
  Deno.removeSync(box.project, { recursive: true });
  box.write(".git/config", `[remote "origin"]\n\turl = ${origin}\n`);
  box.write(".git/description", "");
  box.write(".git/logs/HEAD", `${Math.random()}\n`);
}

scenario(
  "the chains of a deleted checkout come back to a new clone, and no other project",
  async (box) => {
    cloneOf(box, "https://example.com/shop.git");
    await box.json("init");
    const { chain } = await box.json("new", "Find the walrus");
    cloneOf(box, "https://example.com/other.git");
    assert.deepEqual(await box.json("list", "--json"), []);
    assert.match(await box.text("search", "walrus", "--all"), new RegExp(chain));
    cloneOf(box, "https://example.com/shop.git");
    assert.match(await box.text("search", "walrus"), new RegExp(chain));
    await box.json("rm", chain);
    assert.doesNotMatch(JSON.stringify(filesUnder(box.state)), /walrus/);
  },
);

scenario(
  "a store that is stashed and comes back has one chain, with what was written in between",
  async (box) => {
    await box.json("init");
    await box.json("new", "Goal");
    await box.json("add", "Before.");
    const stash = filesUnder(box.path(".think"));
    Deno.removeSync(box.path(".think"), { recursive: true });
    assert.equal((await box.json("add", "Between.")).step, 2);
    for (const [name, content] of Object.entries(stash)) box.write(join(".think", name), content);
    assert.equal((await box.json("add", "After.")).step, 3);
    assert.equal((await box.json("list", "--json")).length, 1);
    assert.deepEqual(await texts(box), ["Before.", "Between.", "After."]);
    assert.doesNotMatch(await box.text("show"), /imported/);
  },
);

scenario("an older copy of a store that comes back takes nothing away", async (box) => {
  await box.json("init");
  const { chain } = await box.json("new", "Goal");
  const stash = filesUnder(box.path(".think"));
  await box.json("add", "Later.");
  await box.json("new", "Another");
  Deno.renameSync(box.path(".think"), join(box.root, "cleaned"));
  for (const [name, content] of Object.entries(stash)) box.write(join(".think", name), content);
  assert.equal((await box.json("list", "--json")).length, 2);
  assert.deepEqual(await texts(box, "--chain", chain), ["Later."]);
});

scenario("an export never replaces the only copy of another chain", async (box) => {
  const { chain } = await box.json("new", "First");
  await box.text("export", "-o", "n.md");
  await box.json("add", "More.");
  await box.text("export", "-o", "n.md");
  await box.json("rm", chain);
  await box.json("new", "Second");
  await box.refuses(["export", "-o", "n.md"], 1, /only copy/);
  await box.text("export", "-o", "n.md", "--force");
});

scenario(
  "an agent's pre-approved call names no file or session outside its project",
  async (box) => {
    for (
      const path of [
        join(box.home, ".claude", "settings.json"),
        "../notes.jsonl",
        ".claude/settings.json",
        ".mcp.json",
        "composer.json",
        ".git/x.jsonl",
      ]
    ) {
      await box.refuses(["new", "Goal", "--file", path], 1, /an agent is calling/, AGENT);
    }
    await box.json("new", "Goal", "--file", "notes/plan.json", AGENT);
    await box.json("new", "Theirs", "--file", "../theirs.jsonl");
    await box.refuses(["show", "--file", "../theirs.jsonl"], 1, /outside this project/, AGENT);
    const sessionIn = (folder, name) =>
      box.write(join(box.home, name), asLines(claudeRecords(folder).user("Mind the walrus.")));
    const [own, other] = [
      sessionIn(box.project, "own.jsonl"),
      sessionIn(join(box.root, "other"), "other.jsonl"),
    ];
    assert.match(await box.text("resume", "--transcript", own, AGENT), /walrus/);
    await box.refuses(["resume", "--transcript", other], 1, /no session of this project/, AGENT);
    assert.match(await box.text("resume", "--transcript", other), /walrus/);
  },
);

scenario("staleness runs through 1,500 chains that each rest on the last", async (box) => {
  const { chain: first } = await box.quick("new", "Root");
  await box.quick("add", "The premise.");
  const path = await box.logPath();
  const [header, step] = Deno.readTextFileSync(path).trim().split("\n").map((line) =>
    JSON.parse(line)
  );
  const { chain: second } = await box.quick("new", "Next");
  await box.quick("add", "It follows.", "--because", `${first}:1`);
  const linked = Deno.readTextFileSync(await box.logPath()).trim().split("\n").at(-1);
  let last = second;
  for (const number of range(1500)) {
    const chain = String(number).padStart(6, "0").replace(/\d/g, (digit) => "bcdfghjklm"[digit]);
    const line = linked.replace(first, last).replace(step.uid, JSON.parse(linked).uid);
    box.write(path.replace(first, chain), `${JSON.stringify({ ...header, chain })}\n${line}\n`);
    last = chain;
  }
  await box.quick("add", "It was wrong.", "--refutes", 1, "--chain", first);
  assert.equal((await box.json("show", "--json", "--chain", last)).steps[0].status, "stale");
  const { chains } = await box.json("status", "--json");
  assert.equal(chains.filter(({ secondLook }) => secondLook.length > 0).length, 1501);
});

scenario("status lists what a conclusion left to do, until it is answered", async (box) => {
  const { chain } = await box.json("new", "Goal");
  await box.json("add", "Add the index.", "--kind", "next");
  await box.json("add", "It was the pool.", "--done");
  assertShows(await box.text("status"), ["Open chains: none", `${chain}:1 Add the index.`]);
  await box.json("new", "Another");
  await box.json("add", "The index is in.", "--answers", `${chain}:1`);
  assertShows(await box.text("status"), [], ["Add the index."]);
});

scenario("a finding that is fixed is settled, and the decision to fix it stands", async (box) => {
  box.write("pool.js", "max = 10\n");
  await box.json("new", "Goal");
  await box.json("add", "The pool is 10.", "--kind", "finding", "--evidence", "pool.js:1");
  await box.json("add", "Raise it.", "--kind", "decision", "--because", 1);
  box.write("pool.js", "max = 40\n");
  const { closed, stale } = await box.json("add", "It is 40 now.", "--answers", 1);
  assert.deepEqual([closed, stale], [[1], undefined]);
  assert.deepEqual((await box.json("show", "--json")).steps.map(({ status }) => status), [
    "settled",
    "live",
    "live",
  ]);
  assertShows(await box.text("resume"), ["#1 (settled by #3)"], ["second look"]);
});

scenario("setup finishes though nobody reads what it prints", async (box) => {
  await box.sh("think setup claude | true");
  assert.match(await box.text("setup", "claude"), /^Nothing to change/);
}, { POSIX });

scenario("what was redacted is not quoted from a transcript either", async (box) => {
  const host = claudeRecords(box.project);
  const secrets = ["plum-walrus-9931", "swordfish", "horse battery staple", "kL2:mN9"];
  const transcript_path = box.write(
    join(box.home, ".claude", "projects", "p", "one.jsonl"),
    asLines(
      host.user(
        "Open the vault at /plum-walrus-9931/x, or else try swordfish or -kXy7=kL2:mN9?pQ.",
      ),
      host.reply("The vault also opens to correct horse battery staple."),
    ),
  );
  const [reference] = (await box.text("recall", "vault swordfish")).match(/\w{6}@\w{6}/);
  await box.json("new", "Goal");
  await box.json(
    "add",
    "Use plum-walrus-9931. The vault code is swordfish. Or Xy7=kL2:mN9?pQ. Or say correct horse battery staple.",
  );
  await box.json("redact", 1);
  const outputs = [
    await box.text("recall", "vault"),
    await box.text("show", reference),
    await box.text("sessions"),
    await box.text("learn"),
    await box.text("resume", "--session", "one"),
    await hookSays(box, { transcript_path }),
  ];
  for (const output of outputs) assertShows(output, ["vault", "[redacted]"], secrets);
  assertShows(JSON.stringify(filesUnder(box.state)), [], secrets);
});

scenario("a secret is masked before its text is cut", async (box) => {
  const token = `ghp_${body(36)}`;
  const { stderr } = await box.run(["show", "--chain", `${"x".repeat(90)}/${token}`]);
  assert.doesNotMatch(stderr, /ghp_/);
  const key = [KEY_MARKER, ...range(200).map(() => body(64))].join("\n");
  const brief = await briefOfRecords(box, claudeRecords(box.project).run("make", key, 2));
  assertShows(brief, ["make"], [body(64).slice(0, 20)]);
});

scenario("our own export is imported word for word, and an edited one is masked", async (box) => {
  await box.json("new", "Goal");
  await box.json("add", "The password is STAND-IN.");
  // As if it had been stored before that form was known.
  const [path, text] = [await box.logPath(), "The password is Xk9mQ2vLp7Rz."];
  box.write(path, Deno.readTextFileSync(path).replace("The password is STAND-IN.", text));
  const exported = await box.text("export", "--format", "json");
  for (
    const [input, expected] of [[exported, text], [
      exported.replaceAll("Xk9m", "Zt4w"),
      "The password is [masked password].",
    ]]
  ) {
    const env = { XDG_STATE_HOME: Deno.makeTempDirSync({ dir: box.root }) };
    const { chain } = await box.json("import", "-", { input, env });
    assert.deepEqual(await texts(box, "--chain", chain, { env }), [expected]);
  }
});

scenario("redact keeps a tree file, and one beside a log that it cannot parse", async (box) => {
  const path = box.write("tree.json", Deno.readFileSync(fixture("import/tree.json")));
  await box.json("redact", "dns", "--file", path);
  assert.match(Deno.readTextFileSync(path), /\[redacted\]/);
  await box.json("add", "A walrus step.", "--file", path);
  const original = box.path(
    Object.keys(filesUnder(box.project)).find((name) => name.includes(".orig-")),
  );
  box.write(original, "{ edited by hand: A walrus step.");
  await box.json("redact", 1, "--file", path);
  assert.ok(exists(original));
  assert.equal(Deno.readTextFileSync(original), "{ edited by hand: [redacted]");
});
