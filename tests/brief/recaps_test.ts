import assert from "node:assert/strict";
import { connect } from "../support/mcp.ts";
import { encode, range, scenario } from "../support/sandbox.ts";

const note = (n) => `Note ${n} says something. ${"It goes on for a while. ".repeat(16)}`.trim();

scenario(
  "a recap is asked for before the brief drops a step, and a chain of any length fits",
  async (box) => {
    await box.quick("new", "goal");
    await box.quick("add", "Constraint: keep the API.");
    await box.quick("add", "Dead end: caching.");
    await box.quick("add", "Next: write the report.");
    const asked = [];
    for (const n of range(400)) {
      const { step, recap, hint } = await box.quick("add", note(n));
      if (!recap) continue;
      if (asked.length === 0) {
        assert.match(await box.text("resume"), /^(?![^]*(?:Shortened|Left out))[^]{5000}/);
      }
      assert.match(hint, new RegExp(`think add --recaps ${recap} .*800 bytes`));
      assert.ok(step - (asked.at(-1) ?? -10) >= 10);
      asked.push(step);
      await box.quick("add", `Summed up. ${"Much was found. ".repeat(49)}`, "--recaps", recap);
    }
    const brief = await box.text("resume");
    assert.ok(encode(brief).length <= 8000);
    assert.match(brief, /keep the API[^]*write the report[^]*caching/);
    const covered = [...brief.matchAll(/^#(\d+) (?:\(recaps (\d+)-(\d+))?/gm)]
      .flatMap((
        [, step, from, to],
      ) => [Number(step), ...from ? range(to - from + 1, Number(from)) : []]);
    const { steps } = await box.json("show", "--json");
    assert.equal(steps.length, 403 + asked.length);
    assert.deepEqual(steps.filter(({ step, recaps }) => !recaps && !covered.includes(step)), []);
  },
);

scenario("a recap needs a second look once a step under it is revised", async (box) => {
  await box.quick("new", "goal");
  for (const text of ["The pool is 10.", "Question: why?", "Other."]) await box.quick("add", text);
  await box.json("add", "So far: a pool of 10.", "--recaps", "1-3");
  assert.match(
    await box.text("resume"),
    /\nOpen\n#2 .*\nRecaps\n#4 \(recaps 1-3\) So far.*\n`think/,
  );
  assert.deepEqual((await box.json("add", "It is 40.", "--revises", 1)).review, [4]);
  assert.match(
    await box.text("resume"),
    /Needs a second look\n#4 \(covers #1, which #5 has since revised/,
  );
  assert.equal((await box.json("search", "other", "--json"))[0].step, 3);
  await box.refuses(["add", "x", "--recaps", "4-9"], 1, /ends at step 5/);
  await box.refuses(["add", "x", "--recaps", "all"], 2, /range/);
});

scenario("MCP asks for a recap in its own words, and takes one", async (box) => {
  await using mcp = await connect(box);
  let reply = {};
  let n = 0;
  while (!reply.recap && n < 40) reply = await mcp.think(note(++n), n);
  assert.match(reply.hint, /^(?!.*think add).*recaps "1-\d+"/);
  await mcp.think("All of it, in short.", n + 1, { recaps: reply.recap });
  assert.match(await mcp.text("resumeThinking"), /\(recaps 1-\d+\) All of it/);
});
