import assert from "node:assert/strict";
import * as fc from "fast-check";
import { decideCompletion } from "../../lib/tree/decide.ts";
import { measure } from "../../lib/tree/metrics/measures.ts";
import { scoresOf, summaryLine } from "../../lib/tree/metrics/scores.ts";
import { analysisJson } from "../../lib/render/analysis.ts";
import { Builder, check, treeMoves } from "../support/chains.ts";
import { flatten } from "../support/model.ts";
import { filesUnder, fixture, range, scenario } from "../support/sandbox.ts";
import { tokens } from "../support/tokens.ts";

const trees = fc.array(fc.oneof(...treeMoves()), { maxLength: 60, size: "max" });
const scores = (built) => scoresOf(measure(built.chain.tree.tops));
const analysis = (built) =>
  analysisJson({ source: "fresh", tops: built.chain.tree.tops, scores: scores(built) });

scenario("the worked example gives its summary line", async (box) => {
  assert.equal(await box.text("fractal", "summarize"), "D0|C0%|P[]|E[]|S0%\n");
  const { chain, id, parts } = await box.json(
    "fractal",
    "breakdown",
    "Why is checkout slow?",
    "--pattern",
    "Problem-Solution",
  );
  assert.deepEqual([id, parts.at(-1)], ["t1", {
    id: "t1.4",
    thought: "Validation: how will we know that it works?",
  }]);
  const summary =
    "D1|C20%|P[deepening(4), expansion(1)]|E[Systematic Exploration(40%), Iterative Refinement(40%)]|S18%";
  assert.deepEqual(await box.json("fractal", "done", "t1.1"), {
    chain,
    id: "t1.1",
    summary,
    next: "t1.2",
  });
  assert.equal(await box.text("fractal", "summarize"), summary + "\n");
  const { metrics, status, required_next_action: action } = await box.json(
    "fractal",
    "analyze",
    "--json",
  );
  assert.deepEqual(metrics, {
    completion_ratio: 0.2,
    branching_factor: 4,
    depth_consistency: 0,
    cross_branch_similarity: 1,
    structural_complexity: 0.31,
    pattern_stability: 0,
  });
  assert.deepEqual(status, {
    completion: "incomplete",
    needs_attention: true,
    total_thoughts: 5,
    unresolved_thoughts: 4,
  });
  assert.deepEqual([action.tool, action.params.parentId], ["breakDownThought", "t1.2"]);
  assert.equal((await box.json("show", "--json")).goal, "Why is checkout slow?");
});

Deno.test("each metric and pattern of the documented tree has its documented value", () => {
  const built = new Builder().thought("t1").thought("a", { parentId: "t1" }).thought("b", {
    parentId: "t1",
    deeper: true,
  })
    .thought("c", { parentId: "t1", complete: true }).thought("a1", {
      parentId: "t1.1",
      complete: true,
    }).thought("a2", { parentId: "t1.1", complete: true });
  const { metrics, patterns, recommendations } = analysis(built);
  assert.deepEqual(metrics, {
    completion_ratio: 0.5,
    branching_factor: 2.5,
    depth_consistency: 0.67,
    cross_branch_similarity: 0.78,
    structural_complexity: 0.33,
    pattern_stability: 0.67,
  });
  assert.deepEqual(patterns.key_patterns, [
    { type: "completion", strength: 0.5, evolution: ["terminal", "terminal"] },
    { type: "expansion", strength: 0.33, evolution: ["balanced", "balanced"] },
    { type: "deepening", strength: 0.17, evolution: ["active"] },
  ]);
  assert.deepEqual(patterns.emergent_properties.map(Object.values), [
    ["Cross-Scale Resonance", 0.33],
    ["Iterative Refinement", 0.29],
    ["Balanced Development", 0.29],
    ["Systematic Exploration", 0.24],
  ]);
  assert.equal(
    summaryLine(scores(built)),
    "D2|C50%|P[completion(3), expansion(2)]|E[Cross-Scale Resonance(33%), Iterative Refinement(29%)]|S50%",
  );
  assert.deepEqual(recommendations, [
    "Conclude t1.1: its parts are complete.",
    "Develop t1.2: it needs deeper analysis.",
  ]);
});

