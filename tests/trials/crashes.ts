/** Writes that are killed or torn on purpose. Kills at random moments find nothing, so these aim. */
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import {
  assertNoTrace,
  decode,
  exists,
  filesUnder,
  fixture,
  quoted,
  range,
  Sandbox,
  THINK,
} from "../support/sandbox.ts";
import { send } from "./copies.ts";
import { seeded } from "./random.ts";

const LONG = "A long step, so that writing it takes a while. 长 ".repeat(9000).trim();

function listing(folder) {
  try {
    return [...Deno.readDirSync(folder)].map(({ name }) =>
      `${name} ${Deno.statSync(join(folder, name)).size}`
    ).sort().join();
  } catch {
    return "";
  }
}

/** Sends SIGKILL as soon as `folder` has been seen to change `changes` times. */
function killAtChange(box, args, folder, changes, input = "") {
  const source = box.write(join(box.root, "stdin"), input);
  let seen = listing(folder);
  const child = box.spawn([
    "-c",
    `exec ${[...THINK, ...args].map(quoted).join(" ")} < ${quoted(source)}`,
  ], { program: ["sh"] });
  for (let deadline = Date.now() + 20_000; changes > 0 && Date.now() < deadline;) {
    const now = listing(folder);
    // Once it has begun, the write may end without showing another change.
    if (now !== seen) [seen, changes, deadline] = [now, changes - 1, Date.now() + 20];
  }
  child.kill("SIGKILL");
  return child.output();
}

/** Lets no file grow past `bytes`, which tears a write there for certain. Only bash fixes the unit. */
function runUnderSizeLimit(box, args, bytes, input = "") {
  const source = box.write(join(box.root, "stdin"), input);
  const script = `ulimit -c 0; ulimit -f ${Math.ceil(bytes / 1024)}; exec ${
    [...THINK, ...args].map(quoted).join(" ")
  } < ${quoted(source)}`;
  // With no cache folder, Deno itself writes nothing that could hit the limit first.
  return box.spawn(["-c", script], { program: ["bash"], env: { DENO_DIR: "/dev/null/none" } })
    .output();
}

async function seededChain(box, ...flags) {
  await box.quick("new", "goal", ...flags);
  for (const text of ["first", LONG, "third"]) await box.quick("add", text);
  return box.logPath();
}

const textsOf = async (box, ...flags) =>
  (await box.quick("show", "--json", ...flags)).steps.map(({ text }) => text);
const isOneOf = (actual, allowed) =>
  assert.ok(allowed.some((value) => JSON.stringify(value) === JSON.stringify(actual)));

