import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { connect } from "../support/mcp.ts";
import { filesUnder, findProgram, LINUX, POSIX, scenario, THINK } from "../support/sandbox.ts";

const IS_ROOT = Deno.uid() === 0;
/** Root ignores permission bits unless it gives up that power. */
const UNPRIVILEGED = IS_ROOT
  ? ["setpriv", "--bounding-set=-dac_override,-dac_read_search", ...THINK]
  : THINK;
const canMount = LINUX && findProgram("unshare") &&
  new Deno.Command("unshare", { args: ["-rm", "mount", "-t", "tmpfs", "none", "/tmp"] })
    .outputSync().success;

scenario("a read-only or unreadable store names both ways out", async (box) => {
  const options = { program: UNPRIVILEGED };
  await box.quick("new", "goal", { env: { THINK_SESSION: "s" } });
  await box.quick("fractal", "add", "x", { env: { THINK_SESSION: "s" } });
  const session = { ...options, env: { THINK_SESSION: "s" } };
  try {
    await box.sh(`chmod -R a-w "${box.state}"`);
    for (const args of [["new", "x"], ["add", "x"], ["redact", "goal"], ["fractal", "add", "x"]]) {
      await box.refuses(args, 1, /permission denied[^]*think setup.*think init/, session);
    }
    assert.match(await box.text("fractal", "analyze", session), /^D0/);
    assert.match(
      (await box.json("new", "x", "--file", "a.jsonl", options)).warning,
      /keep passing --file/,
    );
    Deno.chmodSync(box.state, 0);
    const input = JSON.stringify({
      hook_event_name: "SessionStart",
      session_id: "s",
      cwd: box.project,
    });
    assert.deepEqual(await box.run(["hook"], { ...options, input }), {
      code: 0,
      stdout: "",
      stderr: "",
    });
    await box.json("init", options);
    await box.json("new", "in the project", options);
    assert.equal((await box.json("add", "x", options)).step, 1);
  } finally {
    await box.sh(`chmod u+rwx "${box.state}"; chmod -R u+w "${box.state}"`);
  }
}, { POSIX, setpriv: !IS_ROOT || findProgram("setpriv") });

scenario(
  "on a full disk a write is refused and taken back, and works again once there is room",
  async (box) => {
    box.write("long.txt", "long ".repeat(20_000));
    box.write(
      "trial.sh",
      `mkdir disk; mount -t tmpfs -o size=256k none disk; export XDG_STATE_HOME=$PWD/disk
    think new goal; think add first; head -c 1000000 /dev/zero > disk/filler 2> /dev/null
    think add < long.txt || think new other || think redact 1 || echo refused
    rm disk/filler; think add second; think list; find disk -name '*.t*'; think show`,
    );
    const { stdout, stderr } = await box.sh("unshare -rm sh trial.sh");
    assert.equal(stderr.match(/no space left on device\nhint: free some space/g).length, 3);
    assert.match(
      stdout,
      /"step":1}\nrefused\n.*"step":2}\n\*.* goal\nChain .*\nGoal: goal\n\n#1 first\n#2 second\n$/,
    );
  },
  { "a private mount": canMount },
);

scenario("with no HOME, a command says what to set, and --file still works", async (box) => {
  const env = { HOME: undefined, USERPROFILE: undefined, LOCALAPPDATA: undefined };
  await box.refuses(["new", "x"], 1, /HOME[^]*think init/, { env });
  await box.refuses(["setup", "claude"], 1, /HOME/, { env });
  await box.json("new", "x", { env: { ...env, THINK_FILE: "a.jsonl" } });
  assert.equal((await box.json("add", "x", "--file", "a.jsonl", { env })).step, 1);
});

scenario(
  "in a deleted working directory, a session keeps its chain and others are told why not",
  async (box) => {
    const env = { THINK_SESSION: "s" };
    await box.quick("new", "goal", { env });
    const gone = { cwd: null };
    assert.equal((await box.quick("add", "x", { ...gone, env })).step, 1);
    for (
      const args of [["new", "x"], ["add", "x"], ["list"], ["show"], ["init"], [
        "add",
        "x",
        "--file",
        "a.jsonl",
      ]]
    ) {
      assert.match(
        (await box.here(args, gone)).stderr,
        /working directory no longer exists\nhint: /,
        args[0],
      );
    }
  },
);

