/** Copies of one chain, each in a store of its own, that write and merge at random. */
import assert from "node:assert/strict";
import { flatten } from "../support/model.ts";
import { range, Sandbox } from "../support/sandbox.ts";
import { seeded } from "./random.ts";

export async function send(from, to, options = { inProcess: true }) {
  const input = await from.text("export", "--format", "json", { inProcess: true });
  return to.json("import", "--merge", "-", { input, ...options });
}

/** All that the copies must agree on. Texts are unique, so they stand for the numbers, which differ. */
export async function substance(box) {
  const { steps, tree, status, log } = await box.quick("export", "--format", "json");
  const thoughts = flatten(tree);
  const textOf = (step) => steps[step - 1]?.text;
  const thoughtOf = (id) => thoughts.find(({ thoughtId }) => thoughtId === id)?.thought;
  const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();
  return {
    status,
    events: log.slice(1).map(({ uid }) => uid).sort(),
    steps: sorted(steps.map(({ text, kind, state, revises, because, amends, on, review }) => [
      text,
      kind,
      state,
      textOf(revises),
      because?.map(textOf),
      textOf(amends),
      thoughtOf(on),
      review !== undefined,
    ])),
    thoughts: sorted(
      thoughts.map((
        { thought, parentId, isComplete, outcome },
      ) => [thought, thoughtOf(parentId), isComplete, outcome]),
    ),
  };
}

export async function divergingCopies(moves, seed) {
  const { below, pick, maybe } = seeded(seed);
  using stack = new DisposableStack();
  const boxes = range(3).map(() => stack.use(new Sandbox()));
  let clock = Date.parse("2026-03-04T14:00:00Z");
  boxes.forEach((box, index) => box.env.THINK_SESSION = `agent ${index}`);
  // Their clocks disagree, as real ones do.
  boxes.forEach((box, index) => box.now = () => new Date((clock += 10) - index * 5000));
  const { chain } = await boxes[0].quick("new", "goal");
  for (const box of boxes.slice(1)) {
    await send(boxes[0], box);
    await box.text("use", chain, { inProcess: true });
  }
  const written = [];
  for (const move of range(moves)) {
    const box = pick(boxes);
    const before = await box.quick("show", "--json");
    const step = () => `${1 + below(before.steps.length + 1)}`;
    const thought = () => pick([...flatten(before.tree).map(({ thoughtId }) => thoughtId), "t1"]);
    const flag = (oneIn, name, value) =>
      maybe(oneIn, () => [`--${name}`, ...value ? [value()] : []]) ?? [];
    const text = `<${move}>`;
    if (below(5) === 0) {
      await send(pick(boxes), box);
      const after = await box.quick("show", "--json");
      assert.deepEqual(
        after.steps.slice(0, before.steps.length).map(({ text }) => text),
        before.steps.map(({ text }) => text),
      );
      continue;
    }
    const add = () => [
      "add",
      text,
      ...flag(3, "kind", () => pick(["hypothesis", "finding", "constraint", "dead-end"])),
      ...flag(4, pick(["revises", "refutes", "amends", "confirms"]), step),
      ...flag(3, "because", step),
      ...flag(8, "branch-from", step),
      ...flag(8, "on", thought),
      ...flag(12, "recaps", () => `1-${step()}`),
      ...flag(12, "done"),
    ];
    const args = pick([
      add,
      add,
      add,
      add,
      () => ["retract", step()],
      () => ["fractal", "add", text, ...flag(2, "parent", thought)],
      () => ["fractal", "done", thought(), text],
      () => ["fractal", "reopen", thought()],
    ])();
    if ((await box.here(args)).code === 0 && args.includes(text)) written.push(text);
  }
  for (const [from, to] of [[0, 1], [1, 2], [2, 0], [2, 1]]) await send(boxes[from], boxes[to]);
  const agreed = await substance(boxes[0]);
  for (const box of boxes) {
    assert.deepEqual(await substance(box), agreed, `seed ${seed}`);
    assert.equal((await send(pick(boxes), box)).events, 0);
    const shown = await box.text("show", { inProcess: true });
    assert.deepEqual(written.filter((text) => !shown.includes(text)), [], `seed ${seed}`);
  }
  return { moves, events: agreed.events.length };
}
