/** How often the prompt hook brings up the right earlier note, and how often one that nobody needs. */
import { join } from "../lib/platform/path.ts";
import { ROOT } from "../scripts/shell.ts";
import type { Cell } from "./table.ts";
import { Workbench } from "./workbench.ts";

interface LabelledSet {
  chains: {
    goal: string;
    steps: { id: string; kind?: string; text: string; refutes?: string }[];
  }[];
  related: { prompt: string; expects: string[] }[];
  unrelated: string[];
}

/** Records the chains, and returns each step's address by its label. */
async function record(bench: Workbench, { chains }: LabelledSet): Promise<Map<string, string>> {
  const addresses = new Map<string, string>();
  for (const { goal, steps } of chains) {
    await bench.think("author", "new", goal);
    for (const { id, kind, text, refutes } of steps) {
      const link = refutes
        ? ["--refutes", `${steps.findIndex(({ id }) => id === refutes) + 1}`]
        : [];
      const { chain, step } = JSON.parse(
        await bench.think("author", "add", text, ...kind ? ["--kind", kind] : [], ...link),
      );
      addresses.set(id, `[${chain}:${step},`);
    }
  }
  return addresses;
}

export async function offerRow(name: string): Promise<Cell[]> {
  const set: LabelledSet = JSON.parse(
    Deno.readTextFileSync(join(ROOT, `bench/offers/${name}.json`)),
  );
  using bench = new Workbench();
  const addresses = await record(bench, set);
  let sessions = 0;
  const offerFor = async (prompt: string): Promise<string> =>
    (await bench.hook(`${++sessions}`, { hook_event_name: "UserPromptSubmit", prompt })).stdout;
  let [found, wrong] = [0, 0];
  for (const { prompt, expects } of set.related) {
    const offer = await offerFor(prompt);
    if (expects.some((id) => offer.includes(addresses.get(id) ?? id))) found++;
  }
  for (const prompt of set.unrelated) if (await offerFor(prompt) !== "") wrong++;
  const share = (count: number, { length }: unknown[]): string =>
    `${count} of ${length} (${Math.round(100 * count / length)}%)`;
  return [name.replace("_", " "), share(found, set.related), share(wrong, set.unrelated)];
}
