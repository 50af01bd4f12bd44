/** What stands, what is ruled out and what needs a second look, as the brief says it. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { stepStatus } from "../../lib/chain/status.ts";
import { briefOf, Builder, check, moves } from "../support/chains.ts";
import { naiveDuties } from "../support/model.ts";
import { range, scenario } from "../support/sandbox.ts";

const words = (line) => line.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ""));

/** The lines of a brief under one heading. */
const under = (brief, heading) =>
  new RegExp(`^${heading}\\n((?:(?:[#+ ]|The claim).*\\n)*)`, "m").exec(brief)?.[1] ?? "";

const CASES = {
  "a revised constraint is still one": [
    ["'Constraint: Node 18'", "'Node 20 now' --revises 1"],
    { Constraints: /^#2 \(revises #1\) Node 20 now\n$/ },
  ],
  "a refutation outlives the fix of its typo": [
    [
      "'Hypothesis: it is DNS'",
      "'Lookups tke 2 ms' --refutes 1",
      "'Lookups take 2 ms' --revises 2",
    ],
    { "Ruled out": /^#3 .*it is DNS.* Lookups take 2 ms\n$/ },
  ],
  "a hypothesis that a finding revised is ruled out": [
    ["'Hypothesis: it is DNS'", "'Finding: it is the proxy' --revises 1"],
    { "Ruled out": /it is DNS.*it is the proxy/ },
  ],
  "a constraint that refutes is a constraint": [
    ["'Roll it back'", "'Constraint: no rollback' --refutes 1"],
    { Constraints: /no rollback/, "Ruled out": /Roll it back/ },
  ],
  "refuting one hypothesis on a branch leaves the other": [
    [
      "Start",
      "'Hypothesis: A' --branch-from 1",
      "'Hypothesis: B' --branch-id b1",
      "No --refutes 2 --branch-id b1",
    ],
    { Open: /^#3 .*Hypothesis: B\n$/, "Ruled out": /^#4 .*Hypothesis: A.*\n$/ },
  ],
  "what rests on a dead branch is in doubt, and a later note does not reopen it": [
    [
      "Start",
      "'Hypothesis: A' --branch-from 1",
      "'Decision: D' --because 2",
      "'Dead end: no' --branch-id b1",
      "Later --branch-id b1",
    ],
    { "Needs a second look": /^#3 \(rests on #2, which #4 ruled out/, "Ruled out": /^#2 / },
  ],
  "a refuted confirmation shakes what it confirmed, and what rests on that": [
    ["'Hypothesis: A'", "Yes --confirms 1", "'Decision: D' --because 1", "Misread --refutes 2"],
    { "Needs a second look": /^#1 .*\n#3 / },
  ],
  "a stale confirmation does too": [
    ["'Hypothesis: A'", "Measured", "Yes --confirms 1 --because 2", "Remeasured --revises 2"],
    { "Needs a second look": /^#1 \(confirmed by #3, which is stale/ },
  ],
  "a refuted refutation brings the claim back": [
    ["'Hypothesis: A'", "No --refutes 1", "'Wrong host' --refutes 2"],
    { "Needs a second look": /^#1 .*Hypothesis: A/ },
  ],
  "two revisions of one step conflict": [
    ["'It is 1'", "'It is 2' --revises 1", "'It is 3' --revises 1"],
    { "Needs a second look": /^#2 \(conflicts with #3.*\n#3 \(conflicts with #2/ },
  ],
  "an amendment is shown with what it amends": [
    ["'Constraint: no new files'", "Other", "'Tests may be added' --amends 1"],
    { Constraints: /^#1 .*no new files\n.*#3 .*Tests may be added\n$/ },
  ],
  "a confirmed amendment follows its constraint's revision, past a recap": [
    [
      "'Constraint: A'",
      "'Except B' --amends 1",
      "C --revises 1",
      "Yes --confirms 2",
      "Sum --recaps 1-4",
    ],
    { Constraints: /^#3 .*C\n.*#2 .*Except B\n$/ },
  ],
  "an addition to a conclusion does not replace it": [
    ["'Do A' --done", "'And B' --done --amends 1"],
    { Conclusion: /^#1 .*Do A\n.*#2 .*And B\n$/ },
  ],
  "an addition to a next item outlives it": [
    ["'Next: A'", "'And B' --amends 1", "'Did A' --answers 1"],
    { Latest: /#2 .*And B/ },
  ],
  "a conclusion that refutes is not itself ruled out": [
    ["'Hypothesis: clock'", "'It is DNS' --refutes 1 --done", "Later"],
    { "Ruled out": /^The claim of #1, ruled out by #2: "Hypothesis: clock"\n$/ },
  ],
  "a next item stays until it is answered": [
    ["'Next: lint'", "'Next: ship'", "Linted --answers 1"],
    { Next: /^#2 Next: ship\n$/ },
  ],
};

for (const [name, [lines, expected]] of Object.entries(CASES)) {
  scenario(name, async (box) => {
    await box.quick("new", "goal");
    for (const line of lines) await box.quick("add", ...words(line));
    const brief = await box.text("resume");
    for (const [heading, pattern] of Object.entries(expected)) {
      assert.match(under(brief, heading), pattern, brief);
    }
  });
}

scenario("a doubt is in `review`, and leaves `state` alone", async (box) => {
  await box.quick("new", "goal");
  for (const line of ["One", "Two --revises 1", "Three --revises 2"]) {
    await box.quick("add", ...words(line));
  }
  await box.json("retract", 2);
  const { steps } = await box.json("show", "--json");
  assert.deepEqual(steps.map(({ state, review }) => [state, review]), [
    ["live", "conflicts with #3"],
    ["retracted", undefined],
    ["live", "conflicts with #1"],
  ]);
});

scenario("a revision inherits the thought that it is filed under", async (box) => {
  await box.quick("fractal", "breakdown", "goal", "--into", "part");
  await box.quick("add", "Use 10", "--on", "t1.1");
  await box.quick("add", "Use 40", "--revises", 1);
  const next = await box.text("fractal", "next");
  assert.ok(next.includes("Use 40") && !next.includes("Use 10"), next);
});

Deno.test("a long constraint is whole before any finding gets room", () => {
  const rule = range(14).map((n) => `Rule number ${n} says never to touch the files of part ${n}.`);
  const built = new Builder().step(rule.join(" "), { kind: "constraint" });
  for (const n of range(80)) {
    built.step(`Part ${n} is fine. ${"It ran. ".repeat(20)}`, { kind: "finding" });
  }
  assert.ok(briefOf(built).includes(rule.join(" ")));
});

Deno.test("the brief of a random chain does all that the simple model asks of it", async () => {
  const seen = { constraints: 0, next: 0, ruledOut: 0, doubted: 0 };
  await check(
    fc.property(moves(), (played) => {
      // Branches have rules of their own, which the cases above state.
      const built = new Builder().play(played.map((move, index) => ({
        ...move,
        text: `<${index}>`,
        branch: undefined,
        branchFrom: undefined,
      })));
      const steps = built.events.filter(({ type }) => type === "step").map((step) => ({
        ...step,
        retracted: built.chain.retracted.has(step.step),
      }));
      const { view } = built;
      const brief = briefOf(built, 100_000);
      const duties = naiveDuties(steps);
      const isIn = (step, ...headings) =>
        headings.some((heading) => under(brief, heading).includes(steps[step - 1].text));
      const isAmendment = (step) => view.chain.steps[step].amends !== undefined;
      for (const step of duties.constraints) {
        assert.ok(
          isAmendment(step) ? brief.includes(steps[step - 1].text) : isIn(step, "Constraints"),
        );
      }
      for (const step of duties.next) {
        assert.ok(brief.includes(steps[step - 1].text), `next ${step}`);
      }
      for (const step of duties.ruledOut) {
        assert.ok(isIn(step, "Ruled out", "Needs a second look"), `claim ${step}\n${brief}`);
      }
      for (const step of duties.doubted) {
        assert.ok(stepStatus(view, step).reason, `doubt ${step}\n${brief}`);
      }
      for (const key in seen) seen[key] += duties[key].length;
    }),
    1500,
  );
  assert.ok(Object.values(seen).every((count) => count > 100), JSON.stringify(seen));
});
