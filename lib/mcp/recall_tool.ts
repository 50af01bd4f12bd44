import { asKeyword } from "../base/text/wording.ts";
import { QUOTATION_REFERENCE } from "../recall/reference.ts";
import { INTEGER, STRING, type Tool } from "./tool.ts";

export const recallThinking: Tool = {
  name: "recallThinking",
  families: [],
  description: "Search this project's notes and past sessions in ordinary words.",
  fields: {
    question: STRING,
    kind: STRING,
    limit: INTEGER,
    path: STRING,
    since: STRING,
    until: STRING,
  },
  isReadOnly: true,
  async call(args, { workspace }) {
    const [path, since, until] = ["path", "since", "until"].map((name) => args.name(name));
    const question = args.prose("query") ?? args.prose("question") ??
      (path ?? since ?? until ? "" : args.requiredProse("question"));
    // Loaded on demand, so that the server starts sooner.
    const { recall, recallRequest, recollectionText } = await import("../operations/recall.ts");
    if (QUOTATION_REFERENCE.test(question)) {
      return await (await import("../recall/session_turns.ts")).turnsAround(workspace, question)
        .then((turns) => ({ quoted: turns }));
    }
    const request = await recallRequest(workspace, {
      question,
      path,
      since,
      until,
      kinds: args.texts("kind").map(asKeyword),
      limit: args.count("limit"),
    });
    return recollectionText(await recall(workspace, request), request, workspace.context.wording) ||
      "Nothing in this project matches.\n";
  },
};
