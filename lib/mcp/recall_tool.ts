import { asKeyword } from "../base/text/wording.ts";
import { QUOTATION_REFERENCE } from "../chain/quoted.ts";
import { INTEGER, STRING, type Tool } from "./tool.ts";

export const recallThinking: Tool = {
  name: "recallThinking",
  families: [],
  description: "Search this project's notes and past sessions; `or` rewords.",
  fields: {
    question: STRING,
    or: { type: "array", items: STRING },
    kind: STRING,
    limit: INTEGER,
    path: STRING,
    since: STRING,
    until: STRING,
  },
  isReadOnly: true,
  async call(args, { workspace }) {
    const [path, since, until] = ["path", "since", "until"].map((name) => args.name(name));
    const kinds = args.texts("kind").map(asKeyword);
    const question = args.prose("query") ?? args.prose("question") ??
      (path ?? since ?? until ?? kinds[0] ? "" : args.requiredProse("question"));
    // Loaded on demand, so that the server starts sooner.
    if (QUOTATION_REFERENCE.test(question)) {
      const { openQuotation } = await import("../recall/session_turns.ts");
      const { turns, ...session } = await openQuotation(workspace, question);
      return { ...session, quoted: turns };
    }
    const { nothingFound, recall, recallRequest } = await import("../operations/recall.ts");
    const { recollectionText } = await import("../operations/recall_text.ts");
    const { rangeText } = await import("../operations/scope.ts");
    const request = await recallRequest(workspace, {
      question,
      wordings: args.texts("or"),
      path,
      since,
      until,
      kinds,
      limit: args.count("limit"),
    });
    const text = recollectionText(
      await recall(workspace, request),
      request,
      workspace.context.wording,
    );
    if (text === "") return `In this project, ${await nothingFound(workspace, request)}.\n`;
    return rangeText(request) ? `Hits ${rangeText(request)}.\n${text}` : text;
  },
};