/** Each sets a scene, has `interrupt` run its command, and checks what is left. It returns whether a line was torn. */
const VICTIMS = {
  async add(box, interrupt) {
    const path = await seededChain(box);
    const size = Deno.statSync(path).size;
    const acknowledged = await interrupt(
      ["add"],
      dirname(path),
      [size + 1, size + LONG.length],
      LONG + "!",
    );
    const bytes = Deno.readFileSync(path);
    const before = ["first", LONG, "third"];
    const kept = await textsOf(box);
    isOneOf(kept, [[...before, LONG + "!"], ...acknowledged ? [] : [before]]);
    assert.equal((await box.json("add", "after")).step, kept.length + 1);
    assert.deepEqual(await textsOf(box), [...kept, "after"]);
    const isTorn = kept.length === 3 && bytes.length > size;
    assert.equal(
      Object.keys(filesUnder(dirname(path))).filter((name) => name.includes(".torn-")).length,
      Number(isTorn),
    );
    return isTorn;
  },
  async "new --file"(box, interrupt) {
    const path = await seededChain(box, "--file", "logs/chain.jsonl");
    const acknowledged = await interrupt(
      ["new", "--file", path],
      dirname(path),
      [1, LONG.length],
      LONG,
    );
    isOneOf((await box.quick("show", "--json", "--file", path)).goal, [
      LONG,
      ...acknowledged ? [] : ["goal"],
    ]);
    await box.json("new", "again", "--file", path);
    const logs = Object.keys(filesUnder(dirname(path))).filter((name) => name.endsWith(".jsonl"));
    const counts = await Promise.all(
      logs.map(async (name) => (await textsOf(box, "--file", `logs/${name}`)).length),
    );
    assert.ok(counts.includes(3));
  },
  async redact(box, interrupt) {
    const path = await seededChain(box);
    const acknowledged = await interrupt(["redact", "1"], dirname(path), [1, LONG.length]);
    isOneOf(await textsOf(box), [
      ["[redacted]", LONG, "third"],
      ...acknowledged ? [] : [["first", LONG, "third"]],
    ]);
    await box.json("redact", 2);
    assert.ok(!JSON.stringify(filesUnder(dirname(path))).includes("takes a while"));
  },
  async import(box, interrupt) {
    const path = await seededChain(box);
    const calls = box.write(
      "calls.jsonl",
      range(3).map((n) => JSON.stringify({ thought: `${n}. ${LONG}` })).join("\n"),
    );
    const acknowledged = await interrupt(["import", calls], dirname(path), [1, 3 * LONG.length]);
    isOneOf((await box.quick("list", "--json")).map(({ steps }) => steps), [
      [3, 3],
      ...acknowledged ? [] : [[3]],
    ]);
    await box.json("import", calls);
    assert.deepEqual((await box.quick("list", "--json")).map(({ steps }) => steps), [3, 3]);
  },
  async merge(box, interrupt) {
    const path = await seededChain(box);
    using theirs = new Sandbox();
    await theirs.text("use", (await send(box, theirs)).chain, { inProcess: true });
    const more = range(3).map((n) => `${n}. ${LONG}`);
    for (const text of more) await theirs.quick("add", text);
    await box.quick("add", "ours");
    const copy = box.write(
      "copy.json",
      await theirs.text("export", "--format", "json", { inProcess: true }),
    );
    const before = ["first", LONG, "third", "ours"];
    const acknowledged = await interrupt(["import", "--merge", copy], dirname(path), [
      1,
      4 * LONG.length,
    ]);
    isOneOf(await textsOf(box), [[...before, ...more], ...acknowledged ? [] : [before]]);
    await box.json("import", "--merge", copy);
    assert.deepEqual(await textsOf(box), [...before, ...more]);
  },
  async upgrade(box, interrupt) {
    const frozen = Deno.readTextFileSync(fixture("v1/state/f2ce75ae3beb0243/tdrgqn.jsonl"));
    const path = box.write("logs/old.jsonl", frozen);
    const before = await textsOf(box, "--file", path);
    const acknowledged = await interrupt(
      ["add", "--file", path],
      dirname(path),
      [1, LONG.length],
      LONG,
    );
    isOneOf(await textsOf(box, "--file", path), [
      [...before, LONG],
      ...acknowledged ? [] : [before],
    ]);
    await box.json("add", "after", "--file", path);
  },
  async setup(box, interrupt) {
    const mine = { notes: LONG };
    const path = box.write(join(box.home, ".claude/settings.json"), JSON.stringify(mine));
    const settings = () => JSON.parse(Deno.readTextFileSync(path));
    await interrupt(["setup", "claude"], dirname(path), [1, LONG.length]);
    assert.equal(settings().notes, LONG);
    await box.text("setup", "claude");
    assert.ok(
      settings().hooks.SessionStart.length === 1 &&
        exists(join(box.home, ".claude/skills/think/SKILL.md")),
    );
    await box.text("setup", "claude", "--remove");
    assert.deepEqual(settings(), mine);
  },
};

/** Half the trials are aimed kills and half are size limits; `add` gets as many as the rest together. */
export async function crashes(trials, seed = 1) {
  const random = seeded(seed);
  const victims = Object.keys(VICTIMS).slice(1).flatMap((name) => ["add", name]);
  const counts = {
    trials,
    kills: 0,
    sizeLimits: 0,
    stoppedBeforeAcknowledging: 0,
    tornLines: 0,
    tornByKill: 0,
  };
  for (const trial of range(trials, 0)) {
    using box = new Sandbox();
    const isKill = Math.floor(trial / victims.length) % 2 === 0;
    const victim = victims[trial % victims.length];
    const isTorn = await VICTIMS[victim](box, async (args, folder, [least, most], input) => {
      const { success, stdout, stderr } = isKill
        ? await killAtChange(box, args, folder, victim === "add" ? 1 : 1 + random.below(4), input)
        : await runUnderSizeLimit(box, args, least + random.below(most - least - 1024), input);
      assertNoTrace({ stderr: decode(stderr) });
      const acknowledged = success || decode(stdout).startsWith('{"chain"');
      if (!acknowledged) counts.stoppedBeforeAcknowledging++;
      return acknowledged;
    });
    counts[isKill ? "kills" : "sizeLimits"]++;
    if (isTorn) counts.tornLines++;
    if (isTorn && isKill) counts.tornByKill++;
  }
  return counts;
}
