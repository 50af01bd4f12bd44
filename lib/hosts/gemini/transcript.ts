/** Gemini CLI's chat file. A message is written again each time that it fills up. */
import type { Journal } from "../../session/work.ts";
import { withoutHostBlocks } from "../../session/user_words.ts";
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

function reader(journal: Journal): (record: Fields) => void {
  const seen = new Set<unknown>();

  function takeCall({ id, name, args, status, result, timestamp }: Fields): void {
    const { output: raw, error } = fieldsOf(
      fieldsOf(recordsIn(result)[0]?.functionResponse).response,
    );
    if (seen.has(id) || (raw ?? error) === undefined) return;
    seen.add(id);
    journal.at = timestamp ?? journal.at;
    const input = fieldsOf(args);
    const [command, path, place] = [input.command, input.file_path, input.dir_path].map(stringIn);
    const text = withoutHostBlocks(textIn(raw ?? error).replace(/<\/?untrusted_context>/g, ""))
      .trim();
    // It states an exit code only when that is not 0, and after the output.
    const [ending = "", code] =
      /(?:\nExit Code: (-?\d+))?(?:\nSignal: .*)?(?:\nBackground PIDs: .*)?(?:\nProcess Group PGID: .*)?$/
        .exec(text.slice(-300)) ?? [];
    if (name === "run_shell_command" && command && /^Output: /m.test(text)) {
      const exitCode = exitCodeIn(code) ??
        (status === "success" && !/Signal/.test(ending) ? 0 : undefined);
      const output = text.slice(text.indexOf("Output: ") + 8, text.length - ending.length).replace(
        /^\(empty\)$/,
        "",
      );
      journal.ran({
        command,
        exitCode,
        output,
        folder: place ? pathFrom(journal.folder, place) : journal.folder,
      });
    }
    if (status !== "success") return;
    if ((name === "write_file" || name === "replace") && path) {
      journal.changed(pathFrom(journal.folder, path));
    }
    if (name === "write_todos") journal.openTodos = openItems(input.todos, "description");
  }

  return ({ id, type, content, displayContent, toolCalls }) => {
    const text = textIn(displayContent ?? content);
    if (type === "gemini") {
      if (!seen.has(id) && !text.startsWith("Got it. Thanks for the")) journal.replied(text);
      recordsIn(toolCalls).forEach(takeCall);
    } else if (type === "user" && !seen.has(id)) {
      journal.folder ??= /^<session_context>[^]*?Workspace Directories:\*\*\s+- (.+)/.exec(text)
        ?.[1];
      const isHosts = text.includes("<state_snapshot>") ||
        /^(?:System: |Please continue\.)/.test(text) ||
        recordsIn(content).some((part) => part.functionResponse);
      if (!isHosts) {
        journal.userSaid(text.replace(/\n--- Content from referenced files ---[^]*/, ""));
      }
    }
    if (text !== "") seen.add(id);
  };
}

export const geminiTranscript: TranscriptFormat = {
  recognises: ({ projectHash, type, id, content }) =>
    projectHash !== undefined ||
    ((type === "gemini" || type === "user") && id !== undefined && content !== undefined),
  reader,
};
