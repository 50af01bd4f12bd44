/** Each limit, just under and just over. The sandbox ends a command that hangs. */
import assert from "node:assert/strict";
import { Builder } from "../support/chains.ts";
import { connect } from "../support/mcp.ts";
import {
  decode,
  findProgram,
  LINUX,
  POSIX,
  quoted,
  range,
  scenario,
  THINK,
} from "../support/sandbox.ts";
import { fuzz, FUZZERS, SLOW_TEXTS } from "../trials/fuzz.ts";

const MIB = 2 ** 20;
/** Where the system can, it refuses the command more than 2 GiB of memory. */
const CAPPED = {
  program: LINUX && findProgram("prlimit") ? ["prlimit", `--data=${2048 * MIB}`, ...THINK] : THINK,
};

async function refusal(box, args, cause, options) {
  const { code, stdout, stderr } = await box.run(args, { ...CAPPED, ...options });
  assert.deepEqual([code > 0, stdout], [true, ""]);
  assert.match(stderr, cause);
}

function writeRepeated(path, start, filler, end, size) {
  using file = Deno.openSync(path, { write: true, create: true, truncate: true });
  const block = new TextEncoder().encode(filler.repeat(MIB / filler.length));
  file.writeSync(new TextEncoder().encode(start));
  for (let left = size - start.length - end.length; left > 0;) {
    left -= file.writeSync(block.subarray(0, Math.min(left, block.length)));
  }
  file.writeSync(new TextEncoder().encode(end));
  return path;
}

scenario("one text is at most 1 MiB, and a name 100 characters", async (box) => {
  await box.quick("new", "goal");
  const text = "é".repeat(MIB / 2);
  await box.json("add", { ...CAPPED, input: `\n${text}\r\n` });
  assert.equal((await box.json("show", "--json")).steps[0].text, text);
  await refusal(box, ["add"], /limit of 1 MiB/, { input: text + "x" });
  for (
    const args of [["add", "x", "--branch-from", "1", "--branch-id"], [
      "fractal",
      "add",
      "x",
      "--id",
    ]]
  ) {
    await box.json(...args, "😀".repeat(100));
    await refusal(box, [...args, "x".repeat(101)], /limit of 100 characters/);
    await refusal(box, [...args, "a\tb"], /control character/);
  }
  await using mcp = await connect(box);
  await mcp.think(text);
  await mcp.fails("sequentialthinking", { thought: text + "x" }, /limit of 1 MiB/);
});

scenario("one chain is at most 100,000 steps and thoughts", async (box) => {
  const built = new Builder().step("first");
  for (const n of range(49_999, 2)) built.step("step", { because: [n - 1] });
  for (const n of range(49_999)) built.thought("thought", { parentId: n > 1 ? "t1" : undefined });
  const options = { ...CAPPED, env: { THINK_FILE: box.write("full.jsonl", built.bytes) } };
  await refusal(box, ["fractal", "breakdown", "x", "--into", "y"], /limit of 100,000/, options);
  assert.equal((await box.json("add", "last", "--revises", 1, options)).stale.length, 49_999);
  for (const args of [["add", "x"], ["fractal", "add", "x"]]) {
    await refusal(box, args, /limit of 100,000/, options);
  }
  await box.json("fractal", "done", "t1.1", options);
  assert.ok((await box.text("resume", options)).length <= 8000);
  assert.ok((await box.text("export", "--format", "mermaid", options)).length <= 50_000);
  assert.match(await box.text("export", "--format", "html", options), /id="step-50001"/);
});

scenario("one chain is at most 256 MiB", async (box) => {
  const path = writeRepeated(
    box.path("big.jsonl"),
    decode(new Builder().step("first").bytes),
    " ".repeat(1023) + "\n",
    "\n",
    256 * MIB - 300,
  );
  const options = { ...CAPPED, env: { THINK_FILE: path } };
  assert.equal((await box.json("add", "fits", options)).step, 2);
  await refusal(box, ["add", "x".repeat(200)], /limit of 256 MiB/, options);
  Deno.truncateSync(path, 256 * MIB + 1);
  await refusal(box, ["show"], /limit of 256 MiB/, options);
});

