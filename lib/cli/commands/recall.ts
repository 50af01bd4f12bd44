import { usageError } from "../../base/error.ts";
import { jsonLine } from "../../base/text/safe.ts";
import { recall, recallRequest, recollectionText } from "../../operations/recall.ts";
import { recallNotes } from "../../operations/recall_notes.ts";
import { NOTE_KINDS } from "../../recall/notes.ts";
import { readsTranscripts } from "../../transcripts/known_paths.ts";
import { TRANSCRIPTS_OFF } from "../wording.ts";
import { defineCommand } from "./command.ts";
import { progressLine } from "./progress.ts";

export const recallCommand = defineCommand({
  name: "recall",
  summary: "Answer a question from this project's notes and past sessions",
  details:
    "Ask in ordinary words, or give an exact error message or identifier. Notes come first, " +
    "then quotations from past sessions. `think show REFERENCE` opens a hit.",
  params: {
    question: { type: "texts", positional: true, value: "QUESTION", help: "What you want to know" },
    path: { type: "text", value: "FILE", help: "What was said of this file, and who changed it" },
    since: {
      type: "text",
      value: "DATE",
      help: "From then on: 2026-03-04, yesterday, '2 weeks ago'",
    },
    until: { type: "text", value: "DATE", help: "Up to the end of then" },
    kind: { type: "texts", value: "KIND", choices: NOTE_KINDS, help: "Only notes of this kind" },
    limit: { type: "number", value: "N", help: "The most hits to print, instead of 4,000 bytes" },
    all: { type: "switch", help: "Look at every project's notes" },
    json: { type: "switch", help: "Print the notes as JSON" },
    sessions: { type: "switch", help: "With --json, add the hits in past sessions" },
  },
  examples: [
    'think recall "why is the pool not the cause?"',
    "think recall --path src/db/pool.ts --since 'last week'",
    "think recall pool --kind dead-end --json",
  ],
  async run(input, workspace, { notice, stderr }) {
    const question = input.question.join(" ");
    if (question.trim() === "" && (input.path ?? input.since ?? input.until) === undefined) {
      throw usageError("there is no question", "write `think recall QUESTION`");
    }
    const progress = progressLine(stderr, "reading past sessions");
    const request = {
      ...await recallRequest(workspace, { ...input, question, kinds: input.kind }),
      progress: progress.show,
    };
    if (input.json && !input.sessions) return jsonLine(await recallNotes(workspace, request));
    const found = await recall(workspace, request).finally(progress.clear);
    if (input.json) {
      const quotations = found.quotations.map((quotation) => ({
        ...quotation,
        isExact: undefined,
      }));
      return jsonLine([...found.notes, ...quotations]);
    }
    const text = recollectionText(found, request, workspace.context.wording);
    if (text === "") {
      const isNarrowed = (input.path ?? input.since ?? input.until ?? input.kind[0]) !== undefined;
      notice(
        `nothing matches${
          isNarrowed
            ? " with those flags"
            : input.all
            ? ""
            : " in this project; --all looks in every project's notes"
        }`,
      );
      if (!readsTranscripts(workspace.places)) notice(TRANSCRIPTS_OFF);
    }
    return text;
  },
});