scenario("a damaged or dangling pointer never sends a step to the wrong chain", async (box) => {
  const { chain } = await box.quick("new", "goal");
  const pointer = join(
    box.state,
    Object.keys(filesUnder(box.state)).find((name) => name.endsWith(".current")),
  );
  box.write("other.jsonl", "not ours\n");
  for (
    const content of [
      "",
      "\0\0\0",
      '{"chain":"../x","path":"x"}',
      `{"chain":"${chain}","path":"gone.jsonl"}`,
      JSON.stringify({ chain, path: box.path("other.jsonl") }),
    ]
  ) {
    box.write(pointer, content);
    await box.refuses(["add", "x"], 1, /(damaged|removed)[^]*think use/);
    assert.match(await box.text("resume"), /Goal: goal/);
  }
  await box.text("use", chain);
  assert.equal((await box.json("add", "x")).step, 1);
});

scenario(
  "a --file that is a folder, a pipe, a device or a dangling link is refused at once",
  async (box) => {
    await box.sh(
      "mkdir folder.jsonl; mkfifo pipe.jsonl; ln -s ../home/.profile dangling.jsonl; : > .profile; ln -s .profile disguised.jsonl",
    );
    const causes = {
      "folder.jsonl": /a folder/,
      "pipe.jsonl": /not a regular file/,
      "/dev/zero": /not a regular file|may not open/,
      "dangling.jsonl": /link to a file that does not|no chain in/,
      "disguised.jsonl": /must end in|no chain in/,
    };
    for (const [file, cause] of Object.entries(causes)) {
      for (const args of [["new", "x"], ["add", "x"], ["show"], ["fractal", "add", "x"]]) {
        await box
          .refuses([...args, "--file", file], 1, cause);
      }
    }
  },
  { POSIX },
);

scenario("no id or name leads outside the store", async (box) => {
  const escape = "../../../../x";
  const env = { THINK_SESSION: escape };
  await box.json("new", "goal", { env });
  const path = await box.logPath({ env });
  Deno.copyFileSync(path, join(dirname(path), `${escape}.jsonl`));
  for (const args of [["use", escape], ["rm", escape], ["add", "x", "--chain", escape]]) {
    await box.refuses(args, 1, /no chain/, { env });
  }
  await box.json("add", "x", { env });
  await box.json("add", "x", "--branch-from", 1, "--branch-id", escape, { env });
  await box.json("fractal", "add", "x", "--id", escape, { env });
  await box.text("fractal", "analyze", escape, { env });
  await box.text("import", "-", {
    input: Deno.readTextFileSync(path).replace(/"chain":"\w+"/, `"chain":"${escape}"`),
  });
  await using mcp = await connect(box, { env });
  await mcp.fails("resumeThinking", { chain: escape }, /no chain/);
  assert.deepEqual(
    Object.keys(filesUnder(box.root)).filter((name) =>
      !name.startsWith("home/.local/state/think/")
    ),
    ["home/x.jsonl"],
  );
});

scenario(
  "a working directory that is deleted under a server, or before a command, loses nothing",
  async (box) => {
    await using mcp = await connect(box, { env: { THINK_SESSION: "s" } });
    const { chain } = await mcp.think("One.", 1);
    Deno.removeSync(box.project, { recursive: true });
    assert.equal((await mcp.think("Two.", 2)).chain, chain);
    // Deno itself gives up here, before any of our code runs.
    const before = filesUnder(box.state);
    const script = 'mkdir gone && cd gone && rmdir ../gone && exec "$@"';
    const { code, stdout } = await box.spawn(["-c", script, "sh", ...THINK, "new", "x"], {
      program: ["sh"],
      cwd: box.home,
    }).output();
    assert.deepEqual([code, stdout.length, filesUnder(box.state)], [1, 0, before]);
  },
  { POSIX },
);
