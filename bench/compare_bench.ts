/**
 * think beside the official server. One iteration of a benchmark here is a round in which every contender runs
 * once, so that a noisy machine slows them alike. The tables are printed at the end.
 */
import { join } from "../lib/platform/path.ts";
import { OFFICIAL_SERVER } from "../scripts/official_server.ts";
import { report, type Results, SIZES } from "./report.ts";
import {
  SAMPLE_SCRIPT,
  sampleText,
  stageArchive,
  stageChain,
  stageTree,
  writeTranscript,
} from "./scenes.ts";
import { Samples } from "./statistics.ts";
import { type TokenCounts, tokensOverMcp, tokensOverShell } from "./token_counts.ts";
import { type Outcome, type Server, THINK, Workbench } from "./workbench.ts";

if (Deno.build.os !== "linux") throw new Error("The benchmark needs Linux: it reads /proc.");

const bench = new Workbench();
const archive = new Workbench();
/** A first thought looks for earlier notes, which the scale benchmark measures. */
const fresh = new Workbench();
const times = new Samples();
const memory = new Samples();
const tokens: Results["tokens"] = new Map();

const EMPTY = await bench.emptyProgram();

const UNCOMPILED = bench.uncompiled();
const SERVERS = {
  think: [THINK, "mcp"],
  direct: await OFFICIAL_SERVER.direct(),
  npx: OFFICIAL_SERVER.throughNpx,
};
const ADD = [THINK, "add", sampleText(1)];
const ANALYZE = [THINK, "fractal", "analyze", "--force"];

const rewinds = new Map<number, () => void>();
for (const size of SIZES) {
  rewinds.set(size, await stageChain(bench, `steps ${size}`, size));
  await stageTree(bench, `bushy ${size}`, size, 4);
}
await stageTree(bench, "bushy 100000", 100_000, 4);
for (const size of [10_000, 100_000]) await stageTree(bench, `flat ${size}`, size, size);
await stageArchive(archive, 1000, 50);

function note(name: string, { ms, ok }: Outcome): void {
  times.add(name, ms, ok);
}

function think(server: Server, number: number): Promise<Outcome> {
  const call = {
    thought: sampleText(number),
    thoughtNumber: number,
    totalThoughts: number,
    nextThoughtNeeded: true,
  };
  return server.request("tools/call", { name: "sequentialthinking", arguments: call });
}

/** From spawning the server to its first acknowledged thought. */
async function coldStart(command: string[]): Promise<Outcome> {
  const start = performance.now();
  const server = await fresh.serve(command);
  const first = { ...await think(server, 1), ms: performance.now() - start };
  await server.close();
  return first;
}

// Fills npx's caches, so that no download is timed.
await (await bench.serve(SERVERS.npx)).close();
await coldStart(SERVERS.npx);

Deno.bench("a round of every command and cold start", { n: 60, warmup: 0 }, async () => {
  rewinds.forEach((rewind) => rewind());
  note("empty", await bench.run([EMPTY]));
  for (const size of SIZES) note(`add ${size}`, await bench.run(ADD, `steps ${size}`));
  note("uncompiled empty", await bench.run([UNCOMPILED.empty]));
  note("uncompiled add", await bench.run(ADD.with(0, UNCOMPILED.think), "steps 10"));
  note("uncompiled resume", await bench.run([UNCOMPILED.think, "resume"], "steps 1000"));
  const hook = await bench.hook("steps 1000", {});
  note("hook 1000", { ...hook, ok: hook.stdout.includes("Reasoning record") });
  for (const size of SIZES) {
    note(`resume ${size}`, await bench.run([THINK, "resume"], `steps ${size}`));
    note(`link ${size}`, await bench.run([...ADD, "--because", "2"], `steps ${size}`));
    note(`analyze bushy ${size}`, await bench.run(ANALYZE, `bushy ${size}`));
  }
  note("analyze flat 10000", await bench.run(ANALYZE, "flat 10000"));
  note("start think", await coldStart(SERVERS.think));
  note("start direct", await coldStart(SERVERS.direct));
});

Deno.bench("a round of the slow ones", { n: 12, warmup: 0 }, async () => {
  note("add beside large", await bench.run(ADD, "steps 10"));
  for (const shape of ["flat", "bushy"]) {
    note(`analyze ${shape} 100000`, await bench.run(ANALYZE, `${shape} 100000`));
  }
  note("search", await archive.run([THINK, "search", "--all", "pool", "connections"]));
  note("start npx", await coldStart(SERVERS.npx));
  memory.add("empty", await bench.peakMegabytes([EMPTY]));
  memory.add("add 10", await bench.peakMegabytes(ADD, "steps 10"));
});

Deno.bench("100 calls to each running server", { n: 3, warmup: 0 }, async () => {
  const running: [name: string, server: Server, firstNumber: number][] = [
    ["call direct", await bench.serve(SERVERS.direct), 1],
    ["call npx", await bench.serve(SERVERS.npx), 1],
  ];
  for (const size of [100, 10_000]) {
    rewinds.get(size)?.();
    running.push([
      `call think ${size}`,
      await bench.serve(SERVERS.think, `steps ${size}`),
      size + 1,
    ]);
  }
  for (let call = 0; call <= 100; call++) {
    for (const [name, server, firstNumber] of running) {
      const outcome = await think(server, firstNumber + call);
      const isSameChain = outcome.ok &&
        JSON.parse(outcome.stdout).thoughtHistoryLength === firstNumber + call;
      // The first call belongs to the cold start.
      if (call > 0) note(name, { ...outcome, ok: isSameChain });
    }
  }
  for (const [name, server] of running) {
    memory.add(name, server.peakMegabytes());
    await server.close();
  }
});

Deno.bench("importing a 500 MB transcript", { n: 1, warmup: 0 }, async (timer) => {
  using scratch = new Workbench();
  const path = join(scratch.root, "transcript.jsonl");
  writeTranscript(path, 500e6);
  timer.start();
  memory.add("import", await scratch.peakMegabytes([THINK, "import", path]));
  timer.end();
});

// Last, because a parent that holds the tokenizer's tables is slower to spawn from.
Deno.bench("counting tokens", { n: 1, warmup: 0 }, async () => {
  const counters: [string, (scratch: Workbench) => Promise<TokenCounts>][] = [
    ["skill and CLI", (scratch) => tokensOverShell(scratch, SAMPLE_SCRIPT)],
    [
      "`think mcp --tools sequential`",
      (scratch) => tokensOverMcp(scratch, [...SERVERS.think, "--tools", "sequential"]),
    ],
    ["`think mcp`", (scratch) => tokensOverMcp(scratch, SERVERS.think)],
    ["official server", (scratch) => tokensOverMcp(scratch, SERVERS.direct)],
  ];
  for (const [name, count] of counters) {
    using scratch = new Workbench();
    tokens.set(name, await count(scratch));
  }
});

const versions = [
  (await bench.think("bench", "--version")).trim(),
  `official server ${OFFICIAL_SERVER.version} on Node ${
    (await bench.run(["node", "--version"])).stdout.trim()
  }`,
].join("; ");

addEventListener("unload", () => {
  console.log(`\n${report({ versions, times, memory, tokens })}`);
  for (const each of [bench, archive, fresh]) each[Symbol.dispose]();
});
