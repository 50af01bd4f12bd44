import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { anyScript, Builder, check, moves } from "../support/chains.ts";
import { filesUnder, fixture, jsonLines, Sandbox, scenario } from "../support/sandbox.ts";
import { SECRETS } from "../support/secrets.ts";

const source = (name) => Deno.readTextFileSync(fixture(`import/${name}`));
const CALL_FILES = [
  "calls.jsonl",
  "thedotmack.json",
  "arben-export.json",
  "arben-live.jsonl",
  "thoughtbox.json",
  "transcript.jsonl",
];
const UTC = { env: { TZ: "UTC" } };

async function imported(box, ...args) {
  const { chain } = await box.quick("import", ...args);
  return { ...await box.quick("show", "--json", "--chain", chain), chain: undefined };
}

for (const name of CALL_FILES) {
  scenario(
    `${name} keeps its links and times, once, and the current chain stays current`,
    async (box) => {
      const current = await box.quick("new", "mine");
      const path = fixture(`import/${name}`);
      assert.deepEqual(await box.json("import", path, "--dry-run"), {
        steps: 4,
        added: 4,
        events: 4,
        dryRun: true,
      });
      const { chain } = await box.json("import", path, UTC);
      const { goal, status, steps } = await box.json("show", "--json", "--chain", chain);
      assert.deepEqual([goal, status], [
        name === "thoughtbox.json" ? "The noon backlog" : "The queue backs up at noon.",
        "done",
      ]);
      assert.deepEqual(
        steps.map(({ state, kind, branch, revises }) => [state, kind ?? branch ?? revises]),
        [["live", undefined], ["revised", "hypothesis"], ["live", "lock"], ["live", 2]],
      );
      if (/arben|thoughtbox|transcript/.test(name)) {
        assert.equal(steps[3].at, "2025-06-01T10:03:00.123Z");
      }
      const stored = filesUnder(box.root);
      assert.deepEqual(await box.json("import", "-", { ...UTC, input: source(name) }), {
        chain,
        steps: 4,
        added: 0,
        events: 0,
      });
      assert.deepEqual(filesUnder(box.root), stored);
      assert.equal((await box.json("add", "x")).chain, current.chain);
    },
  );
}

Deno.test("each format reads the same however it was saved", async () => {
  const exported = new Builder().step("One é.").step("Two.", { revises: 1 }).thought("A thought");
  const files = {
    "log.jsonl": new TextDecoder().decode(exported.bytes),
    ...Object.fromEntries([...CALL_FILES, "tree.json"].map((name) => [name, source(name)])),
  };
  for (const [name, text] of Object.entries(files)) {
    const values = name.endsWith("l") ? jsonLines(text) : [JSON.parse(text)];
    const utf16 = Buffer.from("\ufeff" + text.replaceAll("\n", "\r\n"), "utf16le");
    const variants = {
      plain: text,
      bom: "\ufeff" + text,
      crlf: text.replaceAll("\n", "\r\n"),
      utf16le: utf16,
      utf16be: Buffer.from(utf16).swap16(),
      blankLines: "\n \n" + text.replaceAll("\n", "\n\n"),
      noFinalNewline: text.trimEnd(),
      pretty: values.map((value) => JSON.stringify(value, null, "\t")).join("\n"),
      compact: values.map((value) => JSON.stringify(value)).join("\n"),
      ...name.endsWith("l")
        ? {
          array: JSON.stringify(values, null, 1),
          torn: Buffer.from(text + '{"thought":"cut in 中').subarray(0, -1),
        }
        : {},
    };
    let expected;
    for (const [variant, input] of Object.entries(variants)) {
      using box = new Sandbox();
      box.now = () => new Date(0);
      const shown = await imported(box, "-", { input });
      assert.deepEqual(shown, expected ??= shown, `${name} as ${variant}`);
    }
    assert.ok(expected.steps.length + expected.tree.length > 0);
  }
});

scenario(
  "a transcript that grew adds only its new steps, and says what it skipped",
  async (box) => {
    const lines = source("transcript.jsonl").split(/(?<=\n)/);
    const first = await box.run([
      "import",
      box.write("t.jsonl", lines.slice(0, 9).join("") + lines[10].slice(0, 80)),
    ]);
    assert.match(first.stderr, /line 10: it is cut off[^]*line 7: it failed/);
    const { chain } = JSON.parse(first.stdout);
    await box.json("redact", 2, "--chain", chain);
    box.write("t.jsonl", lines.join("") + lines[2].replace("toolu_1", "toolu_5"));
    const [grown, second] = jsonLines(await box.text("import", "t.jsonl"));
    assert.deepEqual([grown, second.steps], [{ chain, steps: 4, added: 2, events: 2 }, 1]);
    assert.deepEqual(
      (await box.json("show", 2, "--json", "--chain", chain)).steps.map((
        { text, revisedBy },
      ) => [text, revisedBy]),
      [["[redacted]", 4]],
    );
  },
);

