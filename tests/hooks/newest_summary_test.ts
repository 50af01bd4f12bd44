/** Claude Code shows its newest summary to the hook that ends a subagent, before the start hook runs. */
import assert from "node:assert/strict";
import { filesUnder, scenario } from "../support/sandbox.ts";
import { asLines, assertShows, claudeRecords, hookSays } from "../support/transcripts.ts";

const WITHDRAWAL = "## Lasting notes\nNo longer true: The pool holds 10\nDecided: Batch the calls.";

/** A stretch that no notes cover, one that some do, and one that is being compacted. */
function transcript(box) {
  const { user, reply, run, tool } = claudeRecords(box.project);
  const summary = (text) => user(`Summary:\n${text}`, { isCompactSummary: true });
  return box.write(
    "../s.jsonl",
    asLines(
      user("Leave the billing tables alone."),
      summary(
        "1. Primary Request and Intent:\n - The user wants refunds kept in a ledger of their own",
      ),
      user("Now look at the connection pool."),
      summary(
        "## Lasting notes\nFound: The pool holds 10.\nRuled out: pgbouncer.\nDecided: Batch the calls.",
      ),
      user("Then fix the failing test."),
      tool("Edit", { file_path: box.path("pool.ts") }),
      run("npm test", "FAILED pool", 1),
      run("npm run dev", "Command running in background with ID: b1"),
      reply("One test fails."),
    ),
  );
}

function fire(box, hook_event_name, fields, ...flags) {
  const input = JSON.stringify({ session_id: "s", cwd: box.project, hook_event_name, ...fields });
  return box.text("hook", ...flags, { input });
}

const summarise = (box, text, agent_type = "") =>
  fire(box, "SubagentStop", {
    agent_id: "summariser",
    agent_type,
    last_assistant_message:
      `<analysis>Notes.</analysis>\n<summary>\nWork went on.\n\n${text}\n</summary>`,
  });

const stored = (box) => JSON.stringify(filesUnder(box.home));

scenario("beside a summary with lasting notes, the brief has only what that lacks", async (box) => {
  const transcript_path = transcript(box);
  await box.json("rules", "add", "Open drafts.");
  await fire(box, "PreCompact");
  assert.equal(await summarise(box, WITHDRAWAL), "");
  assertShows(
    await hookSays(box, { transcript_path }),
    [
      "billing tables",
      "Ruled out: pgbouncer",
      "in a ledger",
      "`npm run dev`, as b1",
      "Open drafts.",
    ],
    [
      "pool holds",
      "Batch",
      "connection pool",
      "failing test",
      "npm test",
      "pool.ts",
      "One test fails",
    ],
  );
  assert.doesNotMatch(stored(box), /Batch the calls/);
  assertShows(await box.text("resume", { env: { THINK_SESSION: "s" } }), ["npm test", "pool.ts"]);
});

scenario("with no summary seen, or none with notes, the brief has the whole state", async (box) => {
  const transcript_path = transcript(box);
  const whole = await hookSays(box, { transcript_path });
  assertShows(whole, ["connection pool", "pool holds 10", "npm test", "pool.ts"]);
  await summarise(box, "Nothing more.");
  assert.equal(await hookSays(box, { transcript_path }), whole);
  await summarise(box, WITHDRAWAL, "Explore");
  assert.equal(await hookSays(box, { transcript_path }), whole);
});

scenario("a subagent's summary withdraws nothing of its parent's", async (box) => {
  const transcript_path = transcript(box);
  await fire(box, "PreCompact", { agent_id: "helper" });
  await summarise(box, WITHDRAWAL);
  assertShows(await hookSays(box, { transcript_path }), ["pool holds 10"]);
  await fire(box, "PreCompact");
  await summarise(box, WITHDRAWAL);
  assertShows(await hookSays(box, { transcript_path }), ["pool holds 10"]);
});

scenario("the notes of a compaction that was given up are not kept", async (box) => {
  await summarise(box, WITHDRAWAL);
  assert.match(stored(box), /Batch the calls/);
  await fire(box, "UserPromptSubmit", { prompt: "Go on." });
  assert.doesNotMatch(stored(box), /Batch the calls/);
  await box.text("setup", "--no-transcript");
  await summarise(box, WITHDRAWAL);
  assert.doesNotMatch(stored(box), /Batch the calls/);
});

scenario(
  "with the hook registered twice, the one that answers has seen the summary",
  async (box) => {
    const start = { source: "compact", transcript_path: transcript(box) };
    await summarise(box, WITHDRAWAL);
    const both = await Promise.all([
      fire(box, "SessionStart", start),
      fire(box, "SessionStart", start, "--plugin"),
    ]);
    assert.equal(both.filter(Boolean).length, 1);
    assertShows(both.join(""), ["pgbouncer"], ["pool holds"]);
  },
);

scenario(
  "a request from a stretch that no notes cover is kept, though it is still open",
  async (box) => {
    const { user, run } = claudeRecords(box.project);
    const records = [
      user("Migrate it, and never touch prod."),
      run("make"),
      user("Summary:\nWork.", { isCompactSummary: true }),
      run("make all"),
    ];
    await summarise(box, WITHDRAWAL);
    assertShows(
      await hookSays(box, { transcript_path: box.write("../s.jsonl", asLines(records)) }),
      ["never touch prod"],
    );
  },
);
