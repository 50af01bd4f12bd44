/** What reaches the agent, rather than how fast. */
import { offerRates } from "./offer_rates.ts";
import { plantedFacts } from "./planted_facts.ts";

for (
  const [name, measure] of Object.entries({ "planted facts": plantedFacts, "offers": offerRates })
) {
  let printed: Promise<void> | undefined;
  // The runner repeats a benchmark, and these give the same answer each time.
  Deno.bench(name, { n: 1, warmup: 0 }, async () => {
    printed ??= measure().then((table) => console.log(`\n${table}\n`));
    await printed;
  });
}
