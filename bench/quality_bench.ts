/** What reaches the agent, rather than how fast. */
import { plantedFacts } from "./planted_facts.ts";

const tables: string[] = [];

/** The runner repeats a benchmark, and these give the same answer each time. */
function once(name: string, measure: () => Promise<string>): void {
  let result: Promise<unknown> | undefined;
  Deno.bench(name, { n: 1, warmup: 0 }, async () => {
    await (result ??= measure().then((text) => tables.push(text)));
  });
}

once("planted facts", plantedFacts);

addEventListener("unload", () => console.log(["", ...tables].join("\n\n")));