Deno.test("every pattern shows in each of its variations", () => {
  // A thought and its sub-thoughts: c is complete, d needs deeper analysis, s is split.
  const cases = {
    expansion: {
      focused: ["", ""],
      balanced: ["", "", "", "", ""],
      broad: ["", "", "", "", "", ""],
    },
    completion: { terminal: ["c"], partial: ["c", "", "c"], composite: ["c", "c"] },
    deepening: { refined: ["cd"], cascading: ["d", "d"], active: ["d", "d", ""] },
    branching: {
      parallel: ["", "", "", ""],
      divergent: ["", "s", "s", "s"],
      hybrid: ["", "s", "", ""],
    },
    convergence: { early: ["", "c", "c", ""], late: ["", "c", "", ""], balanced: ["", "c", ""] },
    transformation: { complete: ["c", "d"], mixed: ["", "cd", "d"], partial: ["", "d"] },
  };
  for (const [type, variations] of Object.entries(cases)) {
    for (const [variation, family] of Object.entries(variations)) {
      const built = new Builder();
      family.forEach((marks, index) => {
        built.thought("x", {
          parentId: index > 0 ? "t1" : undefined,
          complete: marks.includes("c"),
          deeper: marks.includes("d"),
        });
        if (marks.includes("s")) built.thought("x", { parentId: `t1.${index}` });
      });
      assert.equal(
        scores(built).patterns.find((pattern) => pattern.type === type).evolution[0],
        variation,
        `${type} ${variation}`,
      );
    }
  }
});

Deno.test("advice covers wide, narrow and prematurely complete thoughts, and C100% means all", () => {
  const wide = new Builder().thought("top");
  for (const n of range(250)) wide.thought("x", { parentId: "t1", complete: n > 0 });
  assert.match(summaryLine(scores(wide)), /\|C99%\|/);
  assert.match(analysis(wide).recommendations[1], /^Group the 250 parts of t1/);
  const narrow = new Builder().thought("x");
  for (const depth of range(4, 0)) narrow.thought("x", { parentId: "t1" + ".1".repeat(depth) });
  assert.match(analysis(narrow).recommendations[0], /^TextStyle for alternatives under t1:/);
  assert.match(
    analysis(new Builder().thought("x", { complete: true }).thought("y", { parentId: "t1" }))
      .recommendations[0],
    /or reopen it/,
  );
});

Deno.test("every metric is finite and in range, and completing a thought never lowers the strength", async () => {
  await check(
    fc.property(trees, fc.nat(), (played, pick) => {
      const built = new Builder().play(played);
      const { metrics: { branching_factor: width, ...metrics }, patterns, recommendations } =
        analysis(built);
      const strengths = [...patterns.key_patterns, ...patterns.emergent_properties].map((
        { strength },
      ) => strength);
      for (
        const value of [...Object.values(metrics), ...strengths, patterns.overall_strength]
      ) assert.ok(value >= 0 && value <= 1);
      assert.ok(Number.isFinite(width) && recommendations.length <= 3);
      const ids = [...built.chain.tree.byId.keys()];
      if (ids.length === 0) return;
      const before = scores(built).overallStrength;
      assert.ok(
        scores(built.take(decideCompletion(built.chain.tree, ids[pick % ids.length])))
          .overallStrength >= before,
      );
    }),
    500,
  );
});

