import { asLines } from "../base/text/safe.ts";
import { asKeyword } from "../base/text/wording.ts";
import { recall, recalledLine } from "../operations/recall.ts";
import { INTEGER, STRING, type Tool } from "./tool.ts";

export const recallThinking: Tool = {
  name: "recallThinking",
  families: [],
  description: "Search this project's earlier reasoning in ordinary words.",
  fields: { question: STRING, kind: STRING, limit: INTEGER },
  required: ["question"],
  isReadOnly: true,
  async call(args, { workspace }) {
    const question = args.prose("query") ?? args.requiredProse("question");
    const kinds = args.texts("kind").map(asKeyword);
    const hits = await recall(workspace, { question, kinds, limit: args.count("limit") });
    return hits.length > 0 ? asLines(hits.map(recalledLine)) : "Nothing in this project matches.\n";
  },
};
