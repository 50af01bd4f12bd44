/** What reaches the agent, rather than how fast. */
import { plantedFacts } from "./planted_facts.ts";

let table: Promise<string> | undefined;

// The runner repeats a benchmark, and this gives the same answer each time.
Deno.bench("planted facts", { n: 1, warmup: 0 }, async () => {
  await (table ??= plantedFacts().then((text) => (console.log(`\n${text}\n`), text)));
});