scenario("an import is at most 256 MiB as a document, and 64 MiB a line", async (box) => {
  const path = box.path("big.json");
  for (const start of ['[\n{"thought":"a document"}', '[{"thought":"a document on one line"}']) {
    assert.equal(
      (await box.json("import", writeRepeated(path, start, " ", "]", 256 * MIB), CAPPED)).steps,
      1,
    );
    await refusal(
      box,
      ["import", writeRepeated(path, start, " ", "]", 256 * MIB + 1)],
      /limit of 256 MiB/,
    );
  }
  const first = '{"thought":"one"}\n';
  const withLine = (bytes) =>
    writeRepeated(path, first + '{"thought":"two"', " ", "}", first.length + bytes);
  assert.equal((await box.json("import", withLine(64 * MIB), CAPPED)).steps, 2);
  await refusal(box, ["import", withLine(64 * MIB + 1)], /limit of 64 MiB/);
});

scenario("endless stdin is refused", async (box) => {
  await box.quick("new", "goal");
  const think = CAPPED.program.map(quoted).join(" ");
  const cases = {
    "yes | THINK add": /1 MiB/,
    "THINK add - < /dev/zero": /1 MiB/,
    "yes | THINK import -": /no known format/,
    "THINK import - < /dev/zero": /64 MiB/,
    "yes '' | THINK import -": /blank lines/,
    "yes '[' | THINK import -": /256 MiB/,
    'yes \'{"thought":"x"}\' | THINK import -': /500,000 calls/,
    "yes | THINK hook": /^$/,
  };
  for (const [script, cause] of Object.entries(cases)) {
    const { stdout, stderr } = await box.sh(
      script.replace("THINK", think).replace(/^(yes.*?) \|/, "$1 2> /dev/null |"),
    );
    assert.match(stdout + stderr, cause, script);
  }
}, { POSIX });

scenario("JSON nested 100,000 deep is refused or passed over everywhere", async (box) => {
  const deep = "[".repeat(100_000) + "]".repeat(100_000);
  const deepTree = '{"thoughtId":"a","thought":"x","subThoughts":['.repeat(100_000) +
    "]}".repeat(100_000);
  await refusal(box, ["import", "-"], /no known format/, { input: deep });
  await refusal(box, ["import", "-"], /depth limit/, { input: deepTree });
  await refusal(box, ["show", "--file", box.write("tree.json", deepTree)], /depth limit/);
  // Whether the runtime can turn it back into text depends on its version.
  const { stdout, stderr } = await box.run(["import", "-"], { input: `{"thought":${deep}}` });
  assert.match(stdout + stderr, /"added":1|nested too deeply/);
  assert.equal(await box.text("hook", { input: deep }), "");
  const log = box.write(
    "log.jsonl",
    decode(new Builder().step("x").bytes).replace('"text"', `"extra":${deep},"text"`),
  );
  assert.match(
    (await box.run(["export", "--format", "json", "--file", log])).stderr,
    /damaged line 2/,
  );
  box.write(`${box.home}/.claude/settings.json`, `{"a":${deep}}`);
  assert.match(await box.text("setup", "claude"), /left alone: it is nested too deeply/);
  const hello = JSON.stringify({
    jsonrpc: "2.0",
    id: 0,
    method: "initialize",
    params: {
      protocolVersion: "2025-06-18",
      capabilities: {},
      clientInfo: { name: "t", version: "1" },
    },
  });
  const call =
    `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"sequentialthinking","arguments":{"thought":"kept","because":${deep},"kind":${deep}}}}`;
  assert.match(await box.text("mcp", { input: `${hello}\n${call}\n` }), /"thoughtHistoryLength":1/);
});

scenario("1 MiB of anything goes in, and comes out of every renderer", async (box) => {
  await box.quick("new", "goal");
  for (const text of SLOW_TEXTS) {
    await box.json("add", "--kind", "constraint", { ...CAPPED, input: text });
  }
  for (
    const args of [["resume"], ["search", "x"], ["export"], ["export", "--format", "html"], [
      "export",
      "--format",
      "mermaid",
    ], ["redact", "1"]]
  ) {
    assert.notEqual(await box.text(...args, CAPPED), "");
  }
});

for (const parser of Object.keys(FUZZERS)) {
  Deno.test(`fuzzing ${parser} finds no fault`, () => fuzz(parser, 300));
}
