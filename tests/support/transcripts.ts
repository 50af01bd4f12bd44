/** Made-up sessions in the hosts' record shapes. Each helper gives the records of one event. */
let calls = 0;

export const asLines = (...records) =>
  records.flat().map((record) => JSON.stringify(record) + "\n").join("");

export function claudeRecords(cwd, timestamp = "2026-03-04T14:00:00.000Z") {
  const record = (type, content, more) => ({
    type,
    sessionId: "s",
    cwd,
    timestamp,
    message: { content },
    ...more,
  });
  const tool = (name, input, content = "ok", is_error = false) => [
    record("assistant", [{ type: "tool_use", id: `toolu_${++calls}`, name, input }]),
    record("user", [{ type: "tool_result", tool_use_id: `toolu_${calls}`, content, is_error }]),
  ];
  return {
    tool,
    user: (text, more) => record("user", text, more),
    reply: (text) => record("assistant", [{ type: "text", text }]),
    run: (command, output = "", code = 0) =>
      tool("Bash", { command }, code ? `Exit code ${code}\n${output}` : output, code !== 0),
  };
}

export function codexRecords(cwd) {
  const record = (type, payload) => ({ timestamp: "2026-03-04T14:00:00.000Z", type, payload });
  const item = (item) => record("event_msg", { type: "item_completed", item });
  return {
    record,
    item,
    start: record("session_meta", { id: "s", cwd }),
    user: (message) => record("event_msg", { type: "user_message", message }),
    /** As the model's call, and again as the host's item. */
    run(cmd, output, code) {
      const id = `call_${++calls}`;
      return [
        record("response_item", {
          type: "function_call",
          name: "exec_command",
          call_id: id,
          arguments: JSON.stringify({ cmd }),
        }),
        item({
          type: "CommandExecution",
          id,
          command: ["bash", "-lc", cmd],
          exit_code: code,
          aggregated_output: output,
        }),
        record("response_item", {
          type: "function_call_output",
          call_id: id,
          output: `Process exited with code ${code}\nOutput:\n${output}`,
        }),
      ];
    },
  };
}

/** What the hook adds to the context for a payload with these fields. */
export async function hookSays(box, fields = {}, options = {}) {
  const input = JSON.stringify({
    session_id: "s",
    cwd: box.project,
    hook_event_name: "SessionStart",
    source: "compact",
    ...fields,
  });
  const stdout = await box.text("hook", { input, ...options });
  return stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext;
}

export const promptSays = (box, prompt, session_id = "s", options = { inProcess: true }) =>
  hookSays(
    box,
    { hook_event_name: "UserPromptSubmit", source: undefined, prompt, session_id },
    options,
  );

export function geminiRecords(cwd) {
  const message = (type, content, more) => ({ id: `m${++calls}`, type, content, ...more });
  return {
    start: [
      { projectHash: "h" },
      message(
        "user",
        `<session_context>\n- **Workspace Directories:**\n  - ${cwd}\n</session_context>`,
      ),
    ],
    user: (text) => message("user", [{ text }]),
    reply: (text) => message("gemini", text),
    tool: (name, args, output, status = "success") =>
      message("gemini", "", {
        toolCalls: [{
          id: `c${calls}`,
          name,
          args,
          status,
          result: [{ functionResponse: { response: { output } } }],
        }],
      }),
  };
}

export function copilotRecords(cwd) {
  const record = (type, data, more) => ({
    type,
    data,
    timestamp: "2026-03-04T14:00:00.000Z",
    ...more,
  });
  return {
    record,
    start: record("session.start", { context: { cwd } }),
    user: (content, source) => record("user.message", { content, source }),
    reply: (content, more) => record("assistant.message", { content }, more),
    tool: (toolName, args, content, more) => [
      record("tool.execution_start", { toolCallId: `c${++calls}`, toolName, arguments: args }),
      record("tool.execution_complete", {
        toolCallId: `c${calls}`,
        success: true,
        result: { content },
        ...more,
      }),
    ],
  };
}

/** The brief of a transcript with these records, for a reader that has none of it. */
export function briefOfRecords(box, ...records) {
  const path = box.write(`${box.root}/session-${++calls}.jsonl`, asLines(...records));
  return box.text("resume", "--transcript", path, { inProcess: true });
}

/** Asserts that the text has each of `present`, in that order, and none of `absent`. */
export function assertShows(text, present, absent = []) {
  let from = 0;
  for (const words of present) {
    assert.ok((from = text.indexOf(words, from)) >= 0, `lacks ${words}\n${text}`);
  }
  for (const words of absent) assert.ok(!text.includes(words), `has ${words}\n${text}`);
}
import assert from "node:assert/strict";
