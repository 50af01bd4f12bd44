/** Payloads that are easy to take for another host's, or to answer in vain. */
import assert from "node:assert/strict";
import { POSIX, scenario } from "../support/sandbox.ts";
import {
  asLines,
  assertShows,
  briefOfRecords,
  claudeRecords,
  hookSays,
} from "../support/transcripts.ts";

async function asSubagents(box, tool_name, command) {
  const payload = {
    hook_event_name: "PreToolUse",
    session_id: "s",
    agent_id: "a1",
    cwd: box.project,
  };
  const input = JSON.stringify({ ...payload, tool_name, tool_input: { command } });
  const reply = await box.text("hook", { input, inProcess: true });
  return reply ? JSON.parse(reply).hookSpecificOutput.updatedInput.command : command;
}

scenario("a subagent's calls are marked, and no text that only quotes one", async (box) => {
  // `§` stands where the mark belongs.
  const cases = [
    ["Bash", "timeout -s KILL 20 think add§ 'x' && nice -n 5 think show§"],
    ["Bash", "cat > notes.md <<'EOF'\nthink add 'x'\nEOF\nthink add§ 'y'"],
    ["Bash", `echo think add x; git commit -m "Run; think add x"`],
    ["PowerShell", `cd "C:\\my app\\"; think add§ 'Don''t; think add'; & .\\think.exe show§`],
    ["PowerShell", "echo @'\nIt's\nthink add x\n'@; echo \"a `\"; think add b\"; think add§ y"],
  ];
  for (const [tool, line] of cases) {
    assert.equal(
      await asSubagents(box, tool, line.replaceAll("§", "")),
      line.replaceAll("§", " --agent a1"),
    );
  }
});

scenario("Gemini CLI gets its brief with the first tool that did not err", async (box) => {
  await box.json("new", "Find the walrus", { env: { THINK_SESSION: "s" } });
  const summary = { type: "user", content: "<state_snapshot>So far.</state_snapshot>" };
  const transcript_path = box.write(
    "chats/session-1.jsonl",
    asLines({ projectHash: "h" }, summary),
  );
  const after = (tool_response) =>
    hookSays(box, { hook_event_name: "AfterTool", transcript_path, tool_response });
  assert.equal(await after({ error: { message: "No such file." } }), "");
  assert.match(await after({ llmContent: "ok" }), /walrus/);
});

scenario(
  "Codex with no transcript, and VS Code's chat, are not taken for Claude Code",
  async (box) => {
    await box.json("rules", "add", "Use tabs.");
    const payloads = [
      { session_id: "one", source: "startup", transcript_path: null, model: "gpt" },
      {
        session_id: "two",
        source: "new",
        transcript_path: box.path("GitHub.copilot-chat", "transcripts", "two.jsonl"),
      },
    ];
    for (const payload of payloads) assert.match(await hookSays(box, payload), /Use tabs/);
    const { added } = await box.json("status", "--json");
    assert.deepEqual(added.map(({ host }) => host).sort(), ["Codex", "GitHub Copilot"]);
  },
);

scenario("a Windows path is one file however it is spelt", async (box) => {
  const host = claudeRecords("C:\\shop");
  const edits = ["C:\\shop\\src\\a.ts", "c:\\shop\\src\\a.ts", "C:/shop/src/a.ts"].flatMap((
    file_path,
  ) => host.tool("Write", { file_path, content: "x" }));
  assert.deepEqual(
    (await briefOfRecords(box, host.user("Go on with it."), edits)).match(/\S*a\.ts/g),
    ["src/a.ts"],
  );
});

scenario(
  "setup lets Claude Code read the skill wherever it lies, and marks both shells",
  async (box) => {
    const folder = `${box.root}/config`;
    await box.text("setup", "claude", { env: { CLAUDE_CONFIG_DIR: folder } });
    const { permissions, hooks } = JSON.parse(Deno.readTextFileSync(`${folder}/settings.json`));
    const rule = permissions.allow.find((rule) => rule.startsWith("Read("));
    assert.match(rule, POSIX ? /^Read\(\/\/[^/]/ : /^Read\(\/\/[a-z]\//);
    assertShows(rule, ["/config/skills/think/**)"], ["\\"]);
    assert.deepEqual(hooks.PreToolUse.map(({ matcher }) => matcher), ["Bash", "PowerShell"]);
  },
);
