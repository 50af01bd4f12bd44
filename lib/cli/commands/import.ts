import { defineCommand } from "./command.ts";

export const importChains = defineCommand({
  name: "import",
  summary: "Bring in reasoning from exports, other tools' files and agents' transcripts",
  details: "Formats are told apart by content. A second run adds only what is new. The current " +
    "chain stays current.",
  params: {
    paths: {
      type: "texts",
      positional: true,
      required: true,
      value: "PATH",
      help: "Files, folders to search, or - for stdin",
    },
    merge: { type: "switch", help: "Join a copy of a chain with ours, however they have diverged" },
    dryRun: { type: "switch", help: "Print what would be imported, and store nothing" },
  },
  examples: [
    "think import review.json",
    "think import --merge review.json",
    "think import ~/.claude/projects --dry-run",
  ],
  async run({ paths, ...options }, workspace, context) {
    const { importPaths } = await import("../../import/mod.ts");
    await importPaths(workspace, context, paths, options);
    return "";
  },
});
