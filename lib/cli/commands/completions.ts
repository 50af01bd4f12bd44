import { type Command, defineCommand } from "./command.ts";
import { completionScript } from "./completion_scripts.ts";

/** The command is made from the table that it is in, so the table hands itself over. */
export function completionsFor(commands: () => Promise<Command[]>): Command {
  return defineCommand({
    name: "completions",
    summary: "Print a completion script for a shell",
    params: {
      shell: {
        type: "text",
        positional: true,
        required: true,
        value: "SHELL",
        choices: ["bash", "zsh", "fish"],
        help: "The shell",
      },
    },
    examples: [
      "think completions bash > ~/.local/share/bash-completion/completions/think",
      'think completions zsh > "${fpath[1]}/_think"',
      "think completions fish > ~/.config/fish/completions/think.fish",
    ],
    run: async ({ shell }) => completionScript(shell, await commands()),
  });
}