scenario(
  "repeating next and done finishes the tree, and the brief knows where it is",
  async (box) => {
    await box.json(
      "fractal",
      "breakdown",
      "Ship it",
      "--into",
      "Find it, fast",
      "--into",
      "Fix it",
    );
    await box.json("fractal", "breakdown", "--of", "t1.2", "--into", "Patch", "--into", "Test", {
      stdin: "piped",
    });
    await box.json("add", "A note", "--on", "t1.1");
    assert.match(
      await box.text("fractal", "next"),
      /^t1 .*Ship it\n {2}t1\.1 \[next.*Find it, fast\n#1 \[on t1\.1\] A note\n$/,
    );
    assert.match(
      (await box.json("add", "Too early", "--done")).warning,
      /open thoughts t1\.1, t1\.2\.1, t1\.2\.2/,
    );
    const order = [];
    for (
      let next = await box.json("fractal", "next", "--json");
      next.id;
      next = await box.json("fractal", "next", "--json")
    ) {
      const brief = await box.text("resume");
      assert.ok(
        brief.includes(`Plan: ${order.length} of 5 done\n`) &&
          brief.includes(`\n${next.id} next: ${next.thought}\n`),
      );
      if (order.length > 0) assert.ok(brief.includes(`→ outcome of ${order.at(-1)}\n`));
      await box.json("fractal", "done", next.id, "-", { input: `outcome of ${next.id}` });
      order.push(next.id);
    }
    assert.deepEqual(order, ["t1.1", "t1.2.1", "t1.2.2", "t1.2", "t1"]);
    assert.match(await box.text("fractal", "summarize"), /\|C100%\|/);
    assert.equal((await box.json("fractal", "analyze", "--json")).required_next_action, null);
    assert.doesNotMatch(await box.text("resume"), /^t1\./m);
    assert.match((await box.json("fractal", "reopen", "t1.2")).warning, /until t1 is reopened/);
    assert.equal((await box.json("fractal", "reopen", "t1")).next, "t1.2");
    const [reopened] = await box.json("fractal", "tree", "t1.2", "--depth", 0, "--json");
    assert.deepEqual([
      reopened.isComplete,
      reopened.needsDeeperAnalysis,
      reopened.outcome,
      reopened.subThoughts,
    ], [false, true, undefined, []]);
    assert.match(
      (await box.json("fractal", "done", "t1", { stdin: "piped" })).warning,
      /open sub-thoughts: t1\.2/,
    );
  },
);

scenario("ids go on from a chosen one, and bad requests change nothing", async (box) => {
  await box.refuses(["fractal", "add", "x", "--parent", "nope"], 1, /no current chain/);
  await box.refuses(
    ["fractal", "add", "x", "--parent", "nope", "--file", "new.jsonl"],
    1,
    /no thought/,
  );
  assert.equal(
    (await box.json("fractal", "breakdown", "x", "--pattern", "abstract-concrete", "--dry-run"))
      .parts.length,
    4,
  );
  assert.deepEqual(filesUnder(box.root), {});
  const add = async (...flags) => (await box.quick("fractal", "add", "x", ...flags)).id;
  assert.deepEqual([
    await add("--id", "tech1"),
    await add("--parent", "tech1"),
    await add("--id", "t3"),
    await add("--parent", "root"),
    await add("--id", "root"),
    await add("--parent", "root"),
  ], ["tech1", "tech1.1", "t3", "t4", "root", "root.1"]);
  await box.refuses(["fractal", "add", "x", "--id", "tech1"], 1, /taken/);
  await box.refuses(["fractal", "done", "t9"], 1, /no thought "t9"[^]*fractal tree/);
  await box.refuses(["fractal", "reopen", "t3"], 1, /already open/);
  await box.refuses(["fractal", "breakdown", "x", "--pattern", "spiral"], 2, /problem-solution/);
  await box.refuses(["fractal", "breakdown", "x", "--pattern", "custom"], 2, /no parts[^]*--into/);
  await box.refuses(["fractal", "breakdown", "x", "--of", "t3", "--into", "a"], 2, /no TEXT/);
});

scenario(
  "an acknowledgement is at most 80 tokens down to depth 10, and depth 101 is refused",
  async (box) => {
    let parent = "root";
    for (const depth of range(101, 0)) {
      const ack = await box.text("fractal", "add", "x", "--deeper", "--parent", parent, {
        inProcess: true,
      });
      if (depth <= 10) assert.ok(tokens(ack) <= 80, ack);
      assert.equal(JSON.parse(ack).depth, depth);
      parent = JSON.parse(ack).id;
    }
    await box.refuses(["fractal", "add", "x", "--parent", parent], 1, /depth limit of 100/);
    await box.refuses(
      ["fractal", "breakdown", "x", "--parent", parent.slice(0, -2), "--into", "y"],
      1,
      /depth limit/,
    );
    const saved = box.write("deep.json", await box.text("fractal", "tree", "--json"));
    assert.equal((await box.json("import", saved)).thoughts, 101);
  },
);

scenario(
  "the cache lasts 5 and 30 minutes, holds no text, cleans up, and may fail",
  async (box) => {
    const start = Date.now();
    const sourceAt = async (minutes, command, ...flags) => {
      box.now = () => new Date(start + minutes * 60_000);
      return (await box.quick("fractal", command, "--json", ...flags)).source;
    };
    const entries = () => filesUnder(`${box.state}/cache`);
    await box.quick("fractal", "add", "private words", "--id", "private-id", "--deeper");
    assert.deepEqual([
      await sourceAt(0, "analyze"),
      await sourceAt(4.99, "analyze"),
      await sourceAt(5, "analyze"),
    ], ["fresh", "cache", "fresh"]);
    assert.deepEqual([
      await sourceAt(5, "summarize"),
      await sourceAt(34.99, "summarize"),
      await sourceAt(35, "summarize"),
    ], ["fresh", "cache", "fresh"]);
    assert.equal(Object.keys(entries()).length, 1);
    assert.deepEqual([
      await sourceAt(35, "summarize", "--force"),
      await sourceAt(35, "summarize", "private-id"),
      await sourceAt(0, "summarize"),
    ], ["fresh", "fresh", "fresh"]);
    assert.doesNotMatch(JSON.stringify(entries()), /private/);
    assert.equal((await box.json("fractal", "summarize", "--json")).source, "cache");
    for (const [name, text] of Object.entries(entries())) {
      box.write(
        `${box.state}/cache/${name}`,
        text.replace('"complete":0', '"complete":1'),
      );
    }
    assert.match(await box.text("fractal", "summarize"), /\|C0%\|/);
    Deno.removeSync(`${box.state}/cache`, { recursive: true });
    box.write(`${box.state}/cache`, "in the way");
    assert.equal((await box.json("fractal", "analyze", "--json")).source, "fresh");
  },
);

scenario("a cached result equals a fresh one after any change at any depth", async (box) => {
  await check(
    fc.property(
      fc.array(fc.tuple(fc.constantFrom("add", "add", "done", "reopen"), fc.nat(), fc.nat()), {
        minLength: 8,
        maxLength: 12,
      }),
      async (changes) => {
        await box.quick("new", "goal");
        const ids = [(await box.quick("fractal", "add", "top")).id];
        for (const [change, target, scope] of changes) {
          const analyze = (...flags) =>
            box.quick("fractal", "analyze", ids[scope % ids.length], "--json", ...flags);
          await analyze();
          const id = ids[target % ids.length];
          const { code, stdout } = await box.here([
            "fractal",
            ...change === "add" ? ["add", "x", "--deeper", "--parent", id] : [change, id],
          ]);
          assert.ok(code === 0 || change === "reopen");
          const [first, cached, fresh] = [
            await analyze(),
            await analyze(),
            await analyze("--force"),
          ];
          assert.deepEqual([{ ...first, source: "cache" }, cached], [cached, {
            ...fresh,
            source: "cache",
          }]);
          if (change === "add") ids.push(JSON.parse(stdout).id);
        }
      },
    ),
    15,
  );
});

scenario(
  "FRACTAL_STORAGE_FILE reads a JSON tree as it is, and converts it on the first write",
  async (box) => {
    const original = Deno.readTextFileSync(fixture("import/tree.json"));
    const env = {
      FRACTAL_STORAGE_FILE: box.write("tree.json", "\ufeff" + original.replaceAll("\n", "\r\n")),
    };
    const before = filesUnder(box.project);
    assert.deepEqual(await box.json("fractal", "tree", "--json", { env }), JSON.parse(original));
    await box.refuses(["fractal", "add", "x", "--parent", "nope"], 1, /no thought/, { env });
    const added = await box.json("fractal", "add", "One more", "--parent", "db", { env });
    const kept = /the original is (.*)$/.exec(added.warning)[1];
    assert.equal(filesUnder(box.project)[kept.slice(box.project.length + 1)], before["tree.json"]);
    const after = flatten(await box.json("fractal", "tree", "--json", { env })).filter((
      { thoughtId },
    ) => thoughtId !== added.id);
    const bare = (thoughts) => thoughts.map((thought) => ({ ...thought, subThoughts: [] }));
    assert.deepEqual(bare(after), bare(flatten(JSON.parse(original))));
    for (const content of [undefined, "", "[]\n"]) {
      const file = {
        env: {
          FRACTAL_STORAGE_FILE: content === undefined
            ? "new/missing.json"
            : box.write("empty.json", content),
        },
      };
      assert.deepEqual(await box.json("fractal", "tree", "--json", file), []);
      assert.equal((await box.json("fractal", "add", "First", file)).id, "t1");
    }
  },
);
