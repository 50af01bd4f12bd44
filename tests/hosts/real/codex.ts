import assert from "node:assert/strict";
import {
  givesBackTheWork,
  installsAsPlugin,
  learnsFromHistory,
  offersDeadEnds,
  passesRulesOn,
  recoversByItself,
  setUp,
} from "./common.ts";
import { codex } from "./drivers.ts";
import { briefsIn, countOf, trial } from "./stage.ts";

recoversByItself(codex);
givesBackTheWork(codex);
offersDeadEnds(codex);
learnsFromHistory(codex, "$think-learn");
installsAsPlugin(
  codex,
  (url) => [["plugin", "marketplace", "add", url], ["plugin", "add", "think@think"]],
);

trial(
  "codex is told when to use the skill, and doctor knows whether its hooks are approved",
  async (stage) => {
    const host = codex(stage);
    await stage.text("setup", "codex");
    assert.match(
      await stage.text("doctor"),
      /not approved for SessionStart, UserPromptSubmit[^]*\/hooks/,
    );
    const { turns } = await host.run("Go.", [host.shell("think new Goal")], {
      flags: ["-s", "read-only"],
    });
    assert.equal(countOf(turns[0], "record your reasoning with the `think` skill"), 1);
    assert.match(turns[1], /hint: Codex is running read-only/);
    assert.equal((await stage.text("setup", "codex", "--project")).includes("hooks.json"), false);
    assert.equal((await host.finishSetup()).length, 4);
    assert.doesNotMatch(await stage.text("doctor"), /not approved/);
  },
);

trial(
  "codex gets a brief on resume only if it lacks one or the record changed, and a fork carries on",
  async (stage) => {
    const host = await setUp(stage, codex);
    const { session } = await host.run("Go.", [host.shell("think new Goal")]);
    const briefsOnResume = async (script = []) =>
      briefsIn((await host.run("Go on.", script, { session })).recovered[0]);
    assert.deepEqual(
      [await briefsOnResume(), await briefsOnResume([host.shell("think add One.")])],
      [1, 1],
    );
    assert.equal(
      await briefsOnResume([host.shell("think add Two."), { text: "Full.", tokens: host.full }]),
      2,
    );
    assert.deepEqual([await briefsOnResume(), await briefsOnResume()], [1, 1]);
    await host.run("Go on.", [host.shell("think add 'From the fork.'")], { session, verb: "fork" });
    assert.deepEqual(await stage.recorded(), { Goal: ["One.", "Two.", "From the fork."] });
  },
);

trial("codex's MCP calls and its shell are one session", async (stage) => {
  const host = await setUp(
    stage,
    codex,
    '[mcp_servers.think]\ncommand = "think"\nargs = ["mcp"]\n',
  );
  const { recovered } = await host.run("Go.", [
    host.call("mcp__think__sequentialthinking", {
      thought: "Over MCP.",
      thoughtNumber: 1,
      nextThoughtNeeded: true,
    }),
    { ...host.shell("think add 'From the shell.'"), tokens: host.full },
  ]);
  assert.match(
    recovered[0],
    /the agent's own notes, 2 steps[^]*#1 Over MCP\.\n#2 From the shell\./,
  );
});

trial(
  "codex is reminded once before it compacts, and one call records what it says",
  async (stage) => {
    const host = await setUp(stage, codex);
    const idle = (tokens) => ({ ...host.shell("true"), tokens });
    const { turns, recovered, compactions } = await host.run("Go.", [
      idle(20_000),
      idle(85_000),
      idle(88_000),
      idle(90_000),
      { ...host.shell("think add 'The pool is not the cause.'"), tokens: host.full },
    ]);
    const reminders = turns.map((text) => countOf(text, "will soon be compacted"));
    assert.deepEqual([compactions, reminders[1], reminders.at(-2), reminders.at(-1)], [1, 0, 1, 0]);
    assert.match(recovered[0], /#1 The pool is not the cause/);
  },
);

passesRulesOn(codex);

trial("codex is known for itself when it keeps no transcript", async (stage) => {
  const host = await setUp(stage, codex);
  await stage.json("rules", "add", "Use tabs.");
  await host.run("Go.", [], { flags: ["--ephemeral"] });
  assert.deepEqual((await stage.json("status", "--json")).added.map(({ host }) => host), ["Codex"]);
});
