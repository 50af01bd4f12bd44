/** The records that are measured, made through `think import` from the checkout sample's steps. */
import { KINDS } from "../lib/log/kinds.ts";
import { join } from "../lib/platform/path.ts";
import { ROOT } from "../scripts/shell.ts";
import type { Workbench } from "./workbench.ts";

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

/** Makes the chain current for `session`, and returns a function that cuts off what is added later. */
async function stage(bench: Workbench, session: string, items: object[]): Promise<() => void> {
  const { chain } = JSON.parse(await importItems(bench, items));
  await bench.think(session, "use", chain);
  const listed: { current: boolean; path: string }[] = JSON.parse(
    await bench.think(session, "list", "--json"),
  );
  const path = listed.find(({ current }) => current)?.path ?? "";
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

/** A Claude Code transcript: tool results of 2 KB to 1 MB, and a thinking call after every fifth. */
export function writeTranscript(path: string, bytes: number): void {
  using file = Deno.openSync(path, { write: true, create: true });
  const write = (block: object): number =>
    file.writeSync(
      new TextEncoder().encode(
        JSON.stringify({ type: "user", sessionId: "s", message: { content: [block] } }) + "\n",
      ),
    );
  for (let written = 0, index = 0; written < bytes; index++) {
    const content = "A line of output, with an é in it.\n".repeat(index % 100 === 0 ? 30_000 : 60);
    written += write({ type: "tool_result", tool_use_id: `read${index}`, content });
    const input = { thought: sampleText(index / 5), thoughtNumber: index / 5 % 50 + 1 };
    if (index % 5 === 0) {
      written += write({
        type: "tool_use",
        id: `call${index}`,
        name: "mcp__s__sequentialthinking",
        input,
      });
    }
  }
}
