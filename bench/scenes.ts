/** The records that are measured, made through `think import` from the checkout sample's steps. */
import { KINDS } from "../lib/log/kinds.ts";
import { join } from "../lib/platform/path.ts";
import { ROOT } from "../scripts/shell.ts";
import { THINK, Workbench } from "./workbench.ts";

export const SAMPLE_SCRIPT = join(ROOT, "tests/fixtures/samples/checkout.sh");
export const SAMPLE_CALLS: { thought: string }[] = Deno.readTextFileSync(
  join(ROOT, "tests/fixtures/samples/checkout.calls.jsonl"),
)
  .trim().split("\n").map((line) => JSON.parse(line));

export function sampleText(index: number): string {
  return SAMPLE_CALLS[index % SAMPLE_CALLS.length]?.thought ?? "";
}

/** A third of the steps have a kind, a fifth a premise, and one in twenty revises another. */
function calls(count: number, label: string): object[] {
  return Array.from({ length: count }, (_, index) => ({
    thought: index === 0 ? `A chain of ${label}.` : sampleText(index),
    thoughtNumber: index + 1,
    kind: index % 3 === 0 ? KINDS[index / 3 % KINDS.length] : undefined,
    because: index % 5 === 4 ? [index - 1] : undefined,
    revisesThought: index % 20 === 19 ? index - 6 : undefined,
  }));
}

/** `width` is how many sub-thoughts each thought gets before the next one has any. */
function tree(count: number, width: number): object[] {
  return Array.from({ length: count }, (_, index) => ({
    thoughtId: `n${index}`,
    parentId: index === 0 ? null : `n${Math.floor((index - 1) / width)}`,
    thought:
      `Part ${index} of ${count}, split ${width} ways: what has to change, and in what order?`,
    isComplete: index % 3 === 1,
    needsDeeperAnalysis: index % 2 === 0,
  }));
}

async function importItems(bench: Workbench, items: object[]): Promise<string> {
  const path = join(bench.root, "import.jsonl");
  Deno.writeTextFileSync(path, items.map((item) => JSON.stringify(item)).join("\n"));
  return await bench.think("import", "import", path);
}

async function currentLog(bench: Workbench, session: string): Promise<string> {
  const listed: { current: boolean; path: string }[] = JSON.parse(
    await bench.think(session, "list", "--json"),
  );
  return listed.find(({ current }) => current)?.path ?? "";
}

/** Makes the chain current for `session`, and returns a function that cuts off what is added later. */
async function stage(bench: Workbench, session: string, items: object[]): Promise<() => void> {
  const { chain } = JSON.parse(await importItems(bench, items));
  await bench.think(session, "use", chain);
  const path = await currentLog(bench, session);
  const { size } = Deno.statSync(path);
  return () => {
    using file = Deno.openSync(path, { write: true });
    file.truncateSync(size);
    // Else the timed write's sync would pay for this change too.
    file.syncSync();
  };
}

export function stageChain(bench: Workbench, session: string, steps: number): Promise<() => void> {
  return stage(bench, session, calls(steps, session));
}

/** Five premises a step, and a revision at every fifth. */
export function stageDenseChain(
  bench: Workbench,
  session: string,
  steps: number,
): Promise<unknown> {
  const dense = calls(steps, session).map((call, index) => ({
    ...call,
    because: [0, 1, 2, 6, 12].map((back) => index - back).filter((step) => step > 0),
    revisesThought: index % 5 === 4 ? index - 3 : undefined,
  }));
  return stage(bench, session, dense);
}

/** A chain in which each step cites a line of one long file, all of which then change. */
export async function stageCitations(
  bench: Workbench,
  session: string,
  citations: number,
  lines: number,
): Promise<void> {
  const write = (word: string): void =>
    Deno.writeTextFileSync(
      join(bench.project, "long.txt"),
      Array.from({ length: lines }, (_, line) => `${word} line ${line}\n`).join(""),
    );
  write("first");
  await bench.think(session, "new", "Citations");
  for (let first = 0; first < citations; first += 20) {
    const flags = Array.from(
      { length: 20 },
      (_, index) => `--evidence=long.txt:${Math.floor((first + index) * lines / citations) + 1}`,
    );
    await bench.think(session, "add", sampleText(first), ...flags);
  }
  write("second");
}

/** Two copies that share a step and then have `steps` each. Returns theirs, and a way back for ours. */
export async function stageCopies(
  ours: Workbench,
  session: string,
  steps: number,
): Promise<{ file: string; rewind(): void }> {
  using theirs = new Workbench();
  const file = join(ours.root, `${session}.json`);
  await ours.think(session, "new", session);
  await ours.think(session, "add", "A shared step.");
  await ours.think(session, "export", "-o", file);
  const { chain } = JSON.parse(await theirs.think("them", "import", "--merge", file));
  for (const [bench, label] of [[ours, session], [theirs, "them"]] as const) {
    const server = await bench.serve([THINK, "mcp", "--chain", chain], label);
    for (let step = 2; step <= steps; step++) {
      const call = {
        thought: `${label}: ${sampleText(step)}`,
        thoughtNumber: step,
        because: [step - 1],
      };
      await server.request("tools/call", { name: "sequentialthinking", arguments: call });
    }
    await server.close();
  }
  await theirs.think("them", "export", "--chain", chain, "-o", file);
  const path = await currentLog(ours, session);
  const content = Deno.readFileSync(path);
  return { file, rewind: () => Deno.writeFileSync(path, content) };
}

export function stageTree(
  bench: Workbench,
  session: string,
  thoughts: number,
  width: number,
): Promise<() => void> {
  return stage(bench, session, tree(thoughts, width));
}

export async function stageArchive(bench: Workbench, chains: number, steps: number): Promise<void> {
  await importItems(
    bench,
    Array.from({ length: chains }, (_, index) => calls(steps, `number ${index}`)).flat(),
  );
}

/**
 * A Claude Code transcript: commands, reads and edits in turn, with results of 2 KB and now and then
 * 1 MB, and a thinking call and a prompt after every fifth.
 */
export function writeTranscript(path: string, bytes: number): void {
  using file = Deno.openSync(path, { write: true, create: true });
  let written = 0;
  const write = (type: string, block: object): void => {
    const record = { type, sessionId: "s", cwd: "/work", message: { content: [block] } };
    written += file.writeSync(new TextEncoder().encode(JSON.stringify(record) + "\n"));
  };
  for (let index = 0; written < bytes; index++) {
    const call = [
      { name: "Bash", input: { command: `npm test -- part${index % 50}` } },
      { name: "Read", input: { file_path: `/work/src/part${index % 200}.ts` } },
      { name: "Edit", input: { file_path: `/work/src/part${index % 20}.ts` } },
    ][index % 3];
    const content = "A line of output, with an é in it.\n".repeat(index % 1000 === 0 ? 30_000 : 60);
    write("assistant", { type: "tool_use", id: `use${index}`, ...call });
    write("user", { type: "tool_result", tool_use_id: `use${index}`, content });
    if (index % 5 !== 0) continue;
    const input = { thought: sampleText(index / 5), thoughtNumber: index / 5 % 50 + 1 };
    const name = "mcp__s__sequentialthinking";
    write("assistant", { type: "tool_use", id: `call${index}`, name, input });
    write("user", { type: "text", text: `Now look at part ${index}, please.` });
  }
}
