/** Hostile input for each parser that we wrote, in process. Any fault that is not a refusal fails. */
import assert from "node:assert/strict";
import { concatBytes } from "../../lib/base/bytes.ts";
import { maskCredentials } from "../../lib/base/text/credentials.ts";
import { flagOf } from "../../lib/cli/commands/command.ts";
import { allCommands } from "../../lib/cli/commands/mod.ts";
import { Connection } from "../../lib/mcp/connection.ts";
import { callTool, TOOLS } from "../../lib/mcp/server.ts";
import { MCP_WORDING } from "../../lib/mcp/wording.ts";
import { decode, encode, fixture, range, Sandbox } from "../support/sandbox.ts";
import { KEY_MARKER, SECRETS } from "../support/secrets.ts";
import { asLines, claudeRecords, codexRecords } from "../support/transcripts.ts";
import { seeded } from "./random.ts";

// No absolute path is among these, and `..` leads no further than the sandbox's root.
const WORDS = [
  "",
  " ",
  "-",
  "--",
  "0",
  "1",
  "2",
  "-1",
  "1,2",
  "1-3",
  "99999999999999999999",
  "1e3",
  "t1",
  "t1.1",
  "root",
  "goal",
  "__proto__",
  "constructor",
  "../x",
  "a.jsonl",
  "a.txt:1-2",
  "null",
  "true",
  "text with space",
  "延迟",
  "\ud800",
  "\x1b[2J",
  "finding",
  "custom",
  "html",
  "30d",
  "x".repeat(300),
];
const JSON_BITS = [
  "{",
  "}",
  "[",
  "]",
  '"',
  ",",
  ":",
  "\n",
  "\r\n",
  "\0",
  "\\",
  "null",
  "-1",
  "1e999",
  '"__proto__"',
  "99999",
  "\ufeff",
  '"step":1,',
  '"version":0,',
];

function jsonValue(random, depth = 0) {
  const many = () => range(random.below(4)).map(() => jsonValue(random, depth + 1));
  const makers = [
    () => random.pick(WORDS),
    () => random.pick([null, true, false, 0, 1, 2, 3, -1, 1.5, 1e21]),
  ];
  return random.pick(
    depth > 2
      ? makers
      : [...makers, ...makers, many, () =>
        Object.fromEntries(many().map((value) => [random.pick([...WORDS, "branchTypes"]), value]))],
  )();
}

