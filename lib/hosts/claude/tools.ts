/** What the results of Claude Code's tools say happened. */

import { basename } from "../../platform/path.ts";
import { replacedLines, writtenLines } from "../../session/changed_lines.ts";
import type { ChangedLines, CommandRun } from "../../session/events.ts";
import { Recorder } from "../../session/recorder.ts";
import {
  exitCodeIn,
  type Fields,
  fieldsOf,
  openItems,
  pathFrom,
  recordsIn,
  stringIn,
  textIn,
} from "../records.ts";

const EDIT_TOOLS = ["Edit", "Write", "MultiEdit", "NotebookEdit"];
const SHELL_TOOLS = ["Bash", "PowerShell"];
const REJECTION =
  /^(?:The user doesn't want to|Permission for this tool use was denied)[^\n]* the user said:\n(?!\s*The user wants to clarify)([^]*?)(?:\n+Note: The user's next message[^]*)?$/;

interface Call {
  name: string;
  input: Fields;
  folder: string | undefined;
  offset: number;
}

function changedLines(input: Fields, details: Fields): ChangedLines {
  if (input.content !== undefined) return writtenLines(input.content, details.originalFile);
  const edits = input.edits === undefined ? [input] : recordsIn(input.edits);
  const joined = (field: string): string => edits.map((edit) => textIn(edit[field])).join("\n");
  return replacedLines(joined("old_string"), input.new_source ?? joined("new_string"));
}

export class Tools {
  readonly #calls = new Map<unknown, Call>();

  /** The commands that were sent to the background, by task id. */
  readonly #background = new Map<string, Omit<CommandRun, "type">>();

  constructor(readonly recorder: Recorder) {}

