import { jsonLine } from "../../base/text/safe.ts";
import { readChain, viewOf } from "../../operations/read_chain.ts";
import { saveExport } from "../../operations/save_export.ts";
import { extname } from "../../platform/path.ts";
import { fromWorkingFolder } from "../../store/places.ts";
import { defineCommand, SELECTION } from "./command.ts";

const BY_EXTENSION = new Map([
  [".html", "html"],
  [".htm", "html"],
  [".json", "json"],
  [".mmd", "mermaid"],
  [".mermaid", "mermaid"],
]);

export const exportChain = defineCommand({
  name: "export",
  summary: "Write the chain as Markdown, Mermaid, a web page or JSON",
  details: "Markdown suits a pull request. The page is one file that loads nothing. JSON is " +
    "lossless, and `think import` reads it back.",
  params: {
    format: {
      type: "text",
      value: "FORMAT",
      choices: ["md", "mermaid", "html", "json"],
      help: "By default the one that FILE's extension names, or md",
    },
    output: {
      type: "text",
      short: "-o",
      value: "FILE",
      help: "Write to this file instead of stdout",
    },
    force: { type: "switch", help: "Replace FILE even if it holds something else" },
    ...SELECTION,
  },
  examples: ["think export", "think export -o review.html", "think export --format mermaid"],
  async run(input, workspace, context) {
    const output = input.output === "-" ? undefined : input.output;
    const format = input.format ?? BY_EXTENSION.get(extname(output ?? "").toLowerCase()) ?? "md";
    const log = await readChain(workspace, (await workspace.forReading(input)).path);
    const { renderExport } = await import("../../render/export.ts");
    const content = await renderExport(format, viewOf(workspace, log), log.events);
    if (output === undefined) return content;
    const file = fromWorkingFolder(context, output);
    await saveExport(workspace, log, file, content, input.force);
    return jsonLine({ chain: log.chain.header.chain, format, file });
  },
});
