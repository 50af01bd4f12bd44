/** How often a prompt that proposes a dead end again is offered that dead end. */
import { join } from "../lib/platform/path.ts";
import { ROOT } from "../scripts/shell.ts";
import { table } from "./table.ts";
import { Workbench } from "./workbench.ts";

interface NotedChain {
  goal: string;
  steps: { kind: string; text: string }[];
  proposals: { step: number; prompt: string }[];
}

export async function offerRates(): Promise<string> {
  using bench = new Workbench();
  const lines = Deno.readTextFileSync(join(ROOT, "bench/offers/notes.jsonl")).trim().split("\n");
  const proposals: { address: string; prompt: string }[] = [];
  let goalsWithOffer = 0;
  for (const line of lines) {
    const noted: NotedChain = JSON.parse(line);
    const { chain, related } = JSON.parse(await bench.think(noted.goal, "new", noted.goal));
    if (related) goalsWithOffer++;
    for (const { kind, text } of noted.steps) {
      await bench.think(noted.goal, "add", "--kind", kind, text);
    }
    for (const { step, prompt } of noted.proposals) {
      proposals.push({ address: `${chain}:${step},`, prompt });
    }
  }
  let found = 0;
  for (const { address, prompt } of proposals) {
    const { stdout } = await bench.hook(prompt, { hook_event_name: "UserPromptSubmit", prompt });
    if (stdout.includes(address)) found++;
  }
  return table(["", "measured"], [
    ["proposals that bring up their dead end", `${found} of ${proposals.length}`],
    ["goals that bring up an earlier chain's notes", `${goalsWithOffer} of ${lines.length}`],
  ]);
}