  call({ id, name, input }: Fields, folder: string | undefined): void {
    this.#calls.set(id, {
      name: String(name),
      input: fieldsOf(input),
      folder,
      offset: this.recorder.offset,
    });
    this.recorder.called(id, String(name), input);
  }

  /** `details` is the record's `toolUseResult`. */
  result(block: Fields, details: Fields): void {
    const call = this.#calls.get(block.tool_use_id);
    if (!call) return;
    this.#calls.delete(block.tool_use_id);
    const { name, input, folder, offset } = call;
    const output = textIn(block.content);
    if (block.is_error) {
      this.recorder.add({ type: "toolFailure", id: String(block.tool_use_id) });
      this.#failed(call, output, details);
    } else if (SHELL_TOOLS.includes(name)) this.#ran(call, output, details);
    else if (EDIT_TOOLS.includes(name)) {
      const path = stringIn(input.file_path ?? input.notebook_path);
      const lines = changedLines(input, details);
      if (path) this.recorder.add({ type: "edit", path: pathFrom(folder, path), lines }, offset);
    } else if (name === "AskUserQuestion") this.#answered(details, offset);
    else if (name === "ExitPlanMode") {
      const text = stringIn(details.plan) ?? output.split(/## Approved Plan.*\n/)[1] ??
        stringIn(input.plan) ?? "";
      this.recorder.said({ type: "plan", text }, offset);
    } else if (name === "Agent" || name === "Task") {
      const id = stringIn(details.agentId);
      const isRunning = details.status === "async_launched" || details.isAsync === true;
      if (!isRunning) this.recorder.said({ type: "report", text: textIn(details.content) }, offset);
      if (id) {
        this.recorder.add(
          { type: "subagent", id, task: stringIn(input.description), isRunning },
          offset,
        );
      }
    } else if (/^(?:TaskOutput|BashOutput|TaskStop|Kill(?:Shell|Bash))$/.test(name)) {
      const task = { ...details, ...fieldsOf(details.task) };
      const isOver = !name.endsWith("Output") ||
        !/^(?:running|pending|undefined)$/.test(String(task.status));
      const id = String(input.task_id ?? input.shell_id ?? input.bash_id);
      if (isOver) this.ended(id, exitCodeIn(task.exitCode), textIn(task.output ?? task.stdout));
    } else this.#trackTasks(call, output, details);
  }

  /** A background command or subagent is over. */
  ended(id: string, exitCode: number | undefined, output = ""): void {
    const run = this.#background.get(id);
    if (!run) return void this.recorder.add({ type: "subagent", id, isRunning: false });
    run.outcome = exitCode ?? (run.outcome === "running" ? "unknown" : run.outcome);
    run.output = output || run.output;
    this.recorder.ran(run);
  }

  #failed(call: Call, output: string, details: Fields): void {
    const { name, input, folder, offset } = call;
    const line = SHELL_TOOLS.includes(name) ? stringIn(input.command) : undefined;
    // A server's error text is its own to choose.
    const text = name.startsWith("mcp__") ? undefined : REJECTION.exec(output)?.[1];
    const path = stringIn(input.file_path);
    const of = name === "ExitPlanMode"
      ? "a plan"
      : line ?? (path ? `an edit of ${basename(path)}` : name);
    if (text) this.recorder.said({ type: "rejection", of, text }, offset);
    // With neither of these it was refused, and never ran.
    const [ending, code] =
      /^(?:Error: )?(?:Exit code (-?\d+)\n?|(?=Command timed out))/.exec(output) ?? [];
    if (!line || ending === undefined) return;
    const shown = shownOutput(output.slice(ending.length), details);
    this.recorder.ran({ line, folder, outcome: exitCodeIn(code) ?? "unknown", ...shown }, offset);
  }

  #ran({ input, folder, offset }: Call, output: string, details: Fields): void {
    const line = textIn(input.command);
    const id = stringIn(details.backgroundTaskId) ??
      /^Command .*background with ID: (\w+)/.exec(output)?.[1];
    if (id) {
      const run = { id, line, folder, outcome: "running" as const, output: "" };
      this.#background.set(id, run);
      return this.recorder.ran(run, offset);
    }
    const isUnknown = input.run_in_background || details.interrupted ||
      details.returnCodeInterpretation;
    this.recorder.ran({
      line,
      folder,
      outcome: isUnknown ? "unknown" : 0,
      ...shownOutput(output, details),
    }, offset);
  }

  #answered({ answers, annotations }: Fields, offset: number): void {
    for (const [question, answer] of Object.entries(fieldsOf(answers))) {
      const { notes } = fieldsOf(fieldsOf(annotations)[question]);
      const text = [...new Set([answer, notes].flat())].filter(stringIn).join("; ");
      if (text) this.recorder.add({ type: "answer", question, text }, offset);
    }
  }

  #trackTasks({ name, input }: Call, output: string, details: Fields): void {
    if (name === "TodoWrite" && this.recorder.subagent === undefined) {
      this.recorder.add({ type: "todos", open: openItems(input.todos, "content") });
    }
    const change = (id: unknown, { subject, status }: Fields): void => {
      const isOpen = status === undefined
        ? undefined
        : status === "pending" || status === "in_progress";
      this.recorder.add({ type: "todo", id: String(id), title: stringIn(subject), isOpen });
    };
    if (name === "TaskList" && Array.isArray(details.tasks)) {
      this.recorder.add({ type: "todos", open: [] });
      for (const task of recordsIn(details.tasks)) change(task.id, task);
    } else if (name === "TaskCreate") {
      change(fieldsOf(details.task).id ?? /#(\w+)/.exec(output)?.[1], {
        ...input,
        status: "pending",
      });
    } else if (name === "TaskUpdate" && details.success !== false) change(input.taskId, input);
  }
}

/** Of a long output the host shows the opening, in a wrapper, and saves the whole in a file. */
function shownOutput(output: string, details: Fields): Pick<CommandRun, "output" | "outputFile"> {
  if (!output.trimStart().startsWith("<persisted-output>")) return { output };
  return {
    output: /Preview.*\n([^]*?)(?:\n\.\.\.)?\s*<\/persisted-output>/.exec(output)?.[1] ?? "",
    outputFile: stringIn(details.persistedOutputPath) ?? /saved to: (.+)/.exec(output)?.[1] ??
      "unknown",
  };
}
