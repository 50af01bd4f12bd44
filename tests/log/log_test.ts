import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { decodeLog } from "../../lib/store/codec.ts";
import { readLog } from "../../lib/store/reader.ts";
import { readChainEnds } from "../../lib/store/first_and_last_line.ts";
import { Builder, check, moves } from "../support/chains.ts";
import { decode, filesUnder, jsonLines, range, scenario } from "../support/sandbox.ts";

const TEXTS = ["one", "二 two", "three"];
const LOG = decode(
  new Builder("A goal", new Date().toISOString()).step(TEXTS[0]).step(TEXTS[1], { because: [1] })
    .step(TEXTS[2]).bytes,
);
const LINES = LOG.split(/(?<=\n)/);
const FILE = ["--file", "log/chain.jsonl"];
const numbered = (shown) => shown.steps.map(({ step, text }) => `${step} ${text}`);

scenario("a log cut at any byte keeps its whole lines, and takes the next write", async (box) => {
  const bytes = Buffer.from(LOG);
  const ends = LINES.map((_, index) => Buffer.byteLength(LINES.slice(0, index + 1).join("")) - 1);
  for (const cut of range(bytes.length + 1, 0)) {
    box.write(FILE[1], bytes.subarray(0, cut));
    const whole = ends.filter((end) => end <= cut).length;
    const kept = TEXTS.slice(0, Math.max(0, whole - 1)).map((text, index) =>
      `${index + 1} ${text}`
    );
    if (whole > 0) {
      assert.deepEqual(numbered(await box.quick("show", "--json", ...FILE)), kept, `cut at ${cut}`);
    } else {
      assert.match((await box.here(["add", "x", ...FILE])).stderr, /no chain in/, `cut at ${cut}`);
      await box.quick("new", "again", ...FILE, "--detach");
    }
    await box.quick("add", "next", ...FILE);
    const { stdout, stderr } = await box.here(["show", "--json", ...FILE]);
    assert.deepEqual([numbered(JSON.parse(stdout)), stderr], [
      [...kept, `${kept.length + 1} next`],
      "",
    ], `cut at ${cut}`);
    const { "chain.jsonl": log, ...saved } = filesUnder(box.path("log"));
    assert.equal(jsonLines(log).length, kept.length + 2);
    const tail = bytes.subarray(whole > 0 ? ends[whole - 1] + 1 : 0, cut);
    assert.deepEqual(Object.values(saved), tail.length > 0 ? [decode(tail)] : [], `cut at ${cut}`);
    Deno.removeSync(box.path("log"), { recursive: true });
  }
});

scenario("zero-filled tails and an editor's changes cost nothing", async (box) => {
  const zeros = "\0".repeat(5000);
  const variants = [
    LOG + zeros,
    LOG.trimEnd() + zeros,
    `${LOG}{"type":"st${zeros}`,
    "\ufeff" + LOG,
    LOG.replaceAll("\n", "\r\n"),
    LOG.trimEnd(),
    "\ufeff" + LOG.replaceAll("\n", "\r\n").trimEnd(),
    "\n" + LOG.replaceAll("\n", " \n\n"),
    LOG + LINES[1],
  ];
  for (const [index, variant] of variants.entries()) {
    box.write(FILE[1], variant);
    assert.equal((await box.json("add", "four", ...FILE)).step, 4, `variant ${index}`);
    const { stdout, stderr } = await box.run(["show", "--json", ...FILE]);
    assert.deepEqual([numbered(JSON.parse(stdout)), stderr], [[
      "1 one",
      "2 二 two",
      "3 three",
      "4 four",
    ], ""], `variant ${index}`);
  }
});

