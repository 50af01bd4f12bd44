/** `deno task reference`: writes docs/commands.md from the table of commands. */
import { commandGroups } from "../lib/cli/commands/mod.ts";
import { commandHelp } from "../lib/cli/help.ts";
import { join } from "../lib/platform/path.ts";
import { ROOT } from "./shell.ts";

export const REFERENCE_PAGE = join(ROOT, "docs", "commands.md");

const INTRODUCTION = `# Commands

<!-- Written by \`deno task reference\`. To change a command's text, edit lib/cli/commands/. -->

This page is the \`--help\` of every command. [Chains](chains.md#text-and-output) has the rules for
text, output and errors that they share. Those that work on one chain also take \`--chain ID\` or
\`--file PATH\`.`;

const SHARED_FLAGS = /^ {2}--(?:chain ID|file PATH) +Use th.*\n/gm;

export async function referencePage(): Promise<string> {
  const sections = (await commandGroups()).flatMap(([title, commands]) => [
    `## ${title}`,
    ...commands.map((command) =>
      `### think ${command.name}\n\n\`\`\`text\n${
        commandHelp(command).replace(SHARED_FLAGS, "").replace(/\nFlags:\n$/, "")
      }\`\`\``
    ),
  ]);
  return [INTRODUCTION, ...sections].join("\n\n") + "\n";
}

if (import.meta.main) Deno.writeTextFileSync(REFERENCE_PAGE, await referencePage());
