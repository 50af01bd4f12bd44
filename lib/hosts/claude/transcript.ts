/** Claude Code's transcript. */
import { isRecord } from "../../base/json.ts";
import type { Journal } from "../../session/work.ts";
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

const EDIT_TOOLS = ["Edit", "Write", "MultiEdit", "NotebookEdit"];
const SHELL_TOOLS = ["Bash", "PowerShell"];

/** What the host writes as if the user had, where it sets no flag to say so. */
const HOST_TEXT =
  /^\s*(?:\[Request interrupted|Caveat: The messages below|This session is being continued from|Base directory for this skill|\w+ hook (?:feedback|additional context|success|blocking error)|Implement the following plan:\s+#)/;
const REJECTION =
  /^(?:The user doesn't want to|Permission for this tool use was denied)[^\n]* the user said:\n([^]*?)(?:\n+Note: The user's next message[^]*)?$/;

function isTypedByUser(record: Fields): boolean {
  const origin = fieldsOf(record.origin).kind ?? "human";
  return origin === "human" && !record.isMeta && !record.isCompactSummary &&
    !record.isVisibleInTranscriptOnly &&
    !record.planContent && !record.sourceToolUseID;
}

function reader(journal: Journal): (record: Fields) => void {
  const calls = new Map<unknown, { name: string; input: Fields; folder: string | undefined }>();
  const tasks = new Map<string, Fields>();
  const queue: string[] = [];

  function typed(text: string): void {
    if (HOST_TEXT.test(text)) return;
    const [, name, words] =
      /^\s*(?:<command-message>.*\s*)?<command-name>(.*?)<\/command-name>[^]*<command-args>([^]+?)<\/command-args>/
        .exec(text) ?? [];
    journal.userSaid(words?.trim() ? `${name} ${words}` : text);
  }

  function trackTasks(name: string, input: Fields, output: string): void {
    const id = String(input.taskId ?? /#(\w+)/.exec(output)?.[1] ?? tasks.size + 1);
    if (name === "TodoWrite") journal.openTodos = openItems(input.todos, "content");
    if (name !== "TaskCreate" && name !== "TaskUpdate") return;
    tasks.set(id, { status: "pending", ...tasks.get(id), ...input });
    journal.openTodos = openItems([...tasks.values()], "subject");
  }

  function takeResult(block: Fields, details: Fields): void {
    const call = calls.get(block.tool_use_id);
    if (!call) return;
    calls.delete(block.tool_use_id);
    const { name, input, folder } = call;
    const output = textIn(block.content);
    const command = SHELL_TOOLS.includes(name) ? stringIn(input.command) : undefined;
    if (block.is_error) {
      // A server's error text is its own to choose.
      const said = name.startsWith("mcp__") ? undefined : REJECTION.exec(output)?.[1];
      if (said) journal.userSaid(said);
      // With neither of these it was refused, and never ran.
      const [ending, code] =
        /^(?:Error: )?(?:Exit code (-?\d+)\n?|(?=Command timed out))/.exec(output) ?? [];
      if (command && ending !== undefined) {
        journal.ran({
          command,
          exitCode: exitCodeIn(code),
          output: output.slice(ending.length),
          folder,
        });
      }
    } else if (command) {
      const isUnfinished = input.run_in_background || details.backgroundTaskId ||
        details.interrupted;
      const exitCode = isUnfinished || details.returnCodeInterpretation ? undefined : 0;
      journal.ran({ command, exitCode, output: isUnfinished ? "" : output, folder });
    } else if (EDIT_TOOLS.includes(name)) {
      const path = stringIn(input.file_path ?? input.notebook_path);
      if (path) journal.changed(pathFrom(folder, path));
    } else trackTasks(name, input, output);
  }

  /** What is typed while the agent works waits in a queue, and is removed from it when handed over. */
  function takeQueued({ operation, content }: Fields): void {
    if (operation === "enqueue") queue.push(textIn(content));
    else if (operation === "remove") typed(queue.shift() ?? "");
    else queue.splice(0, operation === "dequeue" ? 1 : Infinity);
  }

  return (record) => {
    const folder = stringIn(record.cwd);
    journal.folder ??= folder;
    if (record.type === "queue-operation") return takeQueued(record);
    const attachment = fieldsOf(record.attachment);
    if (attachment.type === "queued_command" && !record.isSidechain && isTypedByUser(attachment)) {
      if ((attachment.commandMode ?? "prompt") === "prompt") typed(textIn(attachment.prompt));
    }
    const { content, model } = fieldsOf(record.message);
    const blocks = recordsIn(content);
    if (record.type === "assistant") {
      for (const { type, id, name, input } of blocks) {
        if (type === "tool_use") {
          calls.set(id, { name: String(name), input: fieldsOf(input), folder });
        }
      }
      if (!record.isSidechain && model !== "<synthetic>") journal.replied(textIn(content));
    } else if (record.type === "user") {
      const results = blocks.filter(({ type }) => type === "tool_result");
      for (const result of results) takeResult(result, fieldsOf(record.toolUseResult));
      if (results.length > 0 || record.isSidechain || !isTypedByUser(record)) return;
      for (
        const text of typeof content === "string"
          ? [content]
          : blocks.map((block) => textIn([block]))
      ) typed(text);
    }
  };
}

export const claudeTranscript: TranscriptFormat = {
  recognises: ({ type, message, sessionId }) =>
    ((type === "user" || type === "assistant") && isRecord(message)) ||
    (type !== undefined && sessionId !== undefined),
  reader,
};
