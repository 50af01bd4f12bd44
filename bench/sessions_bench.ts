/** Recall over a project's past sessions: the first index, and a question once it is built. */
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { COMMON_WORDS } from "../lib/recall/common_words.ts";
import { Samples } from "./statistics.ts";
import { table } from "./table.ts";
import { THINK, Workbench } from "./workbench.ts";
const SESSION_BYTES = 600_000;
const SIZES = [120, 1200];
const QUESTION = "why did we raise the pool to 40 connections?";
const WORDS = COMMON_WORDS.split(/\s+/);
const OUTPUT = '    42→\tif err := store.Write(ctx, "state"); err != nil { return err }\n'.repeat(
  55,
);

/** Words whose frequencies fall off as a language's do. */
function prose(seed: number, length: number): string {
  return Array.from({ length }, (_, at) => {
    const chance = (Math.imul(seed * 997 + at, 2654435761) >>> 0) / 2 ** 32;
    return WORDS[Math.floor(WORDS.length ** chance) - 1] + (at % 14 === 13 ? "." : "");
  }).join(" ");
}

/** The lines that one edit writes. */
function codeOf(seed: number): string {
  return Array.from({ length: 12 }, (_, line) => `const value${line} = compute(${seed}, ${line});`)
    .join("\n");
}

/** Mostly tool output, with about 2% of talk, as real sessions are. */
function sessionText(cwd: string, session: number): string {
  let text = "";
  let count = 0;
  const write = (type: string, block: object, more = {}): void => {
    const timestamp = new Date(Date.UTC(2026, 0, 1, session, count)).toISOString();
    const links = { parentUuid: count ? `u${count}` : null, uuid: `u${++count}` };
    text += JSON.stringify({
      ...links,
      cwd,
      sessionId: `s${session}`,
      type,
      message: { role: type, content: [block] },
      timestamp,
      ...more,
    }) + "\n";
  };
  for (let turn = 0; text.length < SESSION_BYTES; turn++) {
    const seed = session * 1000 + turn;
    if (turn % 10 === 0) write("user", { type: "text", text: prose(seed, 25) });
    write("assistant", {
      type: "tool_use",
      id: `t${turn}`,
      name: turn % 6 ? "Read" : "Edit",
      input: {
        file_path: `${cwd}/src/part${seed % 200}.ts`,
        old_string: "",
        new_string: codeOf(seed),
      },
    });
    write("user", { type: "tool_result", tool_use_id: `t${turn}`, content: OUTPUT }, {
      toolUseResult: { content: OUTPUT },
    });
    if (turn % 5 === 4) write("assistant", { type: "text", text: prose(-seed, 130) });
  }
  if (session === 60) {
    write("assistant", {
      type: "text",
      text: "We raised the pool to 40 connections because checkout queued.",
    });
  }
  return text;
}

const times = new Samples();
const memory = new Samples();
const scenes = SIZES.map((size) => {
  const bench = new Workbench();
  const folder = join(bench.root, ".claude/projects", bench.project.replace(/[^A-Za-z\d]/g, "-"));
  Deno.mkdirSync(folder, { recursive: true });
  for (let session = 0; session < size; session++) {
    Deno.writeTextFileSync(join(folder, `s${session}.jsonl`), sessionText(bench.project, session));
  }
  Deno.mkdirSync(join(bench.project, "src"));
  Deno.writeTextFileSync(join(bench.project, "src/part0.ts"), codeOf(60_000));
  return { size, bench, folder };
});
const tools = new Workbench();
const EMPTY = await tools.emptyProgram();
const PARSER = await tools.program(
  "parser",
  `for (const { name } of Deno.readDirSync(Deno.args[0])) {
  for (const line of Deno.readTextFileSync(Deno.args[0] + "/" + name).split("\\n")) line && JSON.parse(line);
}`,
);

Deno.bench("the first index", { n: 3, warmup: 0 }, async () => {
  for (const { size, bench, folder } of scenes) {
    const forget = (): Promise<void> =>
      rm(join(bench.root, ".local"), { recursive: true, force: true });
    await forget();
    memory.add(`index ${size}`, await bench.peakMegabytes([THINK, "recall", QUESTION]));
    await forget();
    const [parsed, indexed] = [
      await bench.run([PARSER, folder]),
      await bench.run([THINK, "recall", QUESTION]),
    ];
    times.add(`parse ${size}`, parsed.ms, parsed.ok);
    times.add(`index ${size}`, indexed.ms, indexed.stdout.includes("checkout queued"));
  }
});

Deno.bench("a question", { n: 20, warmup: 0 }, async () => {
  times.add("empty", (await tools.run([EMPTY])).ms);
  for (const { size, bench } of scenes) {
    const { ms, stdout } = await bench.run([THINK, "recall", QUESTION]);
    times.add(`question ${size}`, ms, stdout.includes("checkout queued"));
    const list = await bench.run([THINK, "sessions"]);
    times.add(`sessions ${size}`, list.ms, list.stdout.startsWith(`s${size - 1} `));
    const batch = await bench.run([THINK, "learn"]);
    times.add(`batch ${size}`, batch.ms, batch.stdout.includes("think learn --done"));
    const line = await bench.run([THINK, "recall", "--path", "src/part0.ts:3"]);
    times.add(`line ${size}`, line.ms, line.stdout.includes("session s60."));
  }
});

addEventListener("unload", () => {
  const rows: [string, (size: number) => string][] = [
    ["first index, ms", (size) => times.median(`index ${size}`).toFixed(0)],
    [
      "first index / parsing every line as JSON",
      (size) => times.ratio(`index ${size}`, `parse ${size}`).toFixed(2),
    ],
    ["its memory, MB", (size) => memory.median(`index ${size}`).toFixed(0)],
    ["a question / empty program", (size) => times.ratio(`question ${size}`, "empty").toFixed(2)],
    ["`sessions` / empty program", (size) => times.ratio(`sessions ${size}`, "empty").toFixed(2)],
    [
      "a batch of `learn` / empty program",
      (size) => times.ratio(`batch ${size}`, "empty").toFixed(2),
    ],
    ["a line's look-up / empty program", (size) => times.ratio(`line ${size}`, "empty").toFixed(2)],
  ];
  console.log(
    [
      "",
      table(
        ["past sessions of 600 kB", ...SIZES.map(String)],
        rows.map(([title, figure]) => [title, ...SIZES.map(figure)]),
      ),
      ...times.failureLines,
    ].join("\n\n"),
  );
  for (const each of [tools, ...scenes.map(({ bench }) => bench)]) each[Symbol.dispose]();
});
