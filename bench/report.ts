/** The benchmark's results as the Markdown tables of bench/README.md. */
import { cpus, totalmem } from "node:os";
import { quantile, type Samples } from "./statistics.ts";
import { figures, table } from "./table.ts";
import type { TokenCounts } from "./token_counts.ts";

export const SIZES = [10, 100, 1000, 10_000];

export interface Results {
  versions: string;
  /** In ms. */
  times: Samples;
  /** In MB. */
  memory: Samples;
  tokens: Map<string, TokenCounts>;
}

const ms = (value: number): string => value.toFixed(value < 10 ? 2 : 0);

function contenders({ times, memory }: Results): string {
  const rows: [title: string, call: string, start: string][] = [
    ["empty compiled program", "empty", "empty"],
    ["`think add`", "add 10", "add 10"],
    ["`think mcp`", "call think 100", "start think"],
    ["official server, direct", "call direct", "start direct"],
    ["official server, warm `npx`", "call npx", "start npx"],
  ];
  return table(
    ["", "calls", "failures", "cold start, ms", "median call, ms", "p95 call, ms", "memory, MB"],
    rows.map(([title, call, start]) => [
      title,
      times.of(call).length,
      times.failures(call),
      ms(times.median(start)),
      ms(times.median(call)),
      ms(quantile(times.of(call), 0.95)),
      memory.median(call).toFixed(0),
    ]),
  );
}

function growth({ times }: Results): string {
  const rows = [["add", "`add`"], ["link", "`add --because`"], ["resume", "`resume`"], [
    "analyze bushy",
    "`fractal analyze --force`",
  ]];
  return table(
    ["median ms, at", ...SIZES.map((size) => size.toLocaleString("en-US"))],
    rows.map((
      [name, title = ""],
    ) => [title, ...SIZES.map((size) => ms(times.median(`${name} ${size}`)))]),
  );
}

function ratios({ times, memory }: Results): string {
  const slower = (base: string, ...names: string[]): number =>
    Math.max(...names.map((name) => times.ratio(name, base)));
  const rows: [string, number][] = [
    ["`add` / empty program", times.ratio("add 10", "empty")],
    ["`add` at 10,000 steps / the same", times.ratio("add 10000", "empty")],
    ["`add`'s memory / the same", memory.ratio("add 10", "empty")],
    ["`resume` at 1,000 steps / empty program", times.ratio("resume 1000", "empty")],
    ["`hook` at 1,000 steps / empty program", times.ratio("hook 1000", "empty")],
    [
      `\`add\` / empty program, both uncompiled on Deno ${Deno.version.deno}`,
      times.ratio("uncompiled add", "uncompiled empty"),
    ],
    ["`resume` at 1,000 steps / the same", times.ratio("uncompiled resume", "uncompiled empty")],
    ["`add` / official server's cold start, direct", times.ratio("add 10", "start direct")],
    ["`think mcp` cold start / the same", times.ratio("start think", "start direct")],
    ["MCP call at step 10,000 / at step 100", times.ratio("call think 10000", "call think 100")],
    [
      "`analyze` of 10,000 thoughts / `add`",
      slower("add 10", "analyze flat 10000", "analyze bushy 10000"),
    ],
    [
      "`analyze` of 100,000 thoughts / `add`",
      slower("add beside large", "analyze flat 100000", "analyze bushy 100000"),
    ],
    [
      "`search --all` of 1,000 chains of 50 steps / `add`",
      times.ratio("search", "add beside large"),
    ],
    ["memory to import a 500 MB transcript, MB", memory.median("import")],
  ];
  return figures(rows);
}

function tokenTable({ tokens }: Results): string {
  return table(
    [
      "tokens",
      "on every turn",
      "loaded once",
      "sent",
      "median ack",
      "all acks",
      "total",
      "to recover",
    ],
    [...tokens].map((
      [title, { resident, instructions, sent, acknowledgement, acknowledgements, recovery }],
    ) => [
      title,
      resident,
      instructions,
      sent,
      acknowledgement,
      acknowledgements,
      resident + instructions + sent + acknowledgements,
      recovery ?? "cannot",
    ]),
  );
}

export function report(results: Results): string {
  const machine = `${cpus().length} cores of ${cpus()[0]?.model}, ${
    Math.round(totalmem() / 2 ** 30)
  } GB, ${Deno.build.target}`;
  return [
    `${machine}. ${results.versions}.`,
    contenders(results),
    growth(results),
    ratios(results),
    tokenTable(results),
    ...results.times.failureLines,
  ].join("\n\n");
}
