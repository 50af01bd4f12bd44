import { usageError } from "../../base/error.ts";
import { asLines, jsonLine } from "../../base/text/safe.ts";
import { NOTE_KINDS } from "../../recall/notes.ts";
import { defineCommand, JSON_FLAG } from "./command.ts";

export const recallCommand = defineCommand({
  name: "recall",
  summary: "Find what this project's chains say on a question, best first",
  details:
    "Ask in ordinary words. Dead ends, decisions and conclusions rank first, and a revised " +
    "step comes with its replacement. `think show CHAIN:N` prints a hit whole.",
  params: {
    question: {
      type: "texts",
      positional: true,
      required: true,
      value: "QUESTION",
      help: "What you want to know",
    },
    kind: { type: "texts", value: "KIND", choices: NOTE_KINDS, help: "Only notes of this kind" },
    limit: { type: "number", value: "N", help: "The most hits to print: 5 unless given" },
    all: { type: "switch", help: "Look in every project" },
    json: JSON_FLAG,
  },
  examples: [
    'think recall "why is the pool not the cause?"',
    "think recall pool --kind dead-end --json",
  ],
  async run({ question: words, kind: kinds, limit, all, json }, workspace, { notice }) {
    const question = words.join(" ");
    if (question.trim() === "") {
      throw usageError("there is no question", "write `think recall QUESTION`");
    }
    const { recall, recalledLine } = await import("../../operations/recall.ts");
    const hits = await recall(workspace, { question, kinds, limit, all });
    if (json) return jsonLine(hits);
    if (hits.length === 0) {
      notice(`nothing matches${all ? "" : " in this project; --all looks in every project"}`);
    }
    return asLines(hits.map(recalledLine));
  },
});
