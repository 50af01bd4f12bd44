/** The costs that could outrun a hook's timeout: transcripts, many chains, dense links, citations, merges. */
import { join } from "../lib/platform/path.ts";
import {
  stageArchive,
  stageChain,
  stageCitations,
  stageCopies,
  stageDenseChain,
  writeTranscript,
} from "./scenes.ts";
import { Samples } from "./statistics.ts";
import { figures, table } from "./table.ts";
import { type Outcome, THINK, Workbench } from "./workbench.ts";

const bench = new Workbench();
const [none, hundreds, thousands] = [new Workbench(), new Workbench(), new Workbench()];
const ARCHIVES = [[300, hundreds], [3000, thousands]] as const;
const times = new Samples();
const EMPTY = await bench.emptyProgram();
const QUESTION = "Should we put pgbouncer in front of the pool?";
let hookMegabytes = NaN;

const transcripts = new Map([10, 500].map((size) => [size, join(bench.root, `${size}.jsonl`)]));
for (const [size, path] of transcripts) writeTranscript(path, size * 1e6);
await stageChain(bench, "work", 100);
for (const [chains, archive] of ARCHIVES) {
  await stageArchive(archive, chains, 50);
  await archive.think("earlier", "new", "Use fewer connections");
  await archive.think(
    "earlier",
    "add",
    "Dead end: pgbouncer in front of the pool breaks prepared statements.",
  );
  Deno.removeSync(join(archive.root, ".local/state/think/cache"), { recursive: true });
  times.add(`index ${chains}`, (await archive.run([THINK, "recall", QUESTION])).ms);
}
await stageCitations(bench, "citations", 1000, 200_000);
const copies = new Map<number, Awaited<ReturnType<typeof stageCopies>>>();
for (const size of [1000, 10_000]) {
  await stageDenseChain(bench, `dense ${size}`, size);
  copies.set(size, await stageCopies(bench, `copy ${size}`, size));
}

/** A run counts only if it printed what was asked of it. */
function note(name: string, { ms, ok, stdout }: Outcome, expected: RegExp): void {
  times.add(name, ms, ok && expected.test(stdout));
}

let round = 0;
Deno.bench("a round of the large inputs", { n: 15, warmup: 0 }, async () => {
  const session = `round ${++round}`;
  const prompt = { hook_event_name: "UserPromptSubmit", prompt: QUESTION };
  note("empty", await bench.run([EMPTY]), /{}/);
  note("prompt 0", await none.hook(session, prompt), /^$/);
  for (const [chains, archive] of ARCHIVES) {
    note(`recall ${chains}`, await archive.run([THINK, "recall", QUESTION]), /pool/);
    note(`prompt ${chains}`, await archive.hook(session, prompt), /prepared statements/);
    note(
      `new ${chains}`,
      await archive.run([THINK, "new", QUESTION], `new ${round}`),
      /prepared statements/,
    );
  }
  for (const [size, path] of transcripts) {
    note(`hook ${size}`, await bench.hook("work", { transcript_path: path }), /Files changed/);
  }
  note("citations", await bench.run([THINK, "resume"], "citations"), /changed/);
  for (const [size, { file, rewind }] of copies) {
    note(`dense ${size}`, await bench.run([THINK, "resume"], `dense ${size}`), /stale/);
    rewind();
    const merge = await bench.run([THINK, "import", "--merge", file], `copy ${size}`);
    note(`merge ${size}`, merge, new RegExp(`"added":${size - 1},`));
  }
});

Deno.bench("the hook's memory", { n: 1, warmup: 0 }, async () => {
  const payload = bench.payload("work", { transcript_path: transcripts.get(500) });
  hookMegabytes = await bench.peakMegabytes([THINK, "hook"], "work", payload);
});

addEventListener("unload", () => {
  const overEmpty = (name: string): string => times.ratio(name, "empty").toFixed(2);
  const byChains = table(
    ["/ empty program, with", "no chains", "300 chains", "3,000 chains"],
    [["`recall`", "recall"], ["`new`", "new"], ["the prompt hook", "prompt"]].map((
      [title = "", name],
    ) => [
      title,
      name === "prompt" ? overEmpty("prompt 0") : "",
      ...ARCHIVES.map(([chains]) => overEmpty(`${name} ${chains}`)),
    ]),
  );
  const others = figures([
    ["first `recall` of 3,000 chains, which builds the index, ms", times.median("index 3000")],
    ["hook on a 10 MB transcript / empty program", times.ratio("hook 10", "empty")],
    ["hook on a 500 MB transcript, ms", times.median("hook 500")],
    ["its memory, MB", hookMegabytes],
    [
      "`resume` with dense links, at 10,000 steps / at 1,000",
      times.ratio("dense 10000", "dense 1000"),
    ],
    ["`resume` with 1,000 changed citations of 200,000 lines, ms", times.median("citations")],
    ["merging two copies of 1,000 steps, ms", times.median("merge 1000")],
    ["merging two of 10,000 / the same", times.ratio("merge 10000", "merge 1000")],
  ]);
  console.log(["", byChains, others, ...times.failureLines].join("\n\n"));
  for (const each of [bench, none, hundreds, thousands]) each[Symbol.dispose]();
});
