/** Random sequences of every writing command, through the CLI and MCP, against the simple model. */
import assert from "node:assert/strict";
import { connect } from "../support/mcp.ts";
import { ModelChain, observed } from "../support/model.ts";
import { range } from "../support/sandbox.ts";
import { seeded } from "./random.ts";

export async function againstModel(box, moves, seed) {
  const { below, pick, maybe } = seeded(seed);
  await using mcp = await connect(box);
  const chains = [];
  const counts = { moves, refused: 0 };
  let current;

  /** `allowed` is the model's verdict. Returns the acknowledgement, if there is one. */
  async function cli(allowed, args, options) {
    const { code, stdout, stderr } = await box.run(
      args.filter((word) => word !== undefined).map(String),
      options,
    );
    assert.equal(code === 0, allowed, `think ${args.join(" ")}\n${stderr}`);
    if (!allowed) counts.refused++;
    return stdout.startsWith("{") ? JSON.parse(stdout) : undefined;
  }
  const flag = (name, value) => value === undefined ? [] : [`--${name}`, value];
  const start = async (text, ...flags) =>
    chains[chains.push(new ModelChain((await cli(true, ["new", text, ...flags])).chain, text)) - 1];

  for (const move of range(moves)) {
    const text = `<move ${move}>`;
    current ??= await start(`goal before ${move}`);
    const model = below(4) ? current : pick(chains);
    const on = model === current ? [] : ["--chain", model.id];
    const someStep = () => 1 + below(model.steps.length + 1);
    const someThought = () => pick([...model.thoughts.keys(), "unknown"]);
    const addStep = async () => {
      const branch = maybe(4, () => pick(["a", "b"]));
      const step = {
        text,
        branch,
        branchFrom: branch && maybe(2, someStep),
        revises: maybe(4, someStep),
        because: maybe(2, () => [someStep(), someStep()]),
        confirms: maybe(6, () => [someStep()]),
        on: maybe(8, someThought),
        done: maybe(8, () => true),
      };
      const flags = [
        ...flag("branch-id", branch),
        ...flag("branch-from", step.branchFrom),
        ...flag("revises", step.revises),
        ...flag("because", step.because),
        ...flag("confirms", step.confirms),
        ...flag("on", step.on),
      ];
      const before = model.expected.steps;
      const ack = await cli(model.add(step), ["add", text, ...flags, step.done && "--done", ...on]);
      const stale = model.expected.steps.filter(([n, , , state]) =>
        state === "stale" && before[n - 1]?.[3] !== "stale"
      ).map(([n]) => n);
      if (ack) {
        assert.deepEqual([ack.chain, ack.step, ack.stale ?? []], [
          model.id,
          model.steps.length,
          stale,
        ]);
      }
    };
    const viaMcp = async (allowed, tool, input) =>
      assert.equal(!(await mcp.raw(tool, { ...input, chain: model.id })).isError, allowed);
    const [step, thought, parentId] = [someStep(), someThought(), maybe(2, someThought)];
    await pick([
      ...range(8).map(() => addStep),
      () => viaMcp(model.add({ text }), "sequentialthinking", { thought: text }),
      () =>
        viaMcp(
          model.add({
            text,
            revises: model.steps[step - 1]?.retracted === false ? step : undefined,
          }),
          "sequentialthinking",
          { thought: text, revisesThought: step },
        ),
      () => cli(model.retract(step), ["retract", step, ...on]),
      () => cli(model.redact(step), ["redact", step, ...on]),
      () =>
        cli(model.addThought(model.nextId(parentId), parentId, text), [
          "fractal",
          "add",
          text,
          ...flag("parent", parentId),
          ...on,
        ]),
      () =>
        viaMcp(model.addThought(model.nextId(parentId), parentId, text), "addFractalThought", {
          thought: text,
          parentId,
        }),
      () =>
        cli(["a", "b"].every((part) => model.addThought(model.nextId(thought), thought, part)), [
          "fractal",
          "breakdown",
          "--of",
          thought,
          "--into",
          "a",
          "--into",
          "b",
          ...on,
        ]),
      () => cli(model.setComplete(thought, true), ["fractal", "done", thought, ...on]),
      () =>
        viaMcp(model.setComplete(thought, true), "completeFractalThought", { thoughtId: thought }),
      () => cli(model.setComplete(thought, false), ["fractal", "reopen", thought, ...on]),
      () =>
        pick([
          async () => current = await start(text),
          () => start(text, "--detach"),
          () => cli(true, ["use", (current = model).id]),
          async () => {
            const { chain } = await cli(true, ["import", "-"], {
              input: JSON.stringify({
                session: { title: text },
                thoughts: [{ thought: `imported ${move}` }],
              }),
            });
            chains[chains.push(new ModelChain(chain, text)) - 1].add({ text: `imported ${move}` });
          },
          () => {
            chains.splice(chains.indexOf(model), 1);
            if (model === current) current = undefined;
            return cli(true, ["rm", model.id]);
          },
        ])(),
    ])();
    for (const chain of chains) {
      assert.deepEqual(
        observed(await box.quick("show", "--json", "--chain", chain.id)),
        chain.expected,
        `seed ${seed}, move ${move}`,
      );
    }
    assert.equal((await box.quick("list", "--json")).length, chains.length);
  }
  return counts;
}
