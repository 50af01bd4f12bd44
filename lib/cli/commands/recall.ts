import { usageError } from "../../base/error.ts";
import { jsonLine } from "../../base/text/safe.ts";
import { nothingFound, recall, recallRequest } from "../../operations/recall.ts";
import { recollectionText } from "../../operations/recall_text.ts";
import { rangeText } from "../../operations/scope.ts";
import { NOTE_KINDS } from "../../recall/notes.ts";
import { readsTranscripts } from "../../transcripts/known_paths.ts";
import { ONLY_THIS_PROJECT, TRANSCRIPTS_OFF } from "../wording.ts";
import { DATE_FLAGS, defineCommand } from "./command.ts";
import { progressLine } from "./progress.ts";

export const recallCommand = defineCommand({
  name: "recall",
  summary: "Answer a question from this project's notes and past sessions",
  details:
    "Ask in ordinary words, or give an exact error message, an identifier, a commit's hash or a pull request's #number. Notes come first, " +
    "then quotations from past sessions. `think show REFERENCE` opens a hit.",
  params: {
    question: { type: "texts", positional: true, value: "QUESTION", help: "What you want to know" },
    or: { type: "texts", value: "WORDING", help: "The question in other words; may be repeated" },
    path: {
      type: "text",
      value: "FILE",
      help: "Only what concerns this file or folder; FILE:LINE says why a line is there",
    },
    ...DATE_FLAGS,
    kind: { type: "texts", value: "KIND", choices: NOTE_KINDS, help: "Only notes of this kind" },
    limit: { type: "number", value: "N", help: "The most hits to print, instead of 4,000 bytes" },
    all: {
      type: "switch",
      help: "Every project's notes and, unless an agent is calling, sessions",
    },
    json: { type: "switch", help: "Print the notes as JSON" },
    sessions: { type: "switch", help: "With --json, add the hits in past sessions" },
  },
  examples: [
    'think recall "why is the pool not the cause?"',
    "think recall 'why is it slow?' --or 'latency cause' --or 'timeouts'",
    "think recall --path src/db/pool.ts --since 'last week'",
    "think recall pool --kind dead-end --json",
  ],
  async run(input, workspace, { notice, stderr }) {
    const question = input.question.join(" ");
    const isNarrowed = (input.path ?? input.since ?? input.until ?? input.kind[0]) !== undefined;
    const typed = await recallRequest(workspace, {
      ...input,
      question,
      wordings: input.or,
      kinds: input.kind,
    });
    if (typed.question === "" && !isNarrowed) {
      throw usageError("there is no question", "write `think recall QUESTION`");
    }
    const progress = progressLine(stderr, "reading past sessions");
    const request = { ...typed, progress: progress.show };
    const isNotesOnly = input.json && !input.sessions && request.line === undefined;
    const found = await recall(workspace, request, isNotesOnly ? "notes" : undefined).finally(
      progress.clear,
    );
    if (input.all && workspace.isAgent && !isNotesOnly) notice(ONLY_THIS_PROJECT);
    if (input.json) {
      if (found.origin) notice(found.origin);
      const quotations = found.quotations.map((quotation) => ({
        ...quotation,
        isExact: undefined,
      }));
      return jsonLine(
        found.origin ? [...quotations, ...found.notes] : [...found.notes, ...quotations],
      );
    }
    const text = recollectionText(found, request, workspace.context.wording);
    if (text === "") {
      const mayWiden = !isNarrowed && !input.all;
      notice(
        await nothingFound(workspace, request) +
          (mayWiden ? " in this project; --all looks in every project's notes" : ""),
      );
      if (!readsTranscripts(workspace.places)) notice(TRANSCRIPTS_OFF);
    } else if (rangeText(request)) notice(`hits ${rangeText(request)}`);
    return text;
  },
});
