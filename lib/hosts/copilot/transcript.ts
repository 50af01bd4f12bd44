/** Copilot CLI's events file. A rewind cuts the file, so it needs no reading. */

import { isRecord } from "../../base/json.ts";
import { shellWord } from "../../base/text/wording.ts";
import { basename, dirname, join } from "../../platform/path.ts";
import { replacedLines } from "../../session/changed_lines.ts";
import type { CommandRun, RunOutcome } from "../../session/events.ts";
import { Recorder } from "../../session/recorder.ts";
import { pathsIn } from "../../store/files.ts";
import {
  editsInPatch,
  exitCodeIn,
  type Fields,
  fieldsOf,
  pathFrom,
  recordsIn,
  stringIn,
  textIn,
} from "../records.ts";
import type { RecordReader, TranscriptFormat } from "../transcript_format.ts";
import { copilotFolder } from "./hooks.ts";

interface Call {
  name: string;
  input: Fields;
  /** The input of a tool that takes bare text. */
  text: string;
  offset: number;
}

function reader(recorder: Recorder): RecordReader {
  const calls = new Map<unknown, Call>();
  const running = new Map<string, Omit<CommandRun, "type">>();

  function takeShell({ name, input, offset }: Call, data: Fields, result: string): void {
    const [, output = result, note = ""] =
      /^([^]*?)<((?:shellId|command with|exited with)[^]*)/.exec(result) ?? [];
    const code = exitCodeIn(
      fieldsOf(data.shellExecution).exitCode ?? /exit code (-?\d+)/.exec(note)?.[1],
    );
    const id = stringIn(input.shellId) ?? /shellId: ([\w-]+)/.exec(result)?.[1] ?? "";
    const started = input.command === undefined
      ? running.get(id)
      : { line: textIn(input.command), folder: recorder.folder };
    if (!started) return;
    const isRunning = code === undefined && !name.startsWith("stop_") &&
      /still running|in (?:the )?background/.test(result);
    const outcome: RunOutcome = code ?? (isRunning ? "running" : "unknown");
    const run = { ...isRunning && { id }, ...started, outcome, output };
    if (isRunning) running.set(id, run);
    recorder.ran(run, offset);
  }

  function takeResult(call: Call, data: Fields): void {
    const { name, input, text, offset } = call;
    const result = textIn(fieldsOf(data.result).content);
    const path = stringIn(input.path);
    if (!data.success) {
      const feedback = /^The user rejected.*feedback: ([^]+)/i.exec(
        textIn(fieldsOf(data.error).message),
      )?.[1];
      if (feedback) {
        recorder.said(
          { type: "rejection", of: stringIn(input.command) ?? name, text: feedback },
          offset,
        );
      }
    } else if ((name === "edit" || name === "create") && path) {
      const lines = replacedLines(input.old_str, input.new_str ?? input.file_text);
      recorder.add({ type: "edit", path: pathFrom(recorder.folder, path), lines }, offset);
    } else if (name === "apply_patch") {
      editsInPatch(text || textIn(input.input), recorder.folder).forEach((edit) =>
        recorder.add(edit, offset)
      );
    } else if (/^(?:read_|stop_)?(?:bash|powershell)$/.test(name)) takeShell(call, data, result);
    else if (name === "ask_user" && /^User (?:selected|responded): /.test(result)) {
      recorder.add({
        type: "answer",
        question: textIn(input.question ?? input.message),
        text: result.replace(/^.*?: /, ""),
      }, offset);
    } else if (name === "exit_plan_mode" && /^Plan approved/i.test(result)) {
      recorder.said({ type: "plan", text: textIn(input.summary) }, offset);
    }
  }

  function take({ type, data: raw, agentId }: Fields): void {
    const data = fieldsOf(raw);
    const { toolCallId: id, toolName: name, arguments: input } = data;
    recorder.subagent = stringIn(agentId ?? data.parentToolCallId);
    const { cwd, branch } = type === "session.context_changed" ? data : fieldsOf(data.context);
    recorder.isIn(stringIn(cwd), branch);
    if (type === "session.task_complete") {
      recorder.said({ type: "reply", text: textIn(data.summary), isInterim: false });
    } else if (type === "session.error") {
      recorder.said({ type: "stop", text: textIn(data.message) });
    } else if (type === "user.message" && (data.source ?? "user") === "user") {
      recorder.said({ type: "user", text: textIn(data.content) });
    } else if (type === "assistant.message") {
      recorder.said({
        type: "reply",
        text: textIn(data.content),
        isInterim: recordsIn(data.toolRequests).length > 0,
      });
    } else if (type === "session.compaction_complete" && data.success !== false) {
      recorder.add({ type: "summary", text: textIn(data.summaryContent) });
    } else if (/^subagent\.(?:started|completed|failed)$/.test(String(type))) {
      const task = stringIn(data.agentDisplayName ?? data.agentName);
      recorder.add({
        type: "subagent",
        id: String(id),
        task,
        isRunning: type === "subagent.started",
      });
    } else if (type === "tool.execution_start") {
      calls.set(id, {
        name: String(name),
        input: fieldsOf(input),
        text: stringIn(input) ?? "",
        offset: recorder.offset,
      });
      recorder.called(id, String(name), input);
    } else if (type === "tool.execution_complete") {
      const call = calls.get(id);
      calls.delete(id);
      if (!data.success) recorder.add({ type: "toolFailure", id: String(id) });
      if (call) takeResult(call, data);
    }
  }

  return { take };
}

export const copilotTranscript: TranscriptFormat = {
  recognises: ({ type, data }) =>
    isRecord(data) && /^(?:session|user|assistant|tool)\./.test(String(type)),
  reader,
  history: {
    filesIn: (context) =>
      pathsIn(join(copilotFolder(context), "session-state")).map((folder) =>
        join(folder, "events.jsonl")
      ),
    identify: (path) => ({ id: basename(dirname(path)) }),
    reopen: (id) => `copilot --resume=${shellWord(id)}`,
  },
};
