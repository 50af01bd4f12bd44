/** What earlier summaries knew comes back after each later compaction. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { lastingNotesIn } from "../../lib/session/lasting_notes.ts";
import { encode, filesUnder, range, scenario } from "../support/sandbox.ts";
import { SECRETS } from "../support/secrets.ts";
import {
  asLines,
  assertShows,
  claudeRecords,
  codexRecords,
  hookSays,
} from "../support/transcripts.ts";

Deno.test("the section is read as models really write it", () => {
  const expected = [{ label: "Rule", text: "use tabs" }, {
    label: "Ruled out",
    text: "Redis: too slow",
  }];
  for (
    const section of [
      "## Lasting notes\nRule: use tabs\nRuled out: Redis: too slow",
      "### Lasting Notes\r\n\r\n- **Rule:** use tabs\r\n* **Ruled out**: Redis:\r\n  too slow\r\n- Open: none\r\n</summary>\r\nRule: outside",
      "10. **Lasting notes:**\n   1. `Rule:` use tabs\n   2. Ruled out — Redis: too slow\n\n## Next\n- Rule: outside",
      "# LASTING NOTES\n**Rules**\n- use tabs\n#### Ruled out\n- Redis: too slow",
      "## 需要长期保留的内容\n- 规则：use tabs\n- 已排除：Redis: too slow",
    ]
  ) {
    assert.deepEqual(
      lastingNotesIn(`1. Work:\n- Found: not a note\n\n${section}`),
      expected,
      section,
    );
  }
  assert.deepEqual(lastingNotesIn("We spoke of lasting notes.\n- Found: a thing"), []);
  assert.deepEqual(lastingNotesIn("## Lasting notes\nPäätös: käytä sarkaimia"), [{
    label: undefined,
    text: "Päätös: käytä sarkaimia",
  }]);
});

function session(box, ...windows) {
  const { user, reply } = claudeRecords(box.project);
  const records = windows.map((
    [said, summary],
  ) => [
    user(said),
    reply("Done."),
    user(`This session is being continued.\n\nSummary:\n${summary}`, { isCompactSummary: true }),
  ]);
  return {
    transcript_path: box.write(
      "../s.jsonl",
      asLines(...records, user("Go on."), reply("Going on.")),
    ),
  };
}

scenario(
  "the notes of all earlier summaries come back, less repeats and withdrawals",
  async (box) => {
    const brief = await hookSays(
      box,
      session(
        box,
        [
          "Thanks. Please never push to main!",
          `## Lasting notes\nRule: Never push to main.\nRule: Always squash the commits.\nFound: The pool holds 10 connections.\nFound: The cache holds 10 items.\nFound: the key is ${SECRETS.github}`,
        ],
        [
          "Actually, don't squash the commits.",
          '## Lasting notes\nNo longer true: "The pool holds 10"\nFound: The cache holds 10 items.\nDecided: Use batches, since the API bills by the call.',
        ],
      ),
    );
    assertShows(brief, [
      "don't squash",
      "earlier summaries",
      "Rule: Never push to main.",
      "Rule: Always squash",
      "[masked",
      "cache holds",
      "Decided: Use batches",
    ], ["pool holds", "No longer"]);
    assert.equal(brief.split("cache holds").length, 2);
    assert.doesNotMatch(JSON.stringify(filesUnder(box.home)), /cache holds/);
  },
);

scenario(
  "when twenty summaries outgrow the room, rules and dead ends stay, and the rest is one command away",
  async (box) => {
    const notes = (n) =>
      `## Lasting notes\nRule: Keep service ${n}00 on its port.\nRuled out: Plan ${n}01, as too slow.\n` +
      range(4).map((k) => `Found: Table ${n}${k}9 ${"has many rows ".repeat(8)}`).join("\n");
    const brief = await hookSays(box, session(box, ...range(20).map((n) => ["Go on.", notes(n)])));
    assert.ok(encode(brief).length <= 8000);
    for (const n of range(20)) assertShows(brief, [`service ${n}00`, `Plan ${n}01`]);
    const [, budget] = /more lasting notes\. `think resume --budget (\d+)`/.exec(brief);
    assertShows(await box.text("resume", "--budget", budget, { env: { THINK_SESSION: "s" } }), [
      "Table 119",
    ], ["Not shown"]);
  },
);

scenario(
  "a summary with no notes gives what was asked and decided, and not what was in hand",
  async (box) => {
    const summary =
      `1. Primary Request and Intent:\n   - The user wants refunds kept in a ledger, apart from the totals\n\n4. Errors and fixes:\n   - Lint complained of an unused import, which should not be there\n   - A table lock was rejected, because checkouts would wait\n\n8. Current Work:\n   - The user wants the migration renamed, and that is half done`;
    assertShows(await hookSays(box, session(box, ["Add refunds.", summary])), [
      "kept in a ledger",
      "table lock",
    ], ["half done"]);
  },
);

scenario(
  "before compaction the hook asks for the notes in plain text, unless transcripts are off",
  async (box) => {
    const input = JSON.stringify({
      hook_event_name: "PreCompact",
      session_id: "s",
      cwd: box.project,
      trigger: "auto",
    });
    assert.match(
      await box.text("hook", { input }),
      /^This note is only for whoever is writing the summary[^]*## Lasting notes[^]*No longer true:/,
    );
    await box.text("setup", "--no-transcript");
    assert.equal(await box.text("hook", { input }), "");
  },
);

scenario("Codex is reminded once a window, and only if it has not just recorded", async (box) => {
  const { start, record, run } = codexRecords(box.project);
  const transcript_path = join(box.root, "rollout-1.jsonl");
  const afterTool = (total_tokens, session_id = "s") => {
    Deno.writeTextFileSync(
      transcript_path,
      asLines(
        start,
        run("ls", "", 0),
        record("event_msg", {
          type: "token_count",
          info: { last_token_usage: { total_tokens }, model_context_window: 100_000 },
        }),
      ),
      { append: true },
    );
    return hookSays(box, { hook_event_name: "PostToolUse", transcript_path, session_id });
  };
  assert.equal(await afterTool(50_000), "");
  assert.match(await afterTool(80_000), /soon be compacted.*think add/);
  assert.equal(await afterTool(85_000), "");
  assert.equal((await box.json("add", "Kept.", { env: { CODEX_THREAD_ID: "s" } })).step, 1);
  assert.match(await hookSays(box, { transcript_path }), /#1 Kept/);
  assert.equal(await afterTool(85_000), "");
  assert.match(await afterTool(85_000, "other"), /soon be compacted/);
  await hookSays(box, { transcript_path, session_id: "other" });
  assert.match(await afterTool(85_000, "other"), /soon be compacted/);
});

const notesOf = (...lines) => `## Lasting notes\n${lines.join("\n")}`;

/** Each case: what the user said and the summary that followed, in turn, and what is then shown or not. */
const ONLY_FACTS_REMOVE = {
  "a slip of the user's does not replace a note": [
    [["Use npm instead of pnpm.", notesOf("Rule: Use pnpm instead of npm.")]],
    ["- Rule: Use pnpm instead of npm."],
    ["Rule, in"],
  ],
  "a later sentence with the same words does not reverse a rule": [
    [
      ["Never push to main.", notesOf("Rule: Never push to main.")],
      ["Make sure you rebase on main before you push.", "Nothing much."],
      ["You actually pushed to main just now.", "Nothing much."],
    ],
    ['"Never push to main."', "rebase on main", "actually pushed", "Rule: Never push to main."],
  ],
  "an instruction that is said again in other words stays": [
    [
      ["Always run the migrations before the tests.", "Nothing much."],
      ["Don't forget the migrations when you run the tests.", "Nothing much."],
    ],
    ["Always run the migrations", "Don't forget"],
  ],
  "a withdrawal that only shares words with a note withdraws nothing": [
    [
      ["Go on.", notesOf("Rule: Never run migrations on production", "Decided: Use pnpm")],
      [
        "Go on.",
        notesOf(
          "No longer true: migrations fail to run on staging",
          "No longer true: Use pnpm in CI",
        ),
      ],
    ],
    [
      "Never run migrations on production",
      "Decided: Use pnpm\n",
      "No longer true: migrations fail",
    ],
  ],
  "words that open two notes withdraw neither": [
    [
      ["Go on.", notesOf("Found: The pool holds 10 in CI.", "Found: The pool holds 40 live.")],
      ["Go on.", notesOf("No longer true: The pool holds…")],
    ],
    ["10 in CI", "40 live", "No longer true"],
  ],
  "a note's own opening withdraws it, however it is set off": [
    [
      [
        "Go on.",
        notesOf(
          "Found: The `pool` holds 10.",
          "Open: Ask Ops about DNS",
          "Found: 连接池只有十个连接",
          "Found: Node 20 is needed",
        ),
      ],
      [
        "Go on.",
        notesOf(
          "No longer true: pool holds 10 — it is 40",
          'No longer true: "Open: ask ops about" (done)',
          "No longer true: 连接池只有",
          "No longer true: Node 2",
        ),
      ],
    ],
    ["Node 20 is needed"],
    ["holds 10", "DNS", "连接池"],
  ],
  "a withdrawal's label, or a stray word of it, withdraws no other note": [
    [
      [
        "Go on.",
        notesOf(
          "Ruled out: Use Redis",
          "Decided: Use Redis",
          "Rule: Postgres must never be restarted",
          "Rule: Never retry on timeout",
        ),
      ],
      [
        "Go on.",
        notesOf(
          "No longer true: Decided: Use Redis",
          "No longer true: Postgres: we pin 14",
          'No longer true: "timeout" is 30 s',
        ),
      ],
    ],
    ["Ruled out: Use Redis", "never be restarted", "Never retry"],
    ["Decided: Use Redis"],
  ],
  "a note is corrected in part by withdrawing it and writing it anew": [
    [
      ["Go on.", notesOf("Found: The job runs at noon, on host A.")],
      [
        "Go on.",
        notesOf("Found: The job runs at noon, on host B.", "No longer true: The job runs at noon"),
      ],
    ],
    ["host B"],
    ["host A", "No longer"],
  ],
  "a note that denies an earlier one is no repeat of it": [
    [
      ["Go on.", notesOf("Found: the cache is shared between tenants")],
      ["Go on.", notesOf("Found: the cache is not shared between tenants")],
    ],
    ["is shared", "is not shared"],
  ],
};

for (const [name, [windows, shown, absent]] of Object.entries(ONLY_FACTS_REMOVE)) {
  scenario(name, async (box) => {
    assertShows(await hookSays(box, session(box, ...windows)), shown, absent);
  });
}
