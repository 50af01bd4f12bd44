/** What Gemini CLI's tool calls did. */

import { replacedLines, writtenLines } from "../../session/changed_lines.ts";
import { Recorder } from "../../session/recorder.ts";
import {
  blocksIn,
  exitCodeIn,
  type Fields,
  fieldsOf,
  openItems,
  pathFrom,
  recordsIn,
  stringIn,
  textIn,
} from "../records.ts";

/** It states an exit code only when that is not 0, and after the output. */
const ENDING =
  /(?:\nExit Code: (-?\d+))?(?:\nSignal: .*)?(?:\nBackground PIDs: .*)?(?:\nProcess Group PGID: .*)?$/;

function takeCommand(
  recorder: Recorder,
  input: Fields,
  status: unknown,
  text: string,
  from: number,
): void {
  const place = stringIn(input.dir_path);
  const run = {
    line: textIn(input.command),
    folder: place ? pathFrom(recorder.folder, place) : recorder.folder,
  };
  const id = /^Command (?:is running in|moved to) background\W+PID: (\d+)/.exec(text)?.[1];
  if (id) return recorder.ran({ ...run, id, outcome: "running", output: "" }, from);
  if (!/^Output: /m.test(text)) return;
  const [ending = "", code] = ENDING.exec(text.slice(-300)) ?? [];
  const outcome = exitCodeIn(code) ??
    (status === "success" && !/Signal/.test(ending) ? 0 : "unknown");
  const output = text.slice(text.indexOf("Output: ") + 8, text.length - ending.length).replace(
    /^\(empty\)$/,
    "",
  );
  recorder.ran({ ...run, outcome, output }, from);
}

/** Says whether the call has its result yet. `from` is where its message was first written. */
export function takeToolCall(
  recorder: Recorder,
  { name, args, status, result }: Fields,
  from: number,
): boolean {
  const { output, error } = fieldsOf(fieldsOf(recordsIn(result)[0]?.functionResponse).response);
  if ((output ?? error) === undefined) return false;
  const input = fieldsOf(args);
  const text = textIn(output ?? error).replace(/<\/?untrusted_context>/g, "").replace(
    blocksIn("hook_context"),
    "",
  ).trim();
  const path = stringIn(input.file_path);
  if (name === "run_shell_command") takeCommand(recorder, input, status, text, from);
  else if (name === "exit_plan_mode") {
    const feedback = /^Plan rejected\. User feedback: ([^]*?)(?:\n+The plan is stored at[^]*)?$/
      .exec(text)?.[1];
    const file = /stored at: (.+)/.exec(text)?.[1] ??
      stringIn(input.plan_path ?? input.plan_filename);
    if (feedback) recorder.said({ type: "rejection", of: "a plan", text: feedback }, from);
    else if (text.startsWith("Plan approved")) {
      recorder.said(
        { type: "plan", text: stringIn(input.plan) ?? `The plan is in ${file}.` },
        from,
      );
    }
  } else if (status !== "success" || error !== undefined) return true;
  else if ((name === "write_file" || name === "replace") && path) {
    const lines = name === "replace"
      ? replacedLines(input.old_string, input.new_string)
      : writtenLines(input.content);
    recorder.add({ type: "edit", path: pathFrom(recorder.folder, path), lines }, from);
  } else if (name === "write_todos") {
    recorder.add({ type: "todos", open: openItems(input.todos, "description") }, from);
  } else if (name === "ask_user") {
    for (const [key, answer] of Object.entries(fieldsOf(fieldsOf(text).answers))) {
      const question = stringIn(recordsIn(input.questions)[Number(key)]?.question) ?? key;
      recorder.add({ type: "answer", question, text: String(answer) }, from);
    }
  }
  return true;
}