scenario("files that only start alike stay separate chains", async (box) => {
  const calls = source("calls.jsonl");
  const acks = jsonLines(
    await box.text(
      "import",
      box.write("a.jsonl", calls),
      box.write("b.jsonl", calls.replace("报表", "backup")),
      box.write("c.jsonl", calls),
    ),
  );
  assert.deepEqual(acks.map(({ added }) => added), [4, 4, 0]);
});

scenario("a folder is searched, and what is not reasoning is passed over", async (box) => {
  box.write("old/deep/tree.json", source("tree.json"));
  box.write("old/package.json", '{"name": "x"}');
  box.write("old/quiet.jsonl", source("transcript.jsonl").split("\n").slice(0, 2).join("\n"));
  const { stdout, stderr } = await box.run(["import", "old"]);
  assert.match(stderr, /package\.json is in no known format/);
  const { chain, thoughts } = JSON.parse(stdout);
  assert.equal(thoughts, 4);
  assert.deepEqual(
    await box.json("fractal", "tree", "--json", "--chain", chain),
    JSON.parse(source("tree.json")),
  );
  assert.equal((await box.json("import", "old")).added, 0);
  const quiet = await box.run(["import", "old/quiet.jsonl"]);
  assert.deepEqual([quiet.code, quiet.stdout, /nothing to import/.test(quiet.stderr)], [
    0,
    "",
    true,
  ]);
});

scenario(
  "a file in no known format names what was expected, and nothing is half imported",
  async (box) => {
    const good = fixture("import/calls.jsonl");
    const bad = {
      [source("tree.json").replace('"db",', '"db",,')]: /stops being JSON at line 9/,

      '[{"thoughtId":"a","thought":" "}]': /thought 1 .*`thought`/,
      "plain words": /no known format[^]*host's transcript/,
      '{"name": "x"}': /no known format[^]*expected a think export/,
      [source("thedotmack.json").slice(0, -40)]: /cut off/,
      '{"format":"think","version":3}': /upgrade/,
      '[{"thoughtId":"a","thought":"x","subThoughts":[{"thought":"no id"}]}]':
        /thought 2 .*thoughtId/,
    };
    for (const [content, cause] of Object.entries(bad)) {
      await box.refuses(
        ["import", good, box.write("bad.json", content)],
        1,
        cause,
      );
    }
    await box.refuses(
      ["import", box.write("latin.jsonl", Buffer.from(source("calls.jsonl"), "latin1"))],
      1,
      /line 2 .*UTF-8/,
    );
    await box.refuses(["import", good, "missing.json"], 1, /cannot read missing\.json/);
  },
);

scenario("credentials are masked in every format", async (box) => {
  const log = new TextDecoder().decode(
    new Builder(`Goal ${SECRETS.aws}`).step(`Step ${SECRETS.aws}`).bytes,
  );
  for (
    const input of [
      log,
      source("tree.json").replace("Move", SECRETS.aws),
      source("transcript.jsonl").replace("café", SECRETS.aws),
    ]
  ) {
    assert.match((await box.run(["import", "-"], { input })).stderr, /masked a credential/);
  }
  assert.ok(!JSON.stringify(filesUnder(box.root)).includes(SECRETS.aws));
});

Deno.test("importing an exported chain into an empty store gives the same chain", async () => {
  await check(
    fc.property(anyScript, moves(anyScript, 25), async (goal, played) => {
      using from = new Sandbox();
      using to = new Sandbox();
      const env = { THINK_FILE: from.write("chain.jsonl", new Builder(goal).play(played).bytes) };
      const input = await from.text("export", "--format", "json", { env, inProcess: true });
      const shown = await from.quick("show", "--json", { env });
      assert.deepEqual(await imported(to, "-", { input }), {
        ...shown,
        steps: shown.steps.map((step) => ({ ...step, imported: true })),
        chain: undefined,
      });
    }),
    60,
  );
});

scenario(
  "an export is known again by the store that it came from, and holds no local path",
  async (box) => {
    await box.checkout(3);
    const { chain } = await box.json("export", "-o", "saved.json");
    assert.ok(!Deno.readTextFileSync(box.path("saved.json")).includes("think-test-"));
    await box.json("add", "later");
    assert.deepEqual(await box.json("import", "saved.json"), {
      chain,
      steps: 4,
      added: 0,
      events: 0,
    });
  },
);

scenario(
  "two forks of one transcript stay two chains, and a late failure does not fork one",
  async (box) => {
    const lines = source("transcript.jsonl").split(/(?<=\n)/);
    const { chain } = await box.json(
      "import",
      box.write("early.jsonl", lines.slice(0, 6).join("")),
    );
    assert.equal((await box.json("import", box.write("whole.jsonl", lines.join("")))).chain, chain);
    const fork = await box.json(
      "import",
      box.write("fork.jsonl", lines.join("").replaceAll("toolu_4", "toolu_8")),
    );
    assert.deepEqual([fork.chain === chain, fork.added], [false, 4]);
  },
);
