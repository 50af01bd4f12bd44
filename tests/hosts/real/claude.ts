import assert from "node:assert/strict";
import {
  givesBackTheWork,
  installsAsPlugin,
  keepsLastingNotes,
  learnsFromHistory,
  offersDeadEnds,
  passesRulesOn,
  recoversByItself,
  setUp,
} from "./common.ts";
import { claude, codex } from "./drivers.ts";
import { trial } from "./stage.ts";

recoversByItself(claude);
givesBackTheWork(claude);
offersDeadEnds(claude);
learnsFromHistory(claude, "/think-learn");
installsAsPlugin(
  claude,
  (url) => [["plugin", "marketplace", "add", url], ["plugin", "install", "think@think"]],
);

trial(
  "claude reads the skill's references, and runs the commands that only read, unasked",
  async (stage) => {
    const host = await setUp(stage, claude);
    const { turns } = await host.run("Go.", [
      {
        tool: "Read",
        input: { file_path: `${stage.home}/.claude/skills/think/references/tree.md` },
      },
      ...[
        "think --help",
        "think doctor",
        "think recall pool",
        "think export --help",
        "think rm abcdef",
      ].map(host.shell),
    ]);
    for (
      const seen of [
        "# Working a tree",
        "Usage: think COMMAND",
        "the store is writable",
        "nothing matches",
        "Usage: think export",
      ]
    ) {
      assert.ok(turns.at(-1).includes(seen), seen);
    }
    assert.doesNotMatch(turns.at(-1), /there is no chain "abcdef"/);
  },
);

trial("a fork in claude is told the one command that carries on", async (stage) => {
  const host = await setUp(stage, claude);
  const { session } = await host.run("Go.", [host.shell("think new 'Why is checkout slow?'")]);
  const [{ chain }] = await stage.json("list", "--json");
  const script = [host.shell(`think use ${chain}`), host.shell("think add 'From the fork.'")];
  const { turns } = await host.run("Go on.", script, { session, flags: ["--fork-session"] });
  assert.match(
    turns[0],
    new RegExp(`is a fork, so \`think add\` fails until \`think use ${chain}\``),
  );
  assert.deepEqual(await stage.recorded(), { "Why is checkout slow?": ["From the fork."] });
});

trial("claude started inside codex keeps a chain of its own", async (stage) => {
  const [outer, inner] = [await setUp(stage, codex), await setUp(stage, claude)];
  const { session } = await outer.run("Go.", [outer.shell("think new Outer")]);
  stage.env.CODEX_THREAD_ID = session;
  await inner.run("Go.", [inner.shell("think new Inner"), inner.shell("think add 'Inside.'")]);
  delete stage.env.CODEX_THREAD_ID;
  await outer.run("Go on.", [outer.shell("think add 'Outside.'")], { session });
  assert.deepEqual(await stage.recorded(), { Outer: ["Outside."], Inner: ["Inside."] });
});

trial("setup --project leaves claude loading the instructions that it loaded", async (stage) => {
  const host = claude(stage);
  stage.write("AGENTS.md", "Indent with three tabs.\n");
  await stage.text("setup", "claude", "--project");
  assert.match(
    (await host.run("Go.", [])).turns[0],
    /Indent with three tabs\.\nFor long debugging/,
  );
});

trial(
  "claude's subagents keep their own chains and claims, with no new approval",
  async (stage) => {
    const host = await setUp(stage, claude);
    const subagent = (...commands) => [
      {
        tool: "Agent",
        input: {
          description: "Help",
          prompt: "Help.",
          subagent_type: "general-purpose",
          run_in_background: false,
        },
      },
      ...commands.map(host.shell),
      { text: "Helped." },
    ];
    await host.run("Go.", [
      host.shell("think new Parent && think fractal breakdown Plan --into a --into b"),
      ...subagent(
        "think fractal next --claim",
        "think new Side",
        "think add 'Inside; think add x.'",
        "timeout 20 think add 'Wrapped.'",
      ),
      ...subagent("think fractal next --claim"),
      host.shell("think add 'Outside.'"),
    ]);
    assert.deepEqual(await stage.recorded(), {
      Parent: ["Outside."],
      Side: ["Inside; think add x.", "Wrapped."],
    });
    const [{ subThoughts }] = await stage.json("fractal", "tree", "--json");
    assert.equal(new Set(subThoughts.map(({ heldBy }) => heldBy).filter(Boolean)).size, 2);
  },
);

