/** How often the prompt hook brings up the right earlier note, and how often one that nobody needs. */
import { join } from "../lib/platform/path.ts";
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
  const percent = (list: boolean[]): number => 100 * list.filter(Boolean).length / list.length;
  const share = (lists: boolean[][]): string => {
    const list = lists.flat();
    const each = lists.map((list) => Math.round(percent(list)));
    const range = lists.length > 1 ? `; by set ${Math.min(...each)} to ${Math.max(...each)}` : "";
    return `${list.filter(Boolean).length} of ${list.length} (${
      percent(list).toFixed(1)
    }%${range})`;
  };
  return [
    name,
    share(all.map(({ found }) => found)),
    share(all.map(({ wrong }) => wrong)),
  ];
}

function setsIn(name: string): string[] {
  const folder = join(ROOT, "bench", "offers", name);
  return namesIn(folder).map((file) => join(folder, file));
}

async function tryEach(name: string): Promise<Outcomes[]> {
  const outcomes: Outcomes[] = [];
  for (const path of setsIn(name)) outcomes.push(await tryTogether([path]));
  return outcomes;
}

export async function offerTable(): Promise<string> {
  return table(["sets", "related, found", "unrelated, with an offer"], [
    row("`tuning`", await tryEach("tuning")),
    row("`held_out`", await tryEach("held_out")),
    row("`held_out`, as one project", [await tryTogether(setsIn("held_out"))]),
    row("`reworded`, also held out", await tryEach("reworded")),
  ]);
}
