/** Copilot CLI's events file. */
import { isRecord } from "../../base/json.ts";
import type { Journal } from "../../session/work.ts";
import {
  exitCodeIn,
  type Fields,
  fieldsOf,
  pathFrom,
  stringIn,
  textIn,
  type TranscriptFormat,
} from "../records.ts";

function reader(journal: Journal): (record: Fields) => void {
  const calls = new Map<unknown, Fields>();
  return ({ type, data: raw, agentId }) => {
    const data = fieldsOf(raw);
    const isSubagents = (agentId ?? data.parentToolCallId) !== undefined;
    if (type === "session.start") journal.folder ??= stringIn(fieldsOf(data.context).cwd);
    if (type === "user.message" && !isSubagents && (data.source ?? "user") === "user") {
      journal.userSaid(textIn(data.content));
    }
    if (type === "assistant.message" && !isSubagents) journal.replied(textIn(data.content));
    if (type === "tool.execution_start") calls.set(data.toolCallId, data);
    if (type !== "tool.execution_complete") return;
    const { toolName, arguments: args } = calls.get(data.toolCallId) ?? {};
    calls.delete(data.toolCallId);
    if (!data.success) return;
    const [command, path] = [fieldsOf(args).command, fieldsOf(args).path].map(stringIn);
    if ((toolName === "edit" || toolName === "create") && path) {
      journal.changed(pathFrom(journal.folder, path));
    }
    if ((toolName !== "bash" && toolName !== "powershell") || !command) return;
    const output = textIn(fieldsOf(data.result).content).replace(/<shellId: [^]*/, "");
    journal.ran({
      command,
      exitCode: exitCodeIn(fieldsOf(data.shellExecution).exitCode),
      output,
      folder: journal.folder,
    });
  };
}

export const copilotTranscript: TranscriptFormat = {
  recognises: ({ type, data }) =>
    isRecord(data) && /^(?:session|user|assistant|tool)\./.test(String(type)),
  reader,
};
