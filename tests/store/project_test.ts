/** A project is its repository: through worktrees and moves, but not clones. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { filesUnder, findProgram, POSIX, scenario } from "../support/sandbox.ts";
import { hookSays } from "../support/transcripts.ts";

const needs = { POSIX, git: findProgram("git") };
const goals = async (box, cwd) =>
  (await box.json("list", "--json", { cwd })).map(({ goal }) => goal).sort();

async function repository(box) {
  box.write("pool.conf", "max = 10\n");
  await box.sh(
    "git init -q . && git add . && git -c user.name=t -c user.email=t@example.com commit -qm one",
  );
  const before = filesUnder(box.project);
  await box.json("new", "Main");
  assert.deepEqual(filesUnder(box.project), before);
}

scenario(
  "worktrees share chains, which outlive them, and evidence is read where it is asked",
  async (box) => {
    await repository(box);
    const cwd = join(box.root, "side");
    await box.sh("git worktree add -q ../side");
    box.write(join(cwd, "pool.conf"), "max = 40\n");
    const { chain } = await box.json("add", "It is 40.", "--evidence", "pool.conf:1", { cwd });
    const isChanged = async (cwd) =>
      (await box.json("show", "--json", "--chain", chain, { cwd })).steps[0].evidence[0].changed;
    assert.deepEqual([
      await isChanged(cwd),
      await isChanged(box.project),
      await isChanged(box.home),
    ], [false, true, false]);
    await box.json("new", "Side", { cwd });
    await box.sh("git worktree add -q ../third");
    assert.match((await box.sh("cd ../third && think init 2>&1")).stdout, /worktree/);
    await box.sh("git worktree remove --force ../side");
    assert.deepEqual(await goals(box, box.project), ["Main", "Side"]);
  },
  needs,
);

scenario(
  "a moved repository keeps its chains, and a clone or a successor does not get them",
  async (box) => {
    await repository(box);
    await box.sh("cd .. && git clone -q project clone && cp -r project copy");
    for (const name of ["clone", "copy"]) {
      assert.deepEqual(
        await goals(box, join(box.root, name)),
        [],
      );
    }
    await box.sh("cd .. && mv project moved && mkdir project");
    assert.deepEqual(await goals(box, join(box.root, "clone")), []);
    Deno.removeSync(box.project);
    assert.deepEqual(await goals(box, join(box.root, "moved")), ["Main"]);
    await box.sh("git init -q project", { cwd: box.root });
    assert.deepEqual(await goals(box, box.project), []);
  },
  needs,
);

scenario("a moved .think/ asks for init", async (box) => {
  await box.text("init");
  await box.json("new", "goal");
  const cwd = join(box.root, "moved");
  Deno.renameSync(box.project, cwd);
  assert.match((await box.run(["resume"], { cwd })).stderr, /think init/);
});

scenario(
  "a session with no chain is offered the latest three, also from a folder within",
  async (box) => {
    for (const goal of ["One", "Two", "Three", "Four"]) await box.json("new", goal);
    box.write("vendor/lib/.git/HEAD", "");
    for (const cwd of [box.project, box.path("vendor/lib")]) {
      assert.match(
        await hookSays(box, { cwd, source: "startup" }),
        /^(?![^]*One)[^]*Four[^]*Three[^]*Two/,
      );
    }
    await box.json("new", "At home", { cwd: box.home });
    box.write(join(box.home, "code/.git/HEAD"), "");
    assert.equal(await hookSays(box, { cwd: join(box.home, "code"), source: "startup" }), "");
  },
);
