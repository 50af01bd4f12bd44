/** Codex's rollout file. A call may be there twice: as a `response_item`, and as an `item_completed`. */
import { isRecord, parseJson } from "../../base/json.ts";
import { shellWord } from "../../base/text/wording.ts";
import { ifPossible } from "../../store/files.ts";
import type { Journal, Run } from "../../session/work.ts";
import {
  exitCodeIn,
  type Fields,
  fieldsOf,
  openItems,
  pathFrom,
  recordsIn,
  stringIn,
  textIn,
  type TranscriptFormat,
} from "../records.ts";

const SHELL_TOOLS = ["exec_command", "shell", "shell_command", "container.exec"];
const PATCHED_FILE =
  /^\*\*\* (Add|Update|Delete) File: (.+?)\r?$(?:\n\*\*\* Move to: (.+?)\r?$)?/gm;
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

function folderIn(value: unknown): string | undefined {
  const folder = stringIn(value);
  return folder?.startsWith("file://")
    ? ifPossible(() => decodeURIComponent(folder.slice(7)))
    : folder;
}

function reader(journal: Journal): (record: Fields) => void {
  const calls = new Map<unknown, { name: string; input: Fields; text: string }>();
  const running = new Map<string, Run>();
  let folder: string | undefined;
  /** A subagent's prompts are its parent's, apart from those of the history that it was forked with. */
  let speaker: "user" | "user, until the fork" | "parent" | undefined;
  /** Events hold only what was typed. Until one is seen, the model's own input has to do. */
  let hasMessageEvents = false;

  function typed(text: string, isEvent: boolean): void {
    if (isEvent && !hasMessageEvents) journal.userWords.clear();
    hasMessageEvents ||= isEvent;
    if (
      !isEvent &&
      (hasMessageEvents || /^\s*(?:<|# AGENTS\.md|Warning: |Another language model)/.test(text))
    ) return;
    if (speaker === "parent") journal.assigned(text);
    else journal.userSaid(text.replace(/^# Context from my IDE[^]*## My request for Codex:/, ""));
  }

  function patched(patch: string, base: string | undefined): void {
    for (const [, verb, path = "", movedTo] of patch.matchAll(PATCHED_FILE)) {
      journal.changed(pathFrom(base, path), verb === "Delete" || movedTo !== undefined);
      if (movedTo) journal.changed(pathFrom(base, movedTo));
    }
  }

  function takeOutput({ call_id: id, output: raw }: Fields): void {
    const call = calls.get(id);
    calls.delete(id);
    if (!call) return;
    const { name, input, text } = call;
    const { exitCode, processId, output } = outcomeOf(raw);
    const place = stringIn(input.workdir) ? pathFrom(folder, String(input.workdir)) : folder;
    const command = SHELL_TOOLS.includes(name)
      ? commandLine(input.cmd ?? input.command)
      : undefined;
    const earlier = name === "write_stdin" ? running.get(String(input.session_id)) : undefined;
    const run = earlier
      ? { ...earlier, output: earlier.output + output }
      : command && { command, output, folder: place };
    if (name === "apply_patch" || command?.startsWith("apply_patch")) {
      const isApplied = exitCode === undefined ? output.startsWith("Success.") : exitCode === 0;
      if (isApplied) patched(command ?? stringIn(input.input) ?? text, place);
    } else if (run && (exitCode !== undefined || processId !== undefined)) {
      journal.ran({ ...run, exitCode });
      if (processId) running.set(processId, { ...run, output: run.output.slice(-20_000) });
    } else if (name === "update_plan") journal.openTodos = openItems(input.plan, "step");
    else if (
      name === "exec" && text.includes("update_plan(") &&
      !/^Script (?:failed|error)/.test(textIn(raw))
    ) {
      journal.openTodos = planIn(text);
    }
  }

  function takeItem(item: Fields): void {
    const { type, status } = item;
    if (type === "UserMessage") typed(textIn(item.content), true);
    if (type === "AgentMessage") journal.replied(textIn(item.content));
    if (type !== "CommandExecution" && type !== "FileChange") return;
    calls.delete(item.id);
    running.delete(String(item.process_id));
    const command = commandLine(item.command);
    if (command && status !== "declined") {
      const output = textIn(item.aggregated_output);
      journal.ran({
        command,
        exitCode: exitCodeIn(item.exit_code),
        output,
        folder: folderIn(item.cwd) ?? folder,
      });
    }
    for (
      const [path, change] of (status ?? "completed") === "completed"
        ? Object.entries(fieldsOf(item.changes))
        : []
    ) {
      const movedTo = stringIn(fieldsOf(change).move_path);
      journal.changed(
        pathFrom(folder, path),
        fieldsOf(change).type === "delete" || movedTo !== undefined,
      );
      if (movedTo) journal.changed(pathFrom(folder, movedTo));
    }
  }

  function takeResponse(item: Fields): void {
    const { type, role } = item;
    if (type === "function_call" || type === "custom_tool_call") {
      calls.set(item.call_id, {
        name: String(item.name),
        input: fieldsOf(item.arguments),
        text: textIn(item.input),
      });
    } else if (type === "function_call_output" || type === "custom_tool_call_output") {
      const isFork = speaker === "user, until the fork" &&
        textIn(item.output).startsWith("You are the newly spawned agent");
      if (isFork) speaker = "parent";
      takeOutput(item);
    } else if (type === "message" && role === "assistant") journal.replied(textIn(item.content));
    else if (type === "message" && role === "user") {
      recordsIn(item.content).forEach((block) => typed(textIn([block]), false));
    }
  }

  return (record) => {
    const payload = fieldsOf(record.payload);
    if (record.type === "session_meta" || record.type === "turn_context") {
      folder = stringIn(payload.cwd) ?? folder;
      journal.folder ??= folder;
      speaker ??= !fieldsOf(payload.source).subagent
        ? "user"
        : payload.forked_from_id
        ? "user, until the fork"
        : "parent";
    } else if (record.type === "response_item") takeResponse(payload);
    else if (payload.type === "item_completed") takeItem(fieldsOf(payload.item));
    else if (payload.type === "user_message") typed(textIn(payload.message), true);
    else if (payload.type === "agent_message") journal.replied(textIn(payload.message));
  };
}

export const codexTranscript: TranscriptFormat = {
  recognises: ({ type, payload }) =>
    isRecord(payload) &&
    ["session_meta", "turn_context", "response_item", "event_msg"].includes(String(type)),
  reader,
  keepsUserWords: true,
};
