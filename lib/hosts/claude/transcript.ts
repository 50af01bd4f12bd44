/** Claude Code's transcript: one record a line, each naming its parent. */

import { isRecord, parseJson } from "../../base/json.ts";
import { Recorder } from "../../session/recorder.ts";
import {
  blocksIn,
  exitCodeIn,
  type Fields,
  fieldsOf,
  recordsIn,
  stringIn,
  tagIn,
  textIn,
} from "../records.ts";
import type { RecordReader, TranscriptFormat } from "../transcript_format.ts";
import { claudeHistory, subagentFiles } from "./history.ts";
import { Tools } from "./tools.ts";
import { Turns } from "./turns.ts";

/** What the host writes as if the user had, where it sets no flag to say so. */
const HOST_TEXT =
  /^\s*(?:\[Request interrupted|\[Image[: ][^\n]*\]\s*$|Caveat: The messages below|This session is being continued from|Base directory for this skill|Operation stopped by hook|Tool loaded\.$|\w+ hook (?:feedback|additional context|success|blocking error))/;
const HOST_BLOCKS = blocksIn(
  "system-reminder|ide_\\w+|local-command-\\w+|user-prompt-submit-hook|teammate-message|bash-std(?:out|err)",
);
/** The host's own commands, whose arguments are settings. */
const SETTING_COMMAND =
  /^\/(?:add-dir|agents|clear|config|context|cost|effort|exit|export|fast|hooks|ide|login|logout|mcp|memory|model|permissions|plugins?|rename|resume|rewind|status|theme|usage)$/;

function isFromUser(record: Fields): boolean {
  return (fieldsOf(record.origin).kind ?? "human") === "human" &&
    record.promptSource !== "system" &&
    !record.isMeta && !record.isVisibleInTranscriptOnly && !record.sourceToolUseID;
}

/** Until 2.1.100 or so, a message typed during a turn left no record but those of the queue. */
function lacksQueuedRecords(version: unknown): boolean {
  return /^(?:1\.|2\.0\.|2\.1\.\d\d?$)/.test(String(version));
}

/** The queue also carries the host's own messages, which are JSON or in tags, and its commands. */
function isTypedInQueue(text: string): boolean {
  const isTagged = /^\s*<([\w-]+)[^]*<\/\1>/.test(text);
  return !isTagged && typeof parseJson(text) !== "object" && !/^\/[\w:-]+$/.test(text);
}

function reader(recorder: Recorder): RecordReader {
  const turns = new Turns(recorder);
  const tools = new Tools(recorder);
  const queue: { text: string; offset: number }[] = [];
  let userCommand: { line: string; offset: number } | undefined;
  let version: unknown;
  let isScripted = false;

  function takeNotification(text: string): void {
    const code = /exit code (-?\d+)/.exec(tagIn(text, "summary") ?? "")?.[1];
    const result = tagIn(text, "result");
    if (result) recorder.said({ type: "report", text: result });
    if (tagIn(text, "status")) tools.ended(tagIn(text, "task-id") ?? "", exitCodeIn(code));
  }

  function takeTyped(text: string, from?: number): void {
    const opening = text.trimStart();
    if (opening.startsWith("<bash-input>")) {
      userCommand = { line: tagIn(text, "bash-input") ?? "", offset: recorder.offset };
    }
    if (userCommand && /^<bash-/.test(opening) && text.includes("<bash-std")) {
      const output = ["bash-stdout", "bash-stderr"].map((tag) => tagIn(text, tag) ?? "").join("\n");
      recorder.ran(
        { line: userCommand.line, outcome: "unknown", output, byUser: true },
        userCommand.offset,
      );
    } else if (opening.startsWith("<command-")) {
      const [name = "", words = ""] = [
        tagIn(text, "command-name"),
        tagIn(text, "command-args")?.trim(),
      ];
      if (name !== "/compact" && !SETTING_COMMAND.test(name)) {
        recorder.said({ type: "user", text: `${name} ${words}`, isScripted });
      } else if (name === "/compact" && words) {
        recorder.said({ type: "remark", text: `${name} ${words}` });
      }
    } else if (opening.startsWith("[Request interrupted by user")) {
      recorder.said({ type: "stop", text: "Request interrupted by user" });
    } else if (/^Implement the following plan:\s+#/.test(opening)) {
      const plan = opening.slice(opening.indexOf("#")).replace(
        /\n+If you need specific details[^]*/,
        "",
      );
      recorder.said({ type: "plan", text: plan });
    } else if (!HOST_TEXT.test(text) && !opening.startsWith("<bash-input>")) {
      recorder.said({ type: "user", text: text.replace(HOST_BLOCKS, ""), isScripted }, from);
    }
  }

  /** Anything that reaches the model in the user's place. */
  function takeText(text: string, isTyped: boolean, from?: number): void {
    if (text.trimStart().startsWith("<task-notification>")) takeNotification(text);
    else if (isTyped) takeTyped(text, from);
  }

  function takeQueued({ operation, content }: Fields): void {
    if (operation === "enqueue") {
      return void queue.push({ text: textIn(content), offset: recorder.offset });
    }
    // `popAll` gives the messages back to the user to edit, and `remove` sends one within the turn.
    const [first] = queue.splice(0, operation === "popAll" ? Infinity : 1);
    if (!first || operation !== "remove") return;
    takeText(first.text, lacksQueuedRecords(version) && isTypedInQueue(first.text), first.offset);
  }

  function takeUser(record: Fields, content: unknown): void {
    if (record.isCompactSummary) {
      const text = textIn(content).replace(/^[^]*?(?:^|\n)Summary:/, "")
        .replace(
          /\n+(?:If you need specific details from|(?:Please c|C)ontinue the conversation from)[^]*/,
          "",
        );
      if (!recorder.subagent) recorder.add({ type: "summary", text: text.trim() });
    } else if (stringIn(record.planContent)) {
      recorder.said({ type: "plan", text: textIn(record.planContent) });
    } else {
      const blocks = typeof content === "string"
        ? [{ text: content }]
        : recordsIn(content) as Fields[];
      const results = recordsIn(content).filter(({ type }) => type === "tool_result");
      for (const result of results) tools.result(result, fieldsOf(record.toolUseResult));
      for (const { text } of blocks) {
        if (typeof text === "string") takeText(text, isFromUser(record));
      }
    }
  }

  function take(record: Fields): void {
    if (turns.isReplayed(record)) return;
    const { content, model, stop_reason: stop } = fieldsOf(record.message);
    const isPrompt = record.type === "user" && !record.isCompactSummary && !record.isMeta &&
      !recordsIn(content).some(({ type }) => type === "tool_result") &&
      !HOST_TEXT.test(textIn(content)) &&
      !textIn(content).startsWith("<task-notification>");
    recorder.subagent = record.isSidechain ? String(record.agentId) : undefined;
    turns.add(record, isPrompt && !record.isSidechain);
    recorder.isIn(stringIn(record.cwd), record.gitBranch);
    version = record.version ?? version;
    if (record.entrypoint) isScripted = record.entrypoint === "sdk-cli";
    const attachment = fieldsOf(record.attachment);
    if (record.type === "queue-operation") takeQueued(record);
    else if (record.type === "user") takeUser(record, content);
    else if (record.type === "custom-title") {
      recorder.add({ type: "title", text: textIn(record.customTitle) });
    } else if (record.type === "pr-link") {
      recorder.add({ type: "pullRequest", text: textIn(record.prUrl) });
    } else if (attachment.type === "queued_command") {
      takeText(
        textIn(attachment.prompt),
        isFromUser(attachment) && (attachment.commandMode ?? "prompt") === "prompt",
      );
    } else if (record.type === "assistant") {
      const isInterim = stop ? stop === "tool_use" : undefined;
      if (model !== "<synthetic>") {
        recorder.said({ type: "reply", text: textIn(content), isInterim });
      } else if (record.isApiErrorMessage) recorder.said({ type: "stop", text: textIn(content) });
      for (const block of recordsIn(content)) {
        if (block.type === "tool_use") tools.call(block, stringIn(record.cwd));
      }
    }
  }

  return { take, finish: () => turns.dropRewound() };
}

export const claudeTranscript: TranscriptFormat = {
  recognises: ({ type, message, sessionId, leafUuid, messageId }) =>
    ((type === "user" || type === "assistant") && isRecord(message)) ||
    (type !== undefined && (sessionId ?? leafUuid ?? messageId) !== undefined),
  reader,
  history: claudeHistory,
  subagentsOf: subagentFiles,
};
