/** Codex's rollout file. */

import { isRecord } from "../../base/json.ts";
import { eventsOfType, type SessionEvent } from "../../session/events.ts";
import { Recorder } from "../../session/recorder.ts";
import {
  blocksIn,
  exitCodeIn,
  type Fields,
  fieldsOf,
  pathInUrl,
  recordsIn,
  stringIn,
  tagIn,
  textIn,
} from "../records.ts";
import type { Base, RecordReader, TranscriptFormat } from "../transcript_format.ts";
import { codexHistory } from "./history.ts";
import { rolloutsNamed } from "./rollouts.ts";
import { Tools } from "./tools.ts";

const HOST_TEXT =
  /^\s*(?:<\/?[a-z_]+[ >]|<INSTRUCTIONS>|# AGENTS\.md|Warning: |Another language model)/;
const SUMMARY_PREFACE = /^Another language model.*\n/;

/** The desktop app has the model mark a pull request that it opened. */
const OPENED_PULL_REQUEST = /::git-create-pr\{[^}]*url="(https:[^"]+)"/;

/** The editor and the desktop app put open files and attachments before what was typed. */
function withoutEditorContext(text: string): string {
  return text.replace(/^\s*# [^]*?\n## My request(?: for Codex)?:/, "");
}

function reader(recorder: Recorder): RecordReader {
  const tools = new Tools(recorder);
  /** Where each of the user's turns starts, for a rollback. */
  const turns: number[] = [];
  /** A subagent's prompts are its parent's, apart from those of the history that it was forked with. */
  let speaker: "user" | "user, until the fork" | "parent" | undefined;
  /** Events hold only what was typed. Until one is seen, the model's own input has to do. */
  let hasMessageEvents = false;
  let proposal: { text: string; offset: number } | undefined;
  let lastReply: SessionEvent | undefined;
  let isTurnOpen = false;
  let isScripted = false;
  /** A turn that was imported from another host has the import's date, and is read from its source. */
  let isImportedTurn = false;

  function takePrompt(typed: string): void {
    const text = withoutEditorContext(typed);
    if (!isTurnOpen) turns.push(recorder.offset);
    isTurnOpen = true;
    if (text.trim() !== "Implement the plan.") {
      recorder.said(
        speaker === "parent" ? { type: "assignment", text } : { type: "user", text, isScripted },
      );
    } else if (proposal) recorder.said({ type: "plan", text: proposal.text }, proposal.offset);
    else recorder.needsEarlier = true;
  }

  function takeReply(text: string, phase: unknown): void {
    const plan = tagIn(text, "proposed_plan");
    if (plan) proposal = { text: plan, offset: recorder.offset };
    const isInterim = phase ? phase === "commentary" : undefined;
    lastReply = recorder.said({
      type: "reply",
      text: text.replace(blocksIn("proposed_plan"), ""),
      isInterim,
    }) ?? lastReply;
    const [, address] = OPENED_PULL_REQUEST.exec(text) ?? [];
    if (address) recorder.add({ type: "pullRequest", text: address });
  }

  function takeInput(text: string): void {
    const notification = fieldsOf(tagIn(text, "subagent_notification")?.trim());
    const id = stringIn(notification.agent_id ?? notification.agent_path);
    const line = text.startsWith("<user_shell_command>") && tagIn(text, "command");
    if (id) tools.subagentsEnded({ [id]: notification.status });
    else if (line) {
      const [, code, output = ""] =
        /Exit code: (-?\d+)[^]*?Output:\n([^]*)/.exec(tagIn(text, "result") ?? "") ?? [];
      recorder.ran({
        line,
        outcome: exitCodeIn(code) ?? "unknown",
        output,
        folder: tools.folder,
        byUser: true,
      });
    } else if (!hasMessageEvents && !HOST_TEXT.test(text)) takePrompt(text);
  }

  function takeResponse(item: Fields): void {
    const { type, role } = item;
    if (role !== "user" && role !== "developer") isTurnOpen = false;
    if (type === "function_call" || type === "custom_tool_call") tools.call(item);
    else if (type === "function_call_output" || type === "custom_tool_call_output") {
      const isFork = speaker === "user, until the fork" &&
        textIn(item.output).startsWith("You are the newly spawned agent");
      if (isFork) {
        speaker = "parent";
        // The subagents so far were its parent's.
        recorder.events = recorder.events.filter(({ type }) => type !== "subagent");
      }
      tools.output(item);
    } else if (role === "assistant") takeReply(textIn(item.content), item.phase);
    else if (role === "user") {
      recordsIn(item.content).forEach((block) => takeInput(textIn([block])));
    }
  }

  function takeEvent(event: Fields): void {
    const item = event.type === "item_completed" ? fieldsOf(event.item) : event;
    const text = textIn(item.message ?? item.content ?? item.text);
    if (item.type === "user_message" || item.type === "UserMessage") {
      hasMessageEvents = true;
      takePrompt(text);
    } else if (item.type === "agent_message" || item.type === "AgentMessage") {
      takeReply(text, item.phase);
    } else if (item.type === "Plan") proposal = { text, offset: recorder.offset };
    else if (item.type === "CommandExecution" || item.type === "FileChange") tools.item(item);
    else if (item.type === "exec_command_end") tools.commandEnded(item);
    else if (item.type === "thread_name_updated") {
      recorder.add({ type: "title", text: textIn(item.thread_name) });
    } else if (item.type === "error") recorder.said({ type: "stop", text });
    else if (item.type === "turn_aborted") {
      recorder.said({ type: "stop", text: `Turn aborted: ${item.reason ?? "interrupted"}` });
    } else if (item.type === "McpToolCall") tools.mcpCall(item.id, item, item.result);
    else if (item.type === "mcp_tool_call_end") {
      tools.mcpCall(item.call_id, fieldsOf(item.invocation), item.result);
    } else if (item.type === "thread_rolled_back" && Number(item.num_turns) > 0) {
      recorder.needsEarlier = true;
      const [start = Infinity] = turns.splice(-Number(item.num_turns));
      recorder.rewind(start);
      if (proposal && proposal.offset >= start) proposal = undefined;
    }
    if (
      /^(?:task_|turn_aborted|thread_rolled_back|agent_message|AgentMessage)/.test(
        String(item.type),
      )
    ) isTurnOpen = false;
  }

  function takeCompaction({ message, replacement_history: history }: Fields): void {
    const text = textIn(message).replace(SUMMARY_PREFACE, "").trim();
    // A local summary comes just before as a message of the model's, though nobody was sent it.
    if (text && lastReply?.type === "reply" && text.endsWith(lastReply.text)) {
      recorder.drop(lastReply);
    }
    const kept = Array.isArray(history)
      ? recordsIn(history).filter(({ role }) => role === "user").map(({ content }) =>
        withoutEditorContext(textIn(content)).trim()
      )
      : undefined;
    recorder.add({ type: "summary", text, kept });
  }

  function take(record: Fields): void {
    const payload = fieldsOf(record.payload);
    if (payload.type === "task_started") {
      isImportedTurn = textIn(payload.turn_id).startsWith("external-import");
    }
    if (isImportedTurn) return;
    if (record.type === "session_meta" || record.type === "turn_context") {
      tools.folder = pathInUrl(textIn(payload.cwd)) || tools.folder;
      recorder.isIn(tools.folder, fieldsOf(payload.git).branch);
      isScripted ||= payload.source === "exec";
      speaker ??= !fieldsOf(payload.source).subagent
        ? "user"
        : payload.forked_from_id
        ? "user, until the fork"
        : "parent";
    } else if (record.type === "compacted") takeCompaction(payload);
    else if (record.type === "event_msg") takeEvent(payload);
    else if (record.type === "response_item" && !fieldsOf(record.metadata).compaction_output) {
      takeResponse(payload);
    }
  }

  return { take };
}

export const codexTranscript: TranscriptFormat = {
  recognises: ({ type, payload }) =>
    isRecord(payload) &&
    ["session_meta", "turn_context", "response_item", "event_msg"].includes(String(type)),
  reader,
  keepsPrompts: true,
  history: codexHistory,
  baseOf(first, path): Base | undefined {
    const { thread_id: id, end_byte_offset: end } = fieldsOf(fieldsOf(first.payload).history_base);
    const base = typeof id === "string" ? rolloutsNamed([id], path).get(id) : undefined;
    return base === undefined ? undefined : {
      path: base,
      end: Number(end ?? Infinity),
      isRevert: !fieldsOf(first.payload).forked_from_id,
    };
  },
  subagentsOf: (path, { events }) =>
    rolloutsNamed(eventsOfType(events, "subagent").map(({ id }) => id), path),
};