/** Damages bytes, or swaps a JSON value for one of another type so that the line still parses. */
function mutate(random, original) {
  let bytes = original;
  for (const _ of range(1 + random.below(3))) {
    const at = random.below(bytes.length + 1);
    const splice = (length, inserted) =>
      concatBytes([bytes.subarray(0, at), encode(inserted), bytes.subarray(at + length)]);
    const swapValue = () => {
      const text = new TextDecoder().decode(bytes);
      const match = random.pick([
        ...text.matchAll(/(?<=":\s?)(?:"[^"\\]*"|\d+|true|false|\[[\d,]*\])/g),
        undefined,
      ]);
      return match
        ? encode(
          text.slice(0, match.index) + JSON.stringify(jsonValue(random)) +
            text.slice(match.index + match[0].length),
        )
        : bytes;
    };
    bytes = random.pick([
      swapValue,
      swapValue,
      () => splice(1, Uint8Array.of(random.below(256))),
      () => splice(random.below(200), ""),
      () => splice(0, random.pick(JSON_BITS)),
      () => splice(0, bytes.subarray(random.below(at + 1), at)),
      () => bytes.subarray(0, at),
    ])();
  }
  return bytes;
}

function assertAnswered({ code, stdout, stderr }) {
  if (code !== 0) assert.match(stderr, /^think: .+\nhint: .+\n$/m);
  assert.doesNotMatch(stdout + stderr, /[^\P{Cc}\n\t]/u);
}

const FROZEN_LOG = Deno.readFileSync(fixture("v1/state/f2ce75ae3beb0243/tdrgqn.jsonl"));
const IMPORTS = [...Deno.readDirSync(fixture("import"))].map(({ name }) => name).sort().map((
  name,
) => Deno.readFileSync(fixture(`import/${name}`)));
const COMMANDS = await allCommands();
const FUZZED_COMMANDS = COMMANDS.filter(({ name }) => !["mcp", "setup", "doctor"].includes(name));

/** Each takes a sandbox, and returns a function that tries one input. */
export const FUZZERS = {
  arguments: (box, random) => async () => {
    const { name, params } = random.pick(FUZZED_COMMANDS);
    const flags = Object.keys(params).filter((key) => !params[key].positional).map(flagOf);
    const words = range(random.below(4)).flatMap(() =>
      flags.length > 0 && random.below(2)
        ? [random.pick(flags), ...random.below(4) ? [random.pick(WORDS)] : []]
        : [random.pick(WORDS)]
    );
    assertAnswered(await box.here([...name.split(" "), ...words], { input: random.pick(WORDS) }));
  },
  log: (box, random) => async () => {
    const options = { env: { THINK_FILE: box.write("fuzzed.jsonl", mutate(random, FROZEN_LOG)) } };
    assertAnswered(
      await box.here(
        random.pick([["show"], ["resume", "--budget", "600"], ["fractal", "analyze"], [
          "redact",
          "2",
        ], ...["md", "html", "mermaid"].map((format) => ["export", "--format", format])]),
        options,
      ),
    );
    const added = await box.here(
      ["add", "survivor", ...random.below(2) ? ["--done"] : []],
      options,
    );
    assertAnswered(added);
    if (added.code !== 0) return;
    const { steps } = await box.quick("show", "--json", options);
    assert.equal(
      steps.find(({ step }) => step === JSON.parse(added.stdout).step)?.text,
      "survivor",
    );
  },
  hook: (box, random) => async () => {
    const { user, run, tool, reply } = claudeRecords(box.project);
    const codex = codexRecords(box.project);
    const transcript = random.pick([
      asLines(
        user("Go on."),
        run("npm test", "FAIL", 1),
        tool("Edit", { file_path: "a" }),
        reply("Done."),
      ),
      asLines(codex.start, codex.user("Go on."), codex.run("make", "error: no", 2)),
    ]);
    const sound = encode(JSON.stringify({
      session_id: "s",
      cwd: box.project,
      transcript_path: box.write("transcript.jsonl", mutate(random, encode(transcript))),
      ...random.pick([
        { hook_event_name: "SessionStart", source: "compact" },
        { hook_event_name: "UserPromptSubmit", prompt: "The first part of the goal." },
      ]),
    }));
    const input = random.below(2) ? sound : mutate(random, sound);
    const env = { THINK_FILE: await box.logPath() };
    const errorFile = box.write(`${box.state}/hook-error`, "");
    const { code, stdout, stderr } = await box.here(["hook"], { input, env });
    assert.deepEqual([code, stderr], [0, ""]);
    // The hook exits 0 whatever happens, so a fault shows only in what it keeps for doctor.
    assert.match(
      Deno.readTextFileSync(errorFile),
      /^$|not a JSON object|directory no longer exists|the work so far from .*: it (?:does not exist|is (?:empty|compressed|in no format))/,
    );
    if (input === sound && decode(sound).includes("SessionStart")) {
      assert.match(stdout, /Goal: goal/);
    }
    if (stdout !== "") {
      assert.deepEqual(Object.keys(JSON.parse(stdout)), ["hookSpecificOutput", "systemMessage"]);
    }
  },
  mcp(box, random) {
    const connection = new Connection({
      env: (name) => box.env[name],
      cwd: () => box.project,
      now: () => new Date(),
      notice() {},
      wording: MCP_WORDING,
      sessionIds: () => [],
    }, {});
    return async () => {
      const tool = random.pick([TOOLS[0], ...TOOLS]);
      const input = Object.fromEntries(
        Object.keys(tool.fields).filter(() => random.below(2)).map((
          field,
        ) => [field, jsonValue(random)]),
      );
      if (random.below(4)) input.thought = "A thought.";
      const { isError, content: [{ text }] } = await callTool(tool, input, connection);
      assert.doesNotMatch(text, /^unexpected failure/, JSON.stringify([tool.name, input]));
      if (tool === TOOLS[0] && input.thought === "A thought.") assert.ok(!isError, text);
    };
  },
  importers: (box, random) => async () => {
    const result = await box.here(["import", "-", ...random.below(8) ? ["--dry-run"] : []], {
      input: mutate(random, random.pick([FROZEN_LOG, ...IMPORTS])),
    });
    assertAnswered(result);
    for (const [, chain] of result.stdout.matchAll(/"chain":"(\w+)"/g)) {
      assert.equal((await box.here(["show", "--chain", chain])).stderr, "");
    }
  },
  evidence: (box, random) => async () => {
    const spec = random.pick(["a.txt", "a.txt:", "a.txt:"]) +
      range(random.below(4)).map(() =>
        random.pick([
          "1",
          "2",
          "0",
          "9".repeat(12),
          "-",
          ":",
          ",",
          "L",
          " ",
          "a.txt",
          "/",
          "\0",
          "延",
        ])
      ).join("");
    const { step } = await box.quick("add", "x", "--evidence", spec);
    for (
      const { path, changed } of (await box.quick("show", step, "--json")).steps[0].evidence ?? []
    ) assert.deepEqual([path, changed], ["a.txt", false]);
  },
  masking: (_box, random) => () => {
    const secret = random.pick(Object.values(SECRETS));
    const noise = () =>
      range(random.below(6)).map(() =>
        random.pick([...WORDS, ...JSON_BITS, KEY_MARKER, "://", "@", "sk-", "ghp_"])
      ).join("");
    const { text } = maskCredentials(`${noise()} ${secret} ${noise()}`);
    assert.ok(!text.includes(secret.split("\n")[1] ?? secret), text);
  },
};

/** A sandbox serves this many inputs, so that its chains stay small. */
const BATCH = 150;

export async function fuzz(parser, inputs, seed = 1) {
  const random = seeded(seed);
  let slowestMs = 0;
  for (let done = 0; done < inputs;) {
    using box = new Sandbox();
    box.write("a.txt", "one\ntwo\nthree\n");
    await box.quick("fractal", "breakdown", "goal", "--into", "part");
    await box.quick("add", "first");
    const tryOne = FUZZERS[parser](box, random);
    for (const end = Math.min(inputs, done + BATCH); done < end; done++) {
      const start = performance.now();
      await tryOne();
      slowestMs = Math.max(slowestMs, Math.ceil(performance.now() - start));
    }
  }
  return { inputs, slowestMs };
}

/** Texts of 1 MiB that would make a backtracking pattern crawl. */
export const SLOW_TEXTS = [
  "a",
  " a",
  "://a:",
  "://a:b@",
  ":",
  "sk-",
  "sk-ant-",
  "ghp_",
  "xoxb-1",
  "AKIA",
  "a=",
  "?password=",
  "a_",
  "| a ",
  "secret_access_key ",
  KEY_MARKER,
  `${KEY_MARKER}\n${"A".repeat(20)}`,
  "`",
  "``a",
  "**a",
  "[",
  "> ",
  "- ",
  "\n",
  "#1 ",
  "e\u0301\u0301",
  "\u0301",
  "🇩🇪",
  "1. ",
]
  .map((unit) => `x${unit.repeat(Math.floor((2 ** 20 - 2) / encode(unit).length))}x`).concat(
    `x${" ".repeat(2 ** 20 - 2)}x`,
  );
