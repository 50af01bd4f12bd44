/** Gemini CLI's chat file. A message is written again as it fills up, and under a new id after compression. */

import { basename, dirname, join } from "../../platform/path.ts";
import type { SessionEvent } from "../../session/events.ts";
import { Recorder } from "../../session/recorder.ts";
import { ignoringErrors, pathsIn, readSmallText } from "../../store/files.ts";
import { blocksIn, type Fields, fieldsOf, recordsIn, stringIn, textIn } from "../records.ts";
import type { RecordReader, TranscriptFormat } from "../transcript_format.ts";
import { geminiHistory } from "./history.ts";
import { takeToolCall } from "./tools.ts";

const HOST_BLOCKS = blocksIn("session_context|hook_context");
const HOST_TEXT = /^(?:System: |Please continue\.|Got it\. Thanks for the)/;
const USER_COMMAND =
  /^I ran the following shell command:\s*```sh\n([^]*?)\n```\s*This produced the following result:\s*```\n([^]*)```/;

const MOST_PATH_BYTES = 16_384;

interface Message {
  type: unknown;
  offset: number;
  event?: SessionEvent;
}

function reader(recorder: Recorder): RecordReader {
  const messages = new Map<unknown, Message>();
  const calls = new Map<unknown, Fields | "done">();
  const texts = new Set<string>();
  /** From a summary until the first new message, what comes is the part that compression kept. */
  let isRepeating = false;

  function takeWords(message: Message, raw: string, mayRepeat: boolean): void {
    recorder.folder ??= /<session_context>[^]*?Workspace Directories:\*\*\s+- (.+)/.exec(raw)?.[1];
    const text = raw.replace(HOST_BLOCKS, "").replace(
      /\n--- Content from referenced files ---[^]*/,
      "",
    ).trim();
    if (text === "" || HOST_TEXT.test(text)) return;
    if (message.event && "text" in message.event) {
      if (message.event.text !== text) Object.assign(message.event, { text, to: recorder.offset });
      return;
    }
    const isSummary = message.type === "user" &&
      /<state_snapshot>[^]*<\/state_snapshot>/.test(text);
    if (texts.has(text) && (mayRepeat || isRepeating)) return;
    texts.add(text);
    isRepeating = isSummary;
    const [, line, output = ""] = USER_COMMAND.exec(text) ?? [];
    if (isSummary) {
      recorder.needsEarlier = true;
      recorder.add({ type: "summary", text });
    } else if (line) recorder.ran({ line, outcome: "unknown", output, byUser: true });
    else {message.event = recorder.said(
        { type: message.type === "user" ? "user" : "reply", text },
        message.offset,
      );}
  }

  function takeMessage(
    { id, type, content, displayContent, toolCalls, timestamp }: Fields,
    mayRepeat: boolean,
  ): void {
    const message = messages.get(id) ?? { type, offset: recorder.offset };
    if (message.type !== "user" && message.type !== "gemini") return;
    messages.set(id, message);
    recorder.time = timestamp ?? recorder.time;
    const parts = recordsIn(content);
    if (!parts.some(({ functionResponse }) => functionResponse)) {
      const spoken = displayContent ?? stringIn(content) ?? parts.filter(({ thought }) => !thought);
      takeWords(message, textIn(spoken), mayRepeat);
    }
    for (const update of recordsIn(toolCalls)) {
      const known = calls.get(update.id);
      if (known === "done") continue;
      const call = { ...known, ...update };
      recorder.time = call.timestamp ?? recorder.time;
      if (!known) recorder.called(call.id, String(call.name), call.args);
      calls.set(call.id, takeToolCall(recorder, call, message.offset) ? "done" : call);
    }
  }

  function takePatch(patch: Fields): void {
    for (const update of [patch, ...recordsIn(patch.updates)]) {
      if (messages.has(update.id)) takeMessage(update, true);
    }
    // Compression removes messages too, but what they told of did happen.
    for (const id of !isRepeating && Array.isArray(patch.removeIds) ? patch.removeIds : []) {
      recorder.drop(messages.get(id)?.event);
    }
  }

  function take(record: Fields): void {
    const list = recordsIn(record.messages ?? fieldsOf(record.$set).messages);
    if (list.length > 0 || record.$patch || record.$rewindTo) recorder.needsEarlier = true;
    if (record.$rewindTo) recorder.rewind(messages.get(record.$rewindTo)?.offset ?? 0);
    else if (record.$patch) takePatch(fieldsOf(record.$patch));
    else if (record.id) takeMessage(record, false);
    for (const message of list) takeMessage(message, record.$set !== undefined);
  }

  return { take };
}

export const geminiTranscript: TranscriptFormat = {
  recognises: ({ projectHash, type, id, content }) =>
    projectHash !== undefined ||
    ((type === "gemini" || type === "user") && id !== undefined && content !== undefined),
  reader,
  history: geminiHistory,
  folderOf(path): string | undefined {
    const project = path.replace(/[/\\]chats[/\\](?:[^/\\]+[/\\])?[^/\\]+$/, "");
    return ignoringErrors(() => readSmallText(join(project, ".project_root"), MOST_PATH_BYTES))
      ?.trim();
  },
  /** They lie in a folder named after the session's id, of which the file's name has the start. */
  subagentsOf(path): Map<string, string> {
    const start = /-(\w{8})\.jsonl?$/.exec(path)?.[1] ?? "/";

    const files = pathsIn(dirname(path)).filter((folder) => basename(folder).startsWith(start))
      .flatMap(pathsIn);
    return new Map(files.map((file) => [basename(file), file]));
  },
};
