/** Logs that were edited by hand, evidence that is hard to follow, and state that piles up. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { BUNDLE, filesUnder, LINUX, scenario } from "../support/sandbox.ts";
import { hookSays } from "../support/transcripts.ts";

scenario("two lines with one step number both survive, and doctor says so", async (box) => {
  await box.quick("new", "goal");
  await box.quick("add", "First text");
  const path = await box.logPath();
  Deno.writeTextFileSync(
    path,
    Deno.readTextFileSync(path).split("\n")[1].replace("First", "Other") + "\n",
    { append: true },
  );
  for (const command of [["show"], ["resume"], ["search", "text"]]) {
    assert.match(await box.text(...command), /(?=[^]*First text)[^]*Other text/);
  }
  assert.match((await box.run(["doctor"])).stdout, /problem.*second step 1/);
  assert.equal((await box.json("add", "Third")).step, 3);
  assert.deepEqual((await box.json("show", "--json")).steps.map(({ text }) => text), [
    "First text",
    "Other text",
    "Third",
  ]);
});

scenario("the number of a last line that is wholly garbled is not used again", async (box) => {
  for (const ending of ["\n", ""]) {
    await box.quick("new", "goal");
    for (const text of ["one", "two"]) await box.quick("add", text);
    const path = await box.logPath();
    Deno.writeTextFileSync(path, Deno.readTextFileSync(path).replace(/.*\n$/, `%%%%${ending}`));
    assert.equal((await box.json("add", "three")).step, 3);
  }
});

scenario(
  "evidence is not fooled by a twin line, and --confirms asks where moved lines went",
  async (box) => {
    const code = (first, second) => `function a() {\n${first}\n}\nfunction b() {\n${second}\n}\n`;
    const isChanged = async () =>
      (await box.json("show", 1, "--json")).steps[0].evidence[0].changed;
    box.write("a.js", code("return false;", "return false;"));
    await box.quick("new", "goal");
    await box.json("add", "a is false", "--evidence", "a.js:2");
    box.write("a.js", "// new\n" + code("return false;", "return true;"));
    assert.equal(await isChanged(), false);
    box.write("a.js", code("return true;", "return false;"));
    assert.equal(await isChanged(), true);
    box.write("a.js", "// one\n// two\nfunction c() {\nreturn 1;\n}\n");
    const { stdout, stderr } = await box.run(["add", "still so", "--confirms", "1"]);
    assert.match(stdout + stderr, /new place.*--evidence/);
    assert.equal(await isChanged(), true);
    await box.json("add", "still so", "--confirms", 1, "--evidence", "a.js:4");
    assert.equal(await isChanged(), false);
  },
);

scenario("what is kept for a session goes once it is long over", async (box) => {
  await box.quick("new", "goal", { env: { THINK_SESSION: "old" } });
  const sessions = () => Object.keys(filesUnder(join(box.state, "sessions")));
  const old = sessions();
  await hookSays(box, { source: "startup" });
  assert.ok(old.every((name) => sessions().includes(name)));
  box.now = () => new Date(Date.now() + 91 * 86400_000);
  await hookSays(box, { source: "startup" }, { inProcess: true });
  assert.ok(!old.some((name) => sessions().includes(name)));
  assert.equal((await box.json("list", "--json")).length, 1);
});

scenario("a store on a path that the runtime refuses gets the cause and a way out", async (box) => {
  await box.refuses(["new", "goal"], 1, /special paths[^]*XDG_STATE_HOME/, {
    program: BUNDLE,
    env: { XDG_STATE_HOME: "/dev/shm/think-test" },
  });
}, { LINUX });
