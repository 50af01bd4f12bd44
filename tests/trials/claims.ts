/** Workers that take a tree's parts by claims. */
import assert from "node:assert/strict";
import { flatten } from "../support/model.ts";
import { decode, jsonLines, quoted, range, THINK } from "../support/sandbox.ts";

export async function drainTree(box, workers, parts) {
  const into = range(parts).flatMap((n) => ["--into", `Part ${n}`]);
  const { chain } = await box.json("fractal", "breakdown", "goal", ...into);
  const as = (worker, more) => ({ env: { THINK_SESSION: `worker ${worker}`, ...more } });
  const CLAIM = ["fractal", "next", "--claim", "--json", "--chain", chain];

  async function work(worker, settings) {
    for (;;) {
      const { id } = await box.json(...CLAIM, as(worker, settings));
      if (id === undefined) return;
      const ack = await box.json(
        "fractal",
        "done",
        id,
        `By ${worker}`,
        "--chain",
        chain,
        as(worker),
      );
      assert.equal(ack.warning, undefined);
    }
  }
  async function dieHolding() {
    const script = `${[...THINK, ...CLAIM].map(quoted).join(" ")}; kill -9 $$`;
    const { stdout, signal } = await box.spawn(["-c", script], { program: ["sh"], ...as(0) })
      .output();
    assert.equal(signal, "SIGKILL");
    return JSON.parse(decode(stdout)).id;
  }

  const [orphan] = await Promise.all([dieHolding(), ...range(workers - 1).map((n) => work(n))]);
  const open = async () =>
    flatten((await box.json("show", "--json", "--chain", chain)).tree)
      .filter(({ isComplete }) => !isComplete).map(({ thoughtId }) => thoughtId);
  assert.deepEqual(await open(), ["t1", orphan]);
  await work(1, { THINK_CLAIM_MINUTES: "0" });
  assert.deepEqual(await open(), []);
  const completions = jsonLines(Deno.readTextFileSync(await box.logPath())).filter(({ type }) =>
    type === "complete"
  );
  assert.equal(completions.length, parts + 1);
  return {
    parts,
    completions: completions.length,
    workers: new Set(completions.map(({ by }) => by)).size,
  };
}
