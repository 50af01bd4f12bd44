/**
 * What every release must keep. The files in fixtures/v1, v2 and releases are frozen: a state folder in that
 * format with every event type, and a transcript of commands and calls on it. Never edit them.
 */
import assert from "node:assert/strict";
import { join } from "node:path";
import { digest } from "../../lib/base/hash.ts";
import { connect } from "../support/mcp.ts";
import { filesUnder, fixture, jsonLines, scenario } from "../support/sandbox.ts";

/** Later releases may add fields. `"*"` stands for any text: prose, a path, a new id or time. */
function assertKeeps(actual, frozen, where) {
  if (frozen === "*") return assert.equal(typeof actual, "string", where);
  if (frozen === null || typeof frozen !== "object") return assert.equal(actual, frozen, where);
  if (Array.isArray(frozen)) assert.equal(actual?.length, frozen.length, where);
  for (const key of Object.keys(frozen)) assertKeeps(actual?.[key], frozen[key], `${where} ${key}`);
}

async function replay(box, version) {
  for (const [name, content] of Object.entries(filesUnder(fixture(`v${version}/state`)))) {
    box.write(join(box.state, name), content);
  }
  box.write("src/a.txt", "one\ntwo\nthree\n");
  box.env.THINK_SESSION = "frozen";
  // The chains are old, and take no write until the session has seen one again.
  await box.text("resume");
  await using mcp = await connect(box, { env: { THINK_SESSION: "mcp" } });
  for (
    const { args, code, tool, input, uri, json } of jsonLines(
      Deno.readTextFileSync(fixture(`v${version}/transcript.jsonl`)),
    )
  ) {
    if (!args) {
      assertKeeps(tool ? await mcp.call(tool, input) : await mcp.read(uri), json, tool ?? uri);
      continue;
    }
    const result = await box.run(args);
    assert.equal(result.code, code, `${args}: ${result.stderr}`);
    assert.doesNotMatch(result.stderr, /damaged/);
    if (json) assertKeeps(JSON.parse(result.stdout), json, args.join(" "));
  }
}

for (const version of [1, 2]) {
  scenario(
    `a format ${version} store opens whole, and the frozen transcript still holds`,
    (box) => replay(box, version),
  );
}

// Each of these holds a project's folder as a release wrote it, and what that release said of it.
for (const { name: release } of Deno.readDirSync(fixture("releases"))) {
  scenario(`the store of the release ${release} opens whole, and takes a write`, async (box) => {
    for (
      const [name, content] of Object.entries(filesUnder(fixture(`releases/${release}/project`)))
    ) {
      box.write(join(box.state, digest(box.project), name), content);
    }
    box.write("pool.js", "max = 10\n");
    const answers = jsonLines(Deno.readTextFileSync(fixture(`releases/${release}/answers.jsonl`)));
    for (const { args, json } of answers) {
      assertKeeps(await box.json(...args), json, args.join(" "));
    }
    for (const { json: { chain, steps } } of answers.filter(({ json }) => json.steps)) {
      await box.json("add", "One more.", "--chain", chain);
      assertKeeps(
        (await box.json("show", "--json", "--chain", chain)).steps.slice(0, -1),
        steps,
        chain,
      );
    }
  });
}

Deno.test("the digest that names stored folders and marks imports has not changed", () => {
  assert.deepEqual(["session frozen", "toolu_1"].map(digest), [
    "25c44533eb0f57bb",
    "c7fc710e3af6e7b2",
  ]);
});
