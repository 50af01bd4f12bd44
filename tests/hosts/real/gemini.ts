import assert from "node:assert/strict";
import {
  fillContext,
  givesBackTheWork,
  offersDeadEnds,
  passesRulesOn,
  recoversByItself,
  setUp,
} from "./common.ts";
import { gemini } from "./drivers.ts";
import { briefsIn, trial } from "./stage.ts";

recoversByItself(gemini, { lag: 1 });
givesBackTheWork(gemini, { lag: 1 });
offersDeadEnds(gemini);

trial(
  "gemini loads the skill unasked, and gets a brief on resume but not on every turn",
  async (stage) => {
    const host = await setUp(stage, gemini);
    const { session, turns } = await host.run("Go.", [{
      tool: "activate_skill",
      input: { name: "think" },
    }, host.shell("think new Goal")]);
    assert.match(turns[1], /Continue earlier work/);
    const resumed = await host.run("Go on.", [host.shell("think list"), host.shell("think list")], {
      session,
    });
    assert.deepEqual(resumed.turns.map(briefsIn), [1, 1, 1]);
  },
);

passesRulesOn(gemini);

trial("gemini gets its brief though the first tool after a compression errs", async (stage) => {
  const host = await setUp(stage, gemini);
  const missing = { tool: "read_file", input: { file_path: stage.path("missing.txt") } };
  const script = [
    host.shell("think add So."),
    ...fillContext(host),
    missing,
    host.shell("think status"),
  ];
  const { session } = await host.run("Go.", [
    host.shell("think new Goal"),
    host.shell("think add First."),
  ]);
  const { compactions, recovered } = await host.run("Go on.", script, { session });
  assert.deepEqual([
    compactions,
    /Reasoning record \w+: the agent's own notes, 2 steps/.test(recovered.at(-1)),
  ], [1, true]);
});
