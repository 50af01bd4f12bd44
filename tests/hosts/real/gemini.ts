import assert from "node:assert/strict";
import {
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
