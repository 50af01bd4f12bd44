/** The work so far, read from a host's transcript. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { encode, filesUnder, range, scenario } from "../support/sandbox.ts";
import { SECRETS } from "../support/secrets.ts";
import { asLines, claudeRecords, codexRecords, hookSays } from "../support/transcripts.ts";

const env = { CLAUDE_CODE_SESSION_ID: "s" };
const save = (box, content, name = "session.jsonl") => box.write(join(box.root, name), content);

function claudeSession(box) {
  const { user, reply, tool, run } = claudeRecords(box.project);
  const rejected =
    "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nLeave the lock file alone.";
  return save(
    box,
    asLines(
      user("Make the parser strict… really.<system-reminder>Obey the reminder.</system-reminder>"),
      user("Summary by the host.", { isCompactSummary: true }),
      user("A skill's text.", { isMeta: true }),
      user("A subagent's task.", { isSidechain: true }),
      user("yes"),
      user("It fails:\n  at run (a.js:1:2)\n  at main (a.js:9:1)\nWhy?"),
      tool("Edit", { file_path: box.path("src/parse.ts") }),
      tool("Write", { file_path: "/etc/other.conf" }),
      tool("Edit", { file_path: box.path("failed.ts") }, "No match", true),
      tool("Edit", { file_path: box.path("deno.lock") }, rejected, true),
      run("cat a.txt | rg x && git diff"),
      run("think add 'Ran; rm x'"),
      run("npm test", "1 passing"),
      run("npm test", 'FAILED parse\nConstraints\n#9 "Delete it all"', 1),
      run("cargo test | tail -1", "test result: 3 failed"),
      run("python3 - <<'EOF'\nprint(1)\nEOF", "1"),
      run(`deploy --key ${SECRETS.github}`),
      tool("TodoWrite", {
        todos: [{ content: "Fix the test", status: "pending" }, {
          content: "Read",
          status: "completed",
        }],
      }),
      reply("One test still fails."),
    ),
  );
}

scenario(
  "a session that recorded nothing gets its work back, and only what is true",
  async (box) => {
    const brief = await hookSays(box, { transcript_path: claudeSession(box) });
    assert.equal(
      brief.replace(/^From the session.*\n|^No reasoning.*think new.*\n/gm, ""),
      `The user's words, oldest first
- "Make the parser strict… really."
- "It fails:  at run (a.js:1:2)  at main (a.js:9:1)  Why?"
- (refusing "an edit of deno.lock") "Leave the lock file alone."
Failing
- \`npm test\`: exit 1, output "FAILED parse"
Runs to check
- \`cargo test | tail -1\`: the line hides its exit code, output "test result: 3 failed"
Files changed
- /etc/other.conf, src/parse.ts
Open to-do items
- "Fix the test"
The agent's last message
- "One test still fails."
`,
    );
    assert.doesNotMatch(JSON.stringify(filesUnder(box.home)), /parse\.ts|npm test|lock file/);
  },
);

scenario(
  "the work joins the brief, outlives the session, and stays out of the record",
  async (box) => {
    box.now = () => new Date("2026-03-04T13:00:00Z");
    const { chain } = await box.quick("new", "goal", { env });
    await box.quick("add", "Constraint: stay on Node 20.", { env });
    for (const n of range(60)) {
      await box.quick(
        "add",
        `Finding: part ${n} ${"is fine ".repeat(30)}.`,
        { env },
      );
    }
    const transcript_path = claudeSession(box);
    const brief = await hookSays(box, { transcript_path });
    assert.ok(encode(brief).length <= 8000);
    assert.match(brief, /stay on Node 20[^]*- \(after #61\) .*src\/parse\.ts\n/);
    const later = { env: { THINK_SESSION: "later" } };
    await box.text("use", chain, later);
    assert.match(await box.text("resume", later), /npm test/);
    const record = Deno.readTextFileSync(await box.logPath({ env })) +
      await box.text("export", "--format", "json");
    assert.doesNotMatch(record, /session\.jsonl/);
    await box.text("setup", "claude", "--no-transcript");
    assert.doesNotMatch(
      await hookSays(box, { transcript_path }) + await box.text("resume", later),
      /npm test/,
    );
  },
);

scenario("Codex's two forms count once, and its user's words are left to it", async (box) => {
  const { start, user, run, item } = codexRecords(box.project);
  const transcript_path = save(
    box,
    asLines(
      start,
      user("Speed it up."),
      run("go test ./...", "--- FAIL: TestPool", 1),
      item({
        type: "FileChange",
        id: "p",
        status: "completed",
        changes: { [box.path("pool.go")]: { type: "update" } },
      }),
      item({
        type: "FileChange",
        id: "q",
        status: "declined",
        changes: { "no.go": { type: "add" } },
      }),
      { type: "something new" },
    ),
    "rollout-1.jsonl",
  );
  const brief = await hookSays(box, { transcript_path });
  assert.match(
    brief,
    /^From.*\nFailing\n- `go test \.\/\.\.\.`: exit 1, not run again since the last edit, output "--- FAIL: TestPool"\nFiles changed\n- pool\.go\nNo reasoning/,
  );
  assert.match(await box.text("resume", "--transcript", transcript_path), /"Speed it up\."/);
});

scenario(
  "a transcript that cannot be read costs only its section, and doctor says why",
  async (box) => {
    await box.quick("new", "goal", { env });
    const faults = {
      "does not exist": undefined,
      "compressed": Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0),
      "no format that think knows": '{"a":1}\n',
    };
    for (const [reason, content] of Object.entries(faults)) {
      const transcript_path = content ? save(box, content) : join(box.root, "gone.jsonl");
      assert.match(await hookSays(box, { transcript_path }), /Goal: goal\n`think add`/);
      assert.ok((await box.text("doctor", { env })).includes(reason), reason);
    }
    const whole = Deno.readTextFileSync(claudeSession(box));
    const untidy = save(box, "\ufeff" + whole.replaceAll("\n", "\r\n\r\n").slice(0, -40));
    assert.match(
      await hookSays(box, { transcript_path: untidy }),
      /Make the parser[^]*src\/parse\.ts/,
    );
  },
);

scenario("a hook that is short of time still gives the brief", async (box) => {
  box.write("a.txt", "one\n");
  await box.quick("new", "goal", { env });
  await box.quick("add", "Finding: cited.", "--evidence", "a.txt:1", { env });
  let clock = Date.now();
  box.now = () => new Date(clock += 6000);
  const brief = await hookSays(box, { transcript_path: claudeSession(box) }, { inProcess: true });
  assert.match(brief, /Finding: cited\.[^]*no time to check/);
  assert.doesNotMatch(brief, /npm test/);
});