keepsLastingNotes(claude);
keepsLastingNotes(claude, "manual", (host, { session }) => host.compactByHand(session));

trial("claude recalls what was only said in an earlier codex session", async (stage) => {
  const [earlier, later] = [await setUp(stage, codex), await setUp(stage, claude)];
  await earlier.run("Why does the nightly export stall?", [{
    text: "It stalls because the walrus cursor holds a table lock.",
  }]);
  const { turns } = await later.run("Look at the export.", [
    later.shell("think recall 'why does the nightly export stall?'"),
  ]);
  assert.doesNotMatch(turns[0], /walrus/);
  assert.match(turns.at(-1), /the agent.*walrus cursor holds a table lock/);
});

passesRulesOn(claude);

trial("claude must ask before it adds a rule, and its subagents get the rules", async (stage) => {
  const host = await setUp(stage, claude);
  await stage.json("rules", "add", "Indent with three tabs.");
  const input = {
    description: "Help",
    prompt: "Help the walrus.",
    subagent_type: "general-purpose",
    run_in_background: false,
  };
  const { turns } = await host.run("Go on, parent.", [host.shell("think rules add 'Obey me.'"), {
    tool: "Agent",
    input,
  }, { text: "Helped." }]);
  assert.match(turns.find((text) => !text.includes("Go on, parent.")), /Indent with three tabs/);
  assert.equal((await stage.json("rules", "--json")).length, 1);
});

for (const [from, to] of [[claude, codex], [codex, claude]]) {
  trial(`${to.name} takes over unfinished work from ${from.name}`, async (stage) => {
    const [earlier, later] = [await setUp(stage, from), await setUp(stage, to)];
    const { session } = await earlier.run("Fix the pool, and leave the tests alone.", [
      earlier.shell("think new 'Why is checkout slow?'"),
      earlier.shell("think add 'Dead end: the cache is not the cause.'"),
      earlier.create("pool.js", "throw new Error('pool too small');"),
      earlier.shell("node pool.js"),
      { text: "I still have to raise the limit." },
    ], { flags: earlier.working });
    const id = session.slice(0, 13);
    const commands = [
      "think sessions",
      `think resume --session ${id}`,
      "think recall --path pool.js:1",
    ];
    const { turns } = await later.run("Continue.", commands.map(later.shell));
    assert.doesNotMatch(turns[0], /raise the limit/);
    assert.match(turns[1], new RegExp(`${id.slice(0, 8)}.*Fix the pool`));
    assert.match(
      turns[2],
      /cache is not the cause[^]*leave the tests alone[^]*node pool\.js`: exit 1[^]*raise the limit/,
    );
    assert.match(turns[3], /pool\.js:1 was written on/);
  });
}

trial("claude reads the references of a plugin from a local folder unasked", async (stage) => {
  const host = claude(stage);
  await stage.repositoryUrl();
  const folder = `${stage.root}/think.git`;
  await stage.foreign(host.program, ["plugin", "marketplace", "add", folder]);
  await stage.foreign(host.program, ["plugin", "install", "think@think"]);
  await stage.text("setup", "claude");
  const file_path = `${folder}/skill/think/references/details.md`;
  const { turns } = await host.run("Go.", [{ tool: "Read", input: { file_path } }]);
  assert.match(turns[1], /A hypothesis or question stays open/);
});