scenario("a damaged line costs that line only, and no step is renumbered", async (box) => {
  const damages = [
    (line) => line.slice(0, 40) + "\n",
    (line) => "\0".repeat(line.length) + "\n",
    (line) => Buffer.from(line).fill(0xff, line.length - 22, line.length - 20),
  ];
  for (const damaged of range(LINES.length, 0)) {
    for (const damage of damages) {
      box.write(
        FILE[1],
        Buffer.concat(
          LINES.map((line, index) => Buffer.from(index === damaged ? damage(line) : line)),
        ),
      );
      assert.equal((await box.json("add", "four", ...FILE)).step, 4);
      const { stdout, stderr } = await box.run(["show", "--json", ...FILE]);
      assert.match(stderr, new RegExp(`^think: skipped damaged line ${damaged + 1} of `));
      assert.deepEqual(
        JSON.parse(stdout).steps.map(({ step }) => step),
        range(4).filter((step) => step !== damaged),
      );
    }
  }
  assert.match(await box.text("resume", ...FILE), /Unreadable in the log: 1 line/);
});

Deno.test("a thought whose parent's line is damaged moves to the top", () => {
  const lines = decode(new Builder().thought("parent").thought("child", { parentId: "t1" }).bytes)
    .split("\n");
  assert.deepEqual(
    decodeLog(Buffer.from(lines.with(1, "?").join("\n")), "x").chain.tree.tops.map(({ id }) => id),
    ["t1.1"],
  );
});

scenario(
  "a log from a newer format is refused, untouched, and a reformatted one is named",
  async (box) => {
    const { chain } = await box.quick("new", "goal");
    const path = await box.logPath();
    box.write(path, LOG.replace('"version":2', '"version":3') + '{"torn');
    for (
      const args of [["show"], ["resume"], ["add", "x"], ["fractal", "add", "x"], ["redact", "1"], [
        "rm",
        chain,
      ], ["export", "--file", path]]
    ) {
      await box.refuses(args, 1, /format 3[^]*upgrade/);
    }
    box.write(FILE[1], '{"format":"think","version":3,"all":"else differs"}\n');
    await box.refuses(["new", "x", ...FILE], 1, /upgrade/);
    box.write(FILE[1], Buffer.from("\ufeff" + LOG, "utf16le"));
    await box.refuses(["add", "x", ...FILE], 1, /think import.*UTF-16/);
  },
);

scenario("the first and last lines tell what the full fold does, or nothing", async (box) => {
  const edits = fc.constantFrom(
    (text) => text,
    (text) => text,
    (text) => text.trimEnd(),
    (text) => text.replaceAll("\n", "\r\n"),
    (text) => text + text.split(/(?<=\n)/)[1],
    (text) => text.replace('"type"', '"????"'),
    (text) => text.replace(/\n.*\n/, "\n"),
  );
  let shortcuts = 0;
  await check(
    fc.property(moves(fc.constantFrom("short", "long ".repeat(1000))), edits, (played, edit) => {
      const bytes = Buffer.from(edit(decode(new Builder().play(played).bytes)));
      using file = Deno.openSync(box.write("chain.jsonl", bytes));
      const tip = readChainEnds(file, bytes.length);
      if (!tip) return;
      const { header, lastStep, updatedAt, head } = decodeLog(bytes, "chain.jsonl").chain;
      assert.deepEqual(tip, { header, lastStep, updatedAt, head });
      shortcuts++;
    }),
    400,
  );
  assert.ok(shortcuts > 100);
});

scenario("reading a growing log a piece at a time equals reading it whole", async (box) => {
  await check(
    fc.property(
      moves(),
      fc.array(fc.nat(), { maxLength: 6 }),
      fc.boolean(),
      async (played, cuts, isDamaged) => {
        const text = decode(new Builder().play(played).bytes);
        const bytes = Buffer.from(isDamaged ? text.replace('"type"', '"????"') : text);
        const memory = new Map();
        const header = bytes.indexOf("\n") + 1;
        const path = box.write("chain.jsonl", bytes.subarray(0, header));
        for (
          const cut of [
            ...cuts.map((n) => header + n % (bytes.length - header + 1)).sort((a, b) => a - b),
            bytes.length,
          ]
        ) {
          Deno.writeFileSync(path, bytes.subarray(Deno.statSync(path).size, cut), { append: true });
          assert.deepEqual(await readLog(path, memory), await readLog(path));
        }
      },
    ),
    150,
  );
});
