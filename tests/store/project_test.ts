/** A project is its repository: through worktrees and moves, but not clones. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { filesUnder, findProgram, POSIX, scenario } from "../support/sandbox.ts";
import { assertShows, hookSays, promptSays } from "../support/transcripts.ts";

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
    await box.sh("cd ../third && think init && think new Third && git worktree remove --force .");
    await box.sh("git worktree remove --force ../side");
    assert.deepEqual(await goals(box, box.project), ["Main", "Side", "Third"]);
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

const GIT = "git -c user.name=t -c user.email=t@example.com -c protocol.file.allow=always";
const INIT = (name, flags = "") =>
  `git init -q ${flags} ${name} && ${GIT} -C ${name} commit -q --allow-empty -m one`;

async function must(box, script) {
  const { code, stdout, stderr } = await box.sh(`set -e; ${script}`, { cwd: box.root });
  assert.equal(code, 0, stderr);
  return stdout;
}

/** For each layout: how it is made, and two folders that git says are one repository. */
const LAYOUTS = {
  "a separate git folder": [
    `${INIT("a", "--separate-git-dir store")}; git -C a worktree add -q ../b`,
    "a",
    "b",
  ],
  "a .bare root": [
    `${
      INIT("o")
    }; git clone -q --bare o a/.bare; echo 'gitdir: ./.bare' > a/.git; git -C a worktree add -q b`,
    "a",
    "a/b",
  ],
  "a quoted core.worktree": [
    `${
      INIT("'a #1'", "--separate-git-dir store")
    }; git -C 'a #1' config core.worktree "$PWD/a #1"; git -C 'a #1' worktree add -q ../b`,
    "a #1",
    "b",
  ],
};

for (const [name, [script, ...folders]] of Object.entries(LAYOUTS)) {
  scenario(`${name} is one project with its worktrees`, async (box) => {
    await must(box, script);
    const shared = await Promise.all(
      folders.map((folder) =>
        must(box, `cd '${folder}'; realpath "$(git rev-parse --git-common-dir)"`)
      ),
    );
    assert.equal(shared[0], shared[1]);
    for (const folder of folders) await box.json("new", folder, { cwd: join(box.root, folder) });
    for (const folder of folders) {
      assert.deepEqual(await goals(box, join(box.root, folder)), folders);
    }
  }, needs);
}

scenario(
  "a submodule is one project in every worktree, and another than its parent",
  async (box) => {
    await must(
      box,
      `${INIT("lib")}; ${INIT("a")}; cd a; ${GIT} submodule -q add ../lib lib; ${GIT} commit -qm lib
    git worktree add -q ../b; cd ../b; ${GIT} submodule -q update --init; cd lib; think new Inner; cd ../../a/lib; think new Main`,
    );
    for (const folder of ["a/lib", "b/lib"]) {
      assert.deepEqual(
        await goals(box, join(box.root, folder)),
        ["Inner", "Main"],
      );
    }
    assert.deepEqual(await goals(box, join(box.root, "a")), []);
  },
  needs,
);

scenario(
  "chains follow a repository when another takes its path, whichever is used first",
  async (box) => {
    for (const order of ["a old", "old a"]) {
      await must(
        box,
        `rm -rf a old home/.local; ${INIT("a")}; (cd a; think new First); mv a old; git init -q a`,
      );
      for (const name of order.split(" ")) {
        assert.deepEqual(
          await goals(box, join(box.root, name)),
          name === "old" ? ["First"] : [],
        );
      }
      assert.equal((await box.run(["add", "stray"], { cwd: join(box.root, "a") })).code, 1);
    }
  },
  needs,
);

scenario("a fresh clone of the same origin in the same place keeps the chains", async (box) => {
  await must(
    box,
    `${INIT("o")}; git clone -q o a; (cd a; think new Kept); rm -rf a; git clone -q o a`,
  );
  assert.deepEqual(await goals(box, join(box.root, "a")), ["Kept"]);
}, needs);

scenario("a repository with no reflog file keeps its chains on another disk", async (box) => {
  await must(
    box,
    `git init -q a; mkdir -p a/.git/reftable; (cd a; think new Kept); cp -a a b; rm -rf a`,
  );
  assert.deepEqual(await goals(box, join(box.root, "b")), ["Kept"]);
}, needs);

scenario("git init in a parent folder keeps the chains of the folders in it", async (box) => {
  await must(box, "mkdir -p top/app; (cd top/app; think new Early); git init -q top");
  for (const folder of ["top", "top/app"]) {
    assert.deepEqual(await goals(box, join(box.root, folder)), ["Early"]);
  }
}, needs);

scenario(
  "chains in .think/ outlive git clean, but not rm or redact, also if only the hook can reach the state folder",
  async (box) => {
    await box.sh("git init -q .");
    const sandboxed = {
      env: { THINK_SESSION: "s", XDG_STATE_HOME: box.write("../not-a-folder", "") },
    };
    await box.json("init", sandboxed);
    const { chain } = await box.json("new", "Deleted", sandboxed);
    await box.json("new", "Kept", sandboxed);
    await box.json("add", "The walrus phrase.", sandboxed);
    await promptSays(box, "Go on.");
    await box.json("rm", chain, sandboxed);
    await box.json("redact", 1, sandboxed);
    await promptSays(box, "Go on.");
    await box.json("add", "After the last hook.", sandboxed);
    await box.sh("git clean -fdxq");
    assertShows(await hookSays(box), ["Goal: Kept", "After the last hook."]);
    assert.deepEqual(await goals(box, box.project), ["Kept"]);
    assert.doesNotMatch(JSON.stringify(filesUnder(box.root)), /walrus/);
  },
  needs,
);
