import assert from "node:assert/strict";
import * as fc from "fast-check";
import { stateOf } from "../../lib/chain/status.ts";
import { chainView } from "../../lib/chain/view.ts";
import { kindOfLabel } from "../../lib/log/kinds.ts";
import { Builder, check, moves } from "../support/chains.ts";
import { naiveStates } from "../support/model.ts";
import { fixture, jsonLines, POSIX, quoted, range, scenario } from "../support/sandbox.ts";
import { tokens } from "../support/tokens.ts";

scenario("the checkout sample names what went stale and briefs what holds", async (box) => {
  const acks = jsonLines((await box.sh(`sh ${quoted(fixture("samples/checkout.sh"))}`)).stdout);
  assert.deepEqual([acks[5].closed, acks[7].stale], [[4], [6]]);
  assert.deepEqual(acks.filter(({ related }) => related), []);
  assert.equal(acks[15].warning, "concluded with stale step 6 and open question 12");
  const brief = await box.text("resume");
  assert.ok(tokens(brief) <= 1400);
  assert.match(brief, /^Reasoning record .* concluded, .*\nGoal: .*\nConclusion\n#15 /);
  assert.match(brief, /^Constraints\n#1 .*don't roll back/m);
  assert.match(brief, /^Ruled out\n#4 \(ruled out by #5.*\n#5 .*the longest pause is 31 ms/m);
  assert.match(brief, /^Needs a second look\n#6 \(stale: rests on #3, which #7 refuted\)/m);
  assert.match(brief, /^Open\n#12 /m);
  assert.match(brief, /^#7 \(ruled out #3, which claimed "… Working assumption: a41f9c2 shrank/m);
  assert.doesNotMatch(brief, /^#[38] /m);
}, { POSIX });

Deno.test("a leading label sets the kind", () => {
  const labelled = {
    "Finding: x": "finding",
    "**DEAD END:** x": "dead-end",
    "**Ruled out**: x": "dead-end",
    "open question: x": "question",
    "Dead-end: x": "dead-end",
    "__Action__: x": "action",
  };
  for (const [text, kind] of Object.entries(labelled)) assert.equal(kindOfLabel(text), kind, text);
  for (const text of ["Findings: x", "My finding: x", "Finding x: y", "Note: x"]) {
    assert.equal(kindOfLabel(text), undefined, text);
  }
});

scenario("links settle, undermine and restore steps", async (box) => {
  const { chain } = await box.quick("new", "goal");
  const add = async (...args) => {
    const { chain: _chain, step: _step, ...effects } = await box.json("add", ...args);
    return effects;
  };
  await add("Hypothesis: one");
  await add("two", "--because", 1);
  await add("three", "--because", "#2,1", "--because", 2);
  await add("Question: four");
  assert.deepEqual(await add("five", "--refutes", 1, "--because", 1), {
    stale: [2, 3],
    closed: [1],
  });
  assert.deepEqual(await add("six", "--because", 3, "--answers", 4), { stale: [6], closed: [4] });
  await box.refuses(["add", "x", "--confirms", "1"], 1, /step 5 revised it/);
  assert.deepEqual(await add("seven", "--confirms", 3), {});
  const { steps } = await box.json("show", "--json");
  assert.deepEqual(steps.map(({ state }) => state), [
    "revised",
    "stale",
    "live",
    "live",
    "live",
    "live",
    "live",
  ]);
  assert.deepEqual([steps[2].because, steps[4].revises, steps[4].kind], [[2, 1], 1, "dead-end"]);
  assert.match(
    await box.text("resume"),
    /^#5 \(because #1; refutes #1, which claimed "Hypothesis: one"/m,
  );
  assert.deepEqual(await box.json("retract", 7), {
    chain,
    retracted: 7,
    stale: [3, 6],
    review: [4],
  });
});

Deno.test("staleness agrees with a naive statement of its definition", async () => {
  let staleSeen = 0;
  await check(
    fc.property(moves(), (played) => {
      const { chain, standing } = new Builder().play(played).view;
      const steps = chain.steps.slice(1).map((step) => ({
        ...step,
        retracted: chain.retracted.has(step.step),
      }));
      assert.deepEqual(
        steps.map(({ step }) => stateOf(chainView(standing), step)),
        naiveStates(steps),
      );
      staleSeen += standing.stale.size;
    }),
    2000,
  );
  assert.ok(staleSeen > 1000);
});

Deno.test("a revision that passes through later revisions still undermines what follows them", () => {
  const built = new Builder().step("1").step("2").step("3").step("4", { because: [1, 2, 3] })
    .step("5", { revises: 1 }).step("6", { revises: 2, because: [4] }).step("7", {
      revises: 3,
      because: [6],
    }).step("8", { because: [7] });
  assert.deepEqual(built.view.standing.stale.get(8), { revision: 5, premise: 7 });
});

scenario("evidence is flagged when its lines change, and not when they move", async (box) => {
  const lines = range(30).map((n) => `secret line ${n}`);
  const save = (edited, eol = "\n") => box.write("src/pool.ts", edited.join(eol) + eol);
  const evidence = async () =>
    (await box.json("show", "--json", { cwd: box.project })).steps[0].evidence;
  save(lines);
  await box.quick("new", "goal");
  await box.json("add", "cites", "--evidence", "pool.ts:18-20", { cwd: box.path("src") });
  const cited = { path: "src/pool.ts", from: 18, to: 20 };
  assert.deepEqual(await evidence(), [{ ...cited, changed: false }]);
  assert.doesNotMatch(Deno.readTextFileSync(await box.logPath()), /secret line/);
  save(["\ufeffnew", "lines", ...lines], "\r\n");
  assert.deepEqual(await evidence(), [{ ...cited, changed: false }]);
  save(lines.with(18, "edited"));
  assert.deepEqual(await evidence(), [{ ...cited, changed: true }]);
  assert.match(
    await box.text("resume"),
    /^Needs a second look\n#1 cites \[src\/pool.ts:18-20 changed\]$/m,
  );
  await box.json("add", "still true", "--confirms", 1);
  assert.deepEqual(await evidence(), [{ ...cited, changed: false }]);
  await box.json("retract", 2);
  assert.deepEqual(await evidence(), [{ ...cited, changed: true }]);
  await box.json("add", "two files", "--evidence", "src/pool.ts:1,src/pool.ts");
  assert.deepEqual((await box.json("show", 3, "--json")).steps[0].evidence, [{
    path: "src/pool.ts",
    from: 1,
    to: 1,
    changed: false,
  }, { path: "src/pool.ts", changed: false }]);
});

scenario(
  "evidence that cannot be read warns, never blocks, and the step is stored",
  async (box) => {
    await box.quick("new", "goal");
    box.write("a.txt", "one\n");
    box.write(`${box.home}/outside.txt`, "x\n");
    Deno.symlinkSync(`${box.home}/outside.txt`, box.path("link.txt"));
    Deno.truncateSync(box.write("huge.bin", ""), 50 * 2 ** 30);
    await box.sh("mkfifo pipe");
    const specs = [
      "missing.ts:1",
      "../home/outside.txt",
      "link.txt",
      "pipe:1",
      "/dev/zero",
      ".git",
      "a.txt:5",
      "a.txt:2-1",
      "a.txt:0",
      "huge.bin:1",
    ];
    for (const spec of specs) {
      assert.match(
        (await box.json("add", "x", "--evidence", spec)).warning,
        /^evidence /,
        spec,
      );
    }
    await box.json("add", "x", "--evidence", "a.txt:1");
    await box.sh("rm a.txt; mkfifo a.txt");
    const cited = (await box.json("show", "--json")).steps.map(({ evidence }) => evidence);
    assert.deepEqual(cited.slice(9), [[{ path: "huge.bin", from: 1, to: 1 }], [{
      path: "a.txt",
      from: 1,
      to: 1,
      changed: true,
    }]]);
    assert.deepEqual(cited.slice(0, 9).filter(Boolean), []);
  },
  { POSIX },
);
