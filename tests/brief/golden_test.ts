/** Whole briefs, byte for byte. After a deliberate change, run with THINK_GOLDEN=write and read the diff. */
import assert from "node:assert/strict";
import { AT, Builder } from "../support/chains.ts";
import { fixture, range, scenario } from "../support/sandbox.ts";

const note = (kind, n) =>
  `The ${kind} of round ${n} concerns src/part${n}.ts. ${
    "It took some time to look into, and the details follow here. ".repeat(n % 4)
  }So the value is ${n * 7} ms.`;

/** Every kind and link, and a tree, in more bytes than any budget here. */
function mixed(built) {
  built.step("The user wants checkout under 400 ms, and asked for a report by Friday.");
  built.thought("Speed up checkout").thought("Find the slow call", { parentId: "t1" })
    .thought("Fix it", { parentId: "t1" });
  for (const n of range(8)) {
    const first = built.chain.lastStep + 1;
    built.step(note("hypothesis", n), { kind: "hypothesis" })
      .step(note("finding", n), { kind: "finding", on: "t1.1" })
      .step(note("decision", n), { kind: "decision", because: [n % 4 ? first + 1 : first] })
      .step(note("action", n), { kind: "action" })
      .step(note("remark", n));
    if (n % 2 === 0) built.step(note("dead end", n), { kind: "dead-end", revises: first });
    if (n % 3 === 0) built.step(note("constraint", n), { kind: "constraint" });
    if (n % 5 === 0) built.step(note("check", n), { confirms: [first] });
  }
  return built;
}

/** Findings and actions that are older than any plain step that fits. */
function unmarked(built) {
  for (const n of range(90)) {
    built.step(`## Part ${n}\n\n${note("survey", n)}`, {
      kind: { 3: "finding", 5: "action", 7: "decision" }[n],
    });
  }
  return built;
}

const CHAINS = {
  checkout: (box) => box.checkout(),
  mixed: (box) => adopt(box, mixed(new Builder("Why is checkout slow?"))),
  unmarked: (box) => adopt(box, unmarked(new Builder("Survey the field"))),
};

function adopt(box, built) {
  box.env.THINK_FILE = box.write("chain.jsonl", built.bytes);
}

for (const [name, record] of Object.entries(CHAINS)) {
  scenario(`the golden briefs of the ${name} chain are unchanged`, async (box) => {
    box.now = () => new Date(AT);
    await record(box);
    for (const budget of [500, 2000, 8000]) {
      const path = fixture(`briefs/${name}-${budget}.txt`);
      const brief = (await box.text("resume", "--budget", budget))
        .replace(/(?<=^Reasoning record )\w+/, "bcdfgh");
      if (Deno.env.get("THINK_GOLDEN") === "write") Deno.writeTextFileSync(path, brief);
      else assert.equal(brief, Deno.readTextFileSync(path), path);
    }
  });
}
