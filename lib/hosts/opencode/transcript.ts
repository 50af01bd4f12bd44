/** OpenCode's messages, as our plugin gets them from its client: each is `{info, parts}`. */

import { isRecord } from "../../base/json.ts";
import { Recorder } from "../../session/recorder.ts";
import { ignoringErrors } from "../../store/files.ts";
import {
  editsInPatch,
  exitCodeIn,
  type Fields,
  fieldsOf,
  openItems,
  pathFrom,
  recordsIn,
  stringIn,
  textIn,
} from "../records.ts";
import type { TranscriptFormat } from "../transcript_format.ts";

function takeTool(recorder: Recorder, { tool, callID, state: raw }: Fields): void {
  const state = fieldsOf(raw);
  const [input, metadata] = [fieldsOf(state.input), fieldsOf(state.metadata)];
  const path = stringIn(input.filePath ?? input.path);
  recorder.called(callID, String(tool), input);
  if (state.status !== "completed") {
    const text = /^(?:Error: )?The user rejected permission.* feedback: ([^]+)/.exec(
      textIn(state.error),
    )?.[1];
    if (text) {
      recorder.said({ type: "rejection", of: stringIn(input.command) ?? String(tool), text });
    }
  } else if (tool === "bash" || tool === "shell") {
    const folder = stringIn(input.workdir)
      ? pathFrom(recorder.folder, String(input.workdir))
      : recorder.folder;
    recorder.ran({
      line: textIn(input.command),
      outcome: exitCodeIn(metadata.exit) ?? "unknown",
      output: textIn(state.output),
      folder,
    });
  } else if (/^(?:write|edit|multiedit)$/.test(String(tool)) && path) {
    recorder.add({ type: "edit", path: pathFrom(recorder.folder, path) });
  } else if (tool === "apply_patch" || tool === "patch") {
    editsInPatch(textIn(input.patchText), recorder.folder).forEach((edit) => recorder.add(edit));
  } else if (tool === "todowrite" && !recorder.subagent) {
    recorder.add({ type: "todos", open: openItems(input.todos, "content") });
  } else if (tool === "question" && Array.isArray(metadata.answers)) {
    const answers: unknown[] = metadata.answers;
    recordsIn(input.questions).forEach(({ question }, index) => {
      const text = [answers[index] ?? []].flat().join("; ");
      if (text) recorder.add({ type: "answer", question: textIn(question), text });
    });
  }
}

function takeMessage(recorder: Recorder, record: Fields): void {
  const { role, summary, time, path, finish, error } = fieldsOf(record.info);
  const parts = recordsIn(record.parts);
  recorder.subagent = stringIn(record.subagent);
  recorder.folder ??= stringIn(fieldsOf(path).cwd);
  recorder.time = ignoringErrors(() => new Date(Number(fieldsOf(time).created)).toISOString());
  const text = textIn(
    parts.filter(({ type, synthetic, ignored }) => type === "text" && !synthetic && !ignored),
  );
  if (role === "user") recorder.said({ type: "user", text });
  else if (summary !== true) {
    recorder.said({ type: "reply", text, isInterim: finish ? finish === "tool-calls" : undefined });
  } else if (!error && !recorder.subagent) recorder.add({ type: "summary", text });
  for (const part of parts) if (part.type === "tool") takeTool(recorder, part);
}

export const opencodeTranscript: TranscriptFormat = {
  recognises: ({ info, parts }) => isRecord(info) && Array.isArray(parts),
  reader: (recorder) => ({ take: (record) => takeMessage(recorder, record) }),
};
