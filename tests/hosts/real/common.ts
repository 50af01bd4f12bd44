/** What every host must do after `think setup HOST` and the steps that it prints. */
import assert from "node:assert/strict";
import { asLines, claudeRecords } from "../../support/transcripts.ts";
import { filesUnder, quoted, range } from "../../support/sandbox.ts";
import { briefsIn, countOf, trial } from "./stage.ts";

/** All that the skill promises its single quotes will keep. */
const AWKWARD =
  `It's {"max": 40}: f({ a: 'x' }) read \`max\` as $PG_POOL_MAX, not $(date).\n\n- a > b | c && d\n  连接池 "quoted"`;

export async function setUp(stage, drive, ...options) {
  const host = drive(stage, ...options);
  await stage.text("setup", host.name);
  await host.finishSetup?.();
  return host;
}

/** A few rounds first, since a host compacts only what is old enough. `idle` needs no approval. */
export function fillContext(host) {
  const idle = host.shell("think list");
  return [{ ...idle }, { ...idle }, { ...idle, tokens: host.full }];
}

/** `lag` is how many requests after a compaction may still lack the brief. */
export function recoversByItself(drive, { lag = 0 } = {}) {
  trial(
    `${drive.name} records with no prompt, keeps sessions apart, and gets its brief back`,
    async (stage) => {
      const host = await setUp(stage, drive);
      const first = await host.run("Find out why checkout is slow.", [
        host.shell("think new 'Why is checkout slow?'"),
        host.shell(`think add --kind constraint ${quoted(AWKWARD)}`),
      ]);
      await host.run("Another task.", [
        host.shell("think new 'Tidy the docs'"),
        host.shell("think add 'The index is stale.'"),
      ]);
      const { recovered, compactions } = await host.run("Go on.", [
        host.shell("think add 'Dead end: it is not the garbage collector.'"),
        ...fillContext(host),
        ...Array(2 + lag).fill(host.shell("think list")),
      ], { session: first.session });
      assert.deepEqual(await stage.recorded(), {
        "Why is checkout slow?": [AWKWARD, "Dead end: it is not the garbage collector."],
        "Tidy the docs": ["The index is stale."],
      });
      assert.equal(compactions, 1);
      assert.match(
        recovered[lag],
        /the agent's own notes, 2 steps[^]*Ruled out\n#2 Dead end: it is not the garbage/,
      );
      assert.doesNotMatch(recovered[lag], /The index is stale/);
      assert.doesNotMatch(await stage.text("doctor"), /hook's last error|incomplete|not approved/);
    },
  );
}

export function givesBackTheWork(drive, { lag = 0 } = {}) {
  for (const hasChain of [true, false]) {
    trial(
      `${drive.name} gets the work back after two compactions, ${
        hasChain ? "with a chain" : "with think never called"
      }`,
      async (stage) => {
        const host = await setUp(stage, drive);
        // Gemini CLI stops at a command that is repeated.
        const idle = range(5).map((n) => host.shell(`node -p ${n}`));
        const filling = idle.with(2, { ...idle[2], tokens: host.full });
        const flags = host.working;
        const { session } = await host.run("Check the pool, and leave the tests alone.", [
          ...hasChain
            ? [
              host.shell("think new 'Why is checkout slow?'"),
              host.shell("think add 'Finding: the pool is 10.'"),
            ]
            : [],
          host.create("pool.js", "throw new Error('pool too small');"),
          host.shell("node pool.js"),
        ], { flags });
        const { compactions: earlier } = await host.run("Go on.", filling, { session, flags });
        const { recovered, compactions } = await host.run("Go on.", filling, { session, flags });
        assert.deepEqual([earlier, compactions], [1, 1]);
        const mark = hasChain ? String.raw`\(after #1\) ` : "";
        assert.match(recovered[lag], new RegExp(`Files changed\n- ${mark}pool\\.js\n`));
        assert.match(
          recovered[lag],
          new RegExp(`- ${mark}\`node pool\\.js\`: exit 1, output "Error: pool too small"`),
        );
        assert.match(
          recovered[lag],
          hasChain ? /#1 Finding: the pool is 10\./ : /No reasoning is recorded for this session/,
        );
        assert.equal(recovered[lag].includes('leave the tests alone."'), host.name !== "codex");
      },
    );
  }
}

export function offersDeadEnds(drive) {
  trial(
    `${drive.name} is shown a dead end that a prompt proposes, and nothing for another prompt`,
    async (stage) => {
      const host = await setUp(stage, drive);
      await stage.json("new", "Pick a store for the cache");
      await stage.json(
        "add",
        "Dead end: classic-level does not build on Alpine, so it cannot back the cache.",
      );
      await stage.json("add", "We use SQLite.", "--done");
      const related = await host.run("Let's back the cache with classic-level.", []);
      assert.match(related.turns[0], /Earlier notes.*classic-level does not build on Alpine/);
      const unrelated = await host.run("Rename the login button and update its test.", []);
      assert.doesNotMatch(unrelated.turns[0], /Earlier notes|classic-level/);
    },
  );
}

/** `commandsFor(url)` are the host's own commands that install it. */
export function installsAsPlugin(drive, commandsFor) {
  trial(
    `${drive.name} installs the repository as a plugin, and nothing comes twice beside setup`,
    async (stage) => {
      const host = await setUp(stage, drive);
      for (const args of commandsFor(await stage.repositoryUrl())) {
        await stage.foreign(
          host.program,
          args,
        );
      }
      await host.finishSetup?.();
      const script = [host.shell("think new 'Why is checkout slow?'"), ...fillContext(host)];
      const both = await host.run("Go.", script);
      assert.equal(briefsIn(both.recovered[0]), 1);
      assert.match(
        await stage.text("doctor"),
        /the plugin brings the skill and the hooks, but cannot grant/,
      );
      await stage.text("setup", host.name);
      const { recovered, turns } = await host.run("Go.", script);
      assert.equal(briefsIn(recovered[0]), 1);
      assert.deepEqual(turns[0].match(/^- think\b\S*/gm), ["- think:think:"]);
      assert.match(await stage.text("doctor"), /^ok .*installed, by the plugin/m);

      Deno.removeSync(`${stage.home}/.local/bin/think`);
      const told = [await host.run("Hello.", []), await host.run("Hello.", [])];
      assert.deepEqual(told.map(({ turns }) => turns[0].includes("needs the think executable")), [
        true,
        false,
      ]);
    },
  );
}

function compactByItself(host, earlier) {
  return host.run("Go on.", [...fillContext(host), host.shell("think list")], earlier);
}

export function keepsLastingNotes(drive, how = "automatic", compact = compactByItself) {
  trial(
    `${drive.name} keeps lasting notes through ${how} compactions, less one that the newest summary withdraws`,
    async (stage) => {
      const host = await setUp(stage, drive);
      stage.model.notes = [
        "- Ruled out: pgbouncer, as it breaks prepared statements.\n- Found: the pool is 10.",
        "No longer true: the pool is 10.",
      ];
      let played = await host.run("Find out why checkout is slow.", []);
      for (const compaction of range(3)) {
        played = await compact(host, played);
        const request = stage.model.requests.find(({ purpose }) => purpose === "summary");
        // After a manual compaction the host keeps the last request in the context too.
        const requests = how === "manual" ? Math.min(2, compaction) : 1;
        assert.equal(countOf(request.text, 'a section headed "## Lasting notes"'), requests);
        const [first] = played.recovered;
        assert.equal(/earlier summaries.*\n- Ruled out: pgbouncer/.test(first), compaction > 1);
        assert.equal(first.includes("Found: the pool is 10"), compaction === 1);
        // The third summary has no notes, so only its brief needs the rest.
        assert.equal(first.includes("The agent's last message"), compaction === 3);
        assert.equal(
          countOf(first, "a section headed"),
          countOf(first, "asks nothing once that is written"),
        );
      }
      assert.doesNotMatch(JSON.stringify(filesUnder(stage.state)), /pool is 10/);
    },
  );
}

export function passesRulesOn(drive) {
  trial(`${drive.name} has a rule in the first request of the next session`, async (stage) => {
    const host = await setUp(stage, drive);
    await host.run("Always open drafts.", [
      host.shell("think rules add 'Open pull requests as drafts.'"),
    ], { flags: host.addingRules });
    const { turns } = await host.run("Hello.", []);
    assert.equal(countOf(turns[0], "Open pull requests as drafts"), 1);
    assert.doesNotMatch(turns[0], /think added/);
  });
}

/** `call` is what the user types to start the skill. */
export function learnsFromHistory(drive, call) {
  trial(
    `${drive.name} runs the learning skill unasked, and an adopted rule reaches the next session`,
    async (stage) => {
      const host = await setUp(stage, drive);
      const said = claudeRecords(stage.project).user("Always indent with three tabs.");
      stage.write(`${stage.home}/.claude/projects/p/earlier.jsonl`, asLines(said));
      const batch = await stage.text("learn");
      const [reference] = /^\w{6}@\w{6}/m.exec(batch);
      assert.doesNotMatch((await host.run("Go.", [])).turns[0], /think-learn/);
      const commands = [
        "think learn",
        `think learn note 'Tabs were chosen.' --kind decision --because ${reference} && think rules propose 'Indent with three tabs.' --because ${reference}`,
        batch.trimEnd().split("\n").at(-1),
      ];
      const { turns } = await host.run(call, commands.map(host.shell));
      assert.match(turns[0], /Learn from past sessions/);
      assert.match(turns.join(""), /Always indent[^]*suggestion\\?":1[^]*last batch/);
      assert.doesNotMatch((await host.run("Go.", [])).turns[0], /three tabs/);
      await stage.json("rules", "adopt", 1);
      assert.match((await host.run("Go.", [])).turns[0], /Indent with three tabs/);
    },
  );
}
