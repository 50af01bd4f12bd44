import { isA, ThinkError } from "../../base/error.ts";
import { jsonLine } from "../../base/text/safe.ts";
import { readChain, viewOf } from "../../operations/read_chain.ts";
import { dirname, extname } from "../../platform/path.ts";
import { ifPresent, makeFolder, realTarget, replaceFile } from "../../store/files.ts";
import { writeFailure } from "../../store/io_error.ts";
import { fromWorkingFolder } from "../../store/places.ts";
import { readLog } from "../../store/reader.ts";
import { defineCommand, SELECTION } from "./command.ts";

const BY_EXTENSION = new Map([
  [".html", "html"],
  [".htm", "html"],
  [".json", "json"],
  [".mmd", "mermaid"],
  [".mermaid", "mermaid"],
]);

async function writeExport(path: string, content: string): Promise<void> {
  const holdsChain = await readLog(path).then(
    () => true,
    (error) => isA("newer", error),
  );
  if (holdsChain) {
    throw new ThinkError(
      `${path} holds a chain, which an export would overwrite`,
      "name another file with `-o FILE`",
    );
  }
  try {
    if (ifPresent(() => Deno.statSync(path))?.isFile === false) {
      throw new ThinkError(
        `${path} is not a regular file`,
        "name a file, or leave out -o to print the export",
      );
    }
    makeFolder(dirname(path));
    replaceFile(realTarget(path), content);
  } catch (error) {
    throw writeFailure(
      error,
      path,
      "name another file with `-o FILE`, or leave it out to print the export",
    );
  }
}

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
    await writeExport(file, content);
    return jsonLine({ chain: log.chain.header.chain, format, file });
  },
});
