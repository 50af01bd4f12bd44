/** How often the prompt hook brings up the right earlier note, and how often one that nobody needs. */
import { basename, join } from "../lib/platform/path.ts";
import { namesIn } from "../lib/store/files.ts";
import { ROOT } from "../scripts/shell.ts";
import { type Cell, table } from "./table.ts";
import { Workbench } from "./workbench.ts";

interface LabelledSet {
  chains: {
    goal: string;
    steps: { id: string; kind?: string; text: string; refutes?: string }[];
  }[];
  related: { prompt: string; expects: string[] }[];
  unrelated: string[];
}

/** Each step's address in an offer, by its label. */
type Addresses = Map<string, string>;

async function record(bench: Workbench, { chains }: LabelledSet): Promise<Addresses> {
  const addresses: Addresses = new Map();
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

/** For each prompt: whether a related one got the right note, and whether an unrelated one got any. */
interface Outcomes {
  found: boolean[];
  wrong: boolean[];
}

/** Records the sets' chains in one project, and tries all their prompts there. */
async function tryTogether(paths: readonly string[]): Promise<Outcomes> {
  using bench = new Workbench();
  const recorded: [LabelledSet, Addresses][] = [];
  for (const path of paths) {
    const set: LabelledSet = JSON.parse(Deno.readTextFileSync(path));
    recorded.push([set, await record(bench, set)]);
  }
  let sessions = 0;
  const offerFor = async (prompt: string): Promise<string> =>
    (await bench.hook(`${++sessions}`, { hook_event_name: "UserPromptSubmit", prompt })).stdout;
  const outcomes: Outcomes = { found: [], wrong: [] };
  for (const [{ related, unrelated }, addresses] of recorded) {
    for (const { prompt, expects } of related) {
      const offer = await offerFor(prompt);
      outcomes.found.push(expects.some((id) => offer.includes(addresses.get(id) ?? `[${id}:`)));
    }
    for (const prompt of unrelated) outcomes.wrong.push(await offerFor(prompt) !== "");
  }
  return outcomes;
}

function row(name: string, all: readonly Outcomes[]): Cell[] {
  const share = (list: boolean[]): string => {
    const count = list.filter(Boolean).length;
    return `${count} of ${list.length} (${(100 * count / list.length).toFixed(1)}%)`;
  };
  return [
    name,
    share(all.flatMap(({ found }) => found)),
    share(all.flatMap(({ wrong }) => wrong)),
  ];
}

function setsIn(name: string): string[] {
  const folder = join(ROOT, "bench", "offers", name);
  return namesIn(folder).map((file) => join(folder, file));
}

export async function offerTable(): Promise<string> {
  const tuning: Outcomes[] = [];
  for (const path of setsIn("tuning")) tuning.push(await tryTogether([path]));
  const heldOut = new Map<string, Outcomes>();
  for (const path of setsIn("held_out")) {
    heldOut.set(basename(path, ".json"), await tryTogether([path]));
  }
  return table(["prompts", "related, found", "unrelated, with an offer"], [
    row("tuning", tuning),
    row("held out", [...heldOut.values()]),
    ...Array.from(heldOut, ([name, outcomes]) => row(`of those, \`${name}\``, [outcomes])),
    row("held out, as one project", [await tryTogether(setsIn("held_out"))]),
  ]);
}
