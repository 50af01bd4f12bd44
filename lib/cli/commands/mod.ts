/** The table of commands, in the groups and order of `think --help`. */
import { add } from "./add.ts";
import { type Command, defineCommand } from "./command.ts";
import { completionScript } from "./completion_scripts.ts";
import { doctor } from "./doctor.ts";
import { exportChain } from "./export.ts";
import { analyze, next, summarize, tree } from "./fractal_read.ts";
import { breakdown, done, fractalAdd, release, reopen } from "./fractal_write.ts";
import { hook } from "./hook.ts";
import { importChains } from "./import.ts";
import { init } from "./init.ts";
import { list } from "./list.ts";
import { mcp } from "./mcp.ts";
import { newChain } from "./new.ts";
import { recallCommand } from "./recall.ts";
import { redact } from "./redact.ts";
import { resume } from "./resume.ts";
import { retract } from "./retract.ts";
import { rm } from "./rm.ts";
import { search } from "./search.ts";
import { setup } from "./setup.ts";
import { show } from "./show.ts";
import { use } from "./use.ts";

// Declared here because it is made from the table that it is in.
const completions: Command = defineCommand({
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
  run: ({ shell }): string => completionScript(shell, COMMANDS),
});

export const GROUPS: Record<string, Command[]> = {
  Sequential: [newChain, add, retract, show, resume],
  Fractal: [breakdown, fractalAdd, done, reopen, release, next, tree, summarize, analyze],
  Records: [list, use, recallCommand, search, exportChain, importChains, redact, rm],
  Integration: [setup, init, doctor, hook, mcp, completions],
};

export const COMMANDS: readonly Command[] = Object.values(GROUPS).flat();
