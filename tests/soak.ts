/** `deno task soak`: the long versions of the durability trials, on the compiled binary. */
import { compile, EXECUTABLE } from "../scripts/compile.ts";

if (!Deno.env.get("THINK_BIN")) {
  await compile();
  Deno.env.set("THINK_BIN", EXECUTABLE);
}

// Loaded only now, since they read THINK_BIN.
const { Sandbox } = await import("./support/sandbox.ts");
const { againstModel } = await import("./trials/against_model.ts");
const { drainTree } = await import("./trials/claims.ts");
const { divergingCopies } = await import("./trials/copies.ts");
const { crashes } = await import("./trials/crashes.ts");
const { fuzz, FUZZERS } = await import("./trials/fuzz.ts");
const { concurrentWriters, writersAndMerger, writersAndRemover, writersAndRewriters } =
  await import(
    "./trials/writers.ts"
  );

const seed = Number(Deno.args[0] ?? 1);
const TRIALS = {
  "16 writers × 200 steps": (box) => concurrentWriters(box, 16, 200),
  "writers, MCP and readers against redact and new --file": (box) => writersAndRewriters(box, 100),
  "writers against merges": (box) => writersAndMerger(box, 100),
  "8 workers × 200 parts, one killed": (box) => drainTree(box, 8, 200),
  "three copies merging": () => divergingCopies(600, seed),
  "writers against rm": (box) => writersAndRemover(box, 50),
  "aimed kills and torn writes": () => crashes(480, seed),
  "commands against the model": (box) => againstModel(box, 1000, seed),
  ...Object.fromEntries(
    Object.keys(FUZZERS).map((parser) => [`fuzzing: ${parser}`, () => fuzz(parser, 15_000, seed)]),
  ),
};

const watchdog = setTimeout(() => {
  console.error("A trial hung.");
  Deno.exit(1);
}, 45 * 60_000);

for (const [name, trial] of Object.entries(TRIALS)) {
  using box = new Sandbox();
  const start = performance.now();
  const counts = await trial(box);
  console.log(
    `${name}: ${JSON.stringify(counts)} in ${Math.round((performance.now() - start) / 1000)} s`,
  );
}
clearTimeout(watchdog);
console.log(`${Object.keys(TRIALS).length} passed, 0 failed`);
