/** What Codex's tool calls did. A call may be there twice: as a `response_item`, and as an `item_completed`. */

import { isRecord, parseJson } from "../../base/json.ts";
import { shellWord } from "../../base/text/wording.ts";
import { patchedLines, replacedLines } from "../../session/changed_lines.ts";
import type { CommandRun, Happening, RunOutcome } from "../../session/events.ts";
import { Recorder } from "../../session/recorder.ts";
import {
  editsInPatch,
  exitCodeIn,
  type Fields,
  fieldsOf,
  openItems,
  pathFrom,
  pathInUrl,
  recordsIn,
  stringIn,
  textIn,
} from "../records.ts";

const SHELL_TOOLS = ["exec_command", "shell", "shell_command", "container.exec"];

/** In the JavaScript that newer models call tools from, a plan has no record of its own. */
const PLAN_ITEM = /\{[^{}]*?\bstep["']?\s*:\s*("(?:[^"\\]|\\.)*"|'[^']*')[^{}]*\}/g;

/** `["bash", "-lc", LINE]` is its line. */
function commandLine(command: unknown): string | undefined {
  if (!Array.isArray(command)) return stringIn(command);
  const words = command.map(String);
  return words.length >= 3 && /^-(?:l?c|Command)$/.test(words.at(-2) ?? "")
    ? words.at(-1)
    : words.map(shellWord).join(" ");
}

/** A tool's output in either of its forms. Only the part before the output itself is the host's. */
function outcomeOf(raw: unknown): { exitCode?: number; processId?: string; output: string } {
  const text = textIn(raw);
  const { output, metadata } = fieldsOf(isRecord(raw) ? raw : text);
  if (typeof output === "string") {
    return { exitCode: exitCodeIn(fieldsOf(metadata).exit_code), output };
  }
  const end = /(?:^|\n)Output:\n?/.exec(text);
  const preface = text.slice(0, end?.index);
  return {
    exitCode: exitCodeIn(/^(?:Process exited with code|Exit code:) (-?\d+)$/m.exec(preface)?.[1]),
    processId: /^Process running with session ID (\d+)$/m.exec(preface)?.[1],
    output: end ? text.slice(end.index + end[0].length) : text,
  };
}

function planIn(script: string): string[] {
  return [...script.slice(script.lastIndexOf("update_plan(")).matchAll(PLAN_ITEM)]
    .filter(([item]) => /status["']?\s*:\s*["'](?:pending|in_progress)/.test(item))
    .map(([, title = ""]) => stringIn(parseJson(title)) ?? title.slice(1, -1));
}

function isError(result: unknown): boolean {
  return isRecord(result) && (result.isError === true || "Err" in result || isError(result.Ok));
}

interface Call {
  name: string;
  input: Fields;
  /** The input of a tool that takes bare text. */
  text: string;
  offset: number;
}

export class Tools {
  folder: string | undefined;
  readonly #calls = new Map<unknown, Call>();
  readonly #running = new Map<string, Omit<CommandRun, "type">>();

  constructor(readonly recorder: Recorder) {}

  call({ call_id: id, name, arguments: input, input: text }: Fields): void {
    this.#calls.set(id, {
      name: String(name),
      input: fieldsOf(input),
      text: textIn(text),
      offset: this.recorder.offset,
    });
    this.recorder.called(id, String(name), input);
  }

  mcpCall(id: unknown, { tool, arguments: input, status }: Fields, result: unknown): void {
    this.recorder.called(id, String(tool), input);
    if (status === "failed" || isError(result)) {
      this.recorder.add({ type: "toolFailure", id: String(id) });
    }
  }

  output({ call_id: id, output: raw }: Fields): void {
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    if (!call) return;
    const { name, input, text, offset } = call;
    if (name === "update_plan") {
      this.recorder.add({ type: "todos", open: openItems(input.plan, "step") });
    } else if (name === "request_user_input") this.#answered(call, fieldsOf(textIn(raw)));
    else if (name === "spawn_agent") {
      const id = stringIn(fieldsOf(textIn(raw)).agent_id);
      const task = stringIn(input.task_name) ?? textIn(input.message ?? input.items);
      if (id) this.recorder.add({ type: "subagent", id, task, isRunning: true }, offset);
    } else if (name === "close_agent") {
      this.subagentsEnded({ [String(input.id ?? input.target)]: "closed" });
    } else if (name === "wait_agent" || name === "wait") {
      this.subagentsEnded(fieldsOf(fieldsOf(textIn(raw)).status));
    } else if (name !== "exec") this.#ran(call, raw);
    else if (text.includes("update_plan(") && !/^Script (?:failed|error)/.test(textIn(raw))) {
      this.recorder.add({ type: "todos", open: planIn(text) });
    }
  }

  subagentsEnded(statuses: Fields): void {
    for (const [id, status] of Object.entries(statuses)) {
      if (status !== "running" && status !== "pending_init") {
        this.recorder.add({ type: "subagent", id, isRunning: false });
      }
    }
  }

  /** An older record. Only it tells of the end of a command that nobody waited for. */
  commandEnded({ process_id: id, exit_code: code, aggregated_output: output }: Fields): void {
    const run = this.#running.get(String(id));
    if (!run) return;
    this.#running.delete(String(id));
    this.recorder.ran({ ...run, outcome: exitCodeIn(code) ?? "unknown", output: textIn(output) });
  }

  item(item: Fields): void {
    const { status = "completed", process_id: processId } = item;
    const from = this.#calls.get(item.id)?.offset;
    this.#calls.delete(item.id);
    const id = this.#running.delete(String(processId)) ? String(processId) : undefined;
    const line = commandLine(item.command);
    if (line && status !== "declined") {
      this.recorder.ran({
        id,
        line,
        outcome: exitCodeIn(item.exit_code) ?? "unknown",
        output: textIn(item.aggregated_output),
        folder: pathInUrl(textIn(item.cwd)) || this.folder,
        byUser: /^user_?shell$/i.test(String(item.source)) || undefined,
      }, from);
    }
    if (status !== "completed") return;
    for (const [path, change] of Object.entries(fieldsOf(item.changes))) {
      this.#changed(path, fieldsOf(change));
    }
  }

  #changed(path: string, { type, move_path: movedTo, content, unified_diff: diff }: Fields): void {
    const edit = (name: unknown): Happening & { type: "edit" } => ({
      type: "edit",
      path: pathFrom(this.folder, pathInUrl(String(name))),
    });
    const lines = type === "add" ? replacedLines("", content) : patchedLines(textIn(diff));
    if (type === "delete" || movedTo) this.recorder.add({ ...edit(path), isDeleted: true });
    if (type !== "delete") this.recorder.add({ ...edit(movedTo ?? path), lines });
  }

  #answered({ input, offset }: Call, { answers }: Fields): void {
    for (const { id, question } of recordsIn(input.questions)) {
      const given = [fieldsOf(fieldsOf(answers)[String(id)]).answers ?? []].flat().map(String);
      const text = given.filter((answer) => given.length === 1 || answer !== "None of the above")
        .map((answer) => answer.replace(/^user_note: /, "")).join("; ");
      if (text) this.recorder.add({ type: "answer", question: textIn(question), text }, offset);
    }
  }

  #ran({ name, input, text, offset }: Call, raw: unknown): void {
    const { exitCode, processId, output } = outcomeOf(raw);
    const folder = stringIn(input.workdir)
      ? pathFrom(this.folder, String(input.workdir))
      : this.folder;
    const line = SHELL_TOOLS.includes(name) ? commandLine(input.cmd ?? input.command) : undefined;
    if (name === "apply_patch" || /^apply_?patch\b/.test(line ?? "")) {
      const isApplied = exitCode === undefined ? output.startsWith("Success.") : exitCode === 0;
      const edits = isApplied ? editsInPatch(line ?? stringIn(input.input) ?? text, folder) : [];
      return edits.forEach((edit) => this.recorder.add(edit, offset));
    }
    const earlier = name === "write_stdin"
      ? this.#running.get(String(input.session_id))
      : undefined;
    const started = earlier ??
      (line === undefined ? undefined : { id: processId, line, folder, output: "" });
    if (!started || (!earlier && exitCode === undefined && processId === undefined)) return;
    const outcome: RunOutcome = exitCode ?? (processId ? "running" : "unknown");
    const run = { ...started, outcome, output: started.output.slice(-20_000) + output };
    if (processId) this.#running.set(processId, run);
    this.recorder.ran(run, offset);
  }
}
