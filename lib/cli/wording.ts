/** Each remedy as a shell user reads it. */
import type { Wording } from "../base/remedy.ts";
import { shellWord } from "../base/text/wording.ts";

export const SHELL_WORDING: Wording = {
  listSteps: () => "`think show` lists the steps",
  listBranches: () => "`think show` lists every step with its branch",
  listThoughts: () => "`think fractal tree` lists the ids",
  listChains: () => "`think list --all` shows the ids",
  findText: () => "`think search WORDS` finds where a text is",
  selectSteps: () => "write `think show 2 7-8`; `think show --chain ID` shows another chain",
  giveText: () =>
    "give it as one argument, or on stdin: `think add <<'EOF'`, the text, then a line `EOF`",
  citeInstead: () => "record what it shows with `think add`, and point at the file with --evidence",
  nameParts: () => "name each part with `--into TEXT`",
  startChain: () => "`think new GOAL` starts one; `think list --all` shows other projects' chains",
  startAnother: () => "`think new GOAL` starts another chain",
  startOrContinue: () =>
    "`think new GOAL` starts one; `think use ID` continues one from `think list`",
  startInStore: () => "`think new GOAL` with no file starts a chain there",
  startInFile: ({ path }) =>
    `\`think new GOAL --file ${shellWord(path)}\` starts one there; \`think list\` shows others`,
  nameLogFile: () => "name a file that ends in .jsonl, as in `think new GOAL --file notes.jsonl`",
  nameOneChain: () => "give either --chain or --file",
  keepNamingFile: () => "keep passing --file",
  readFile: ({ path }) => `\`think show --file ${shellWord(path)}\` reads it`,
  importFile: ({ path }) =>
    `name another file; \`think import ${shellWord(path)}\` reads exports, other tools' files ` +
    "and logs that were reformatted or saved as UTF-16",
  useChain: ({ chain }) => `\`think use ${chain}\` goes back to it`,
  chooseChain: () =>
    "`think use ID` continues one and prints its brief; `think new GOAL` starts one",
  openBranch: () => "`--branch-from N` opens it; without `--branch-id` a step is on the main line",
  continueBranch: ({ name }) =>
    `\`--branch-id ${shellWord(name)}\` alone continues it; a new fork needs a new name`,
  confirmOrRevise: () => "keep `--confirms` if it holds, `--revises` if it does not",
  restate: ({ revision }) =>
    `if it was right after all, state it again with \`think add --revises ${revision}\``,
  completeThought: ({ id }) => `\`think fractal done ${shellWord(id)}\` completes it`,
  redactEach: () => "`think redact` each to erase it",
  enterProject: () =>
    "`cd` to the project and run the command again, or name the chain with `--chain ID`",
  adoptLocalStore: () => "`think init` adopts it",
  setStateFolder: () =>
    "set one of them (and run `think setup` for a sandbox), or `think init` keeps chains in the project",
  allowStore: () =>
    "`think setup` lets an agent's sandbox write there; `think init` keeps chains in the project",
  freeSpace: () =>
    "free some space and run the command again; `think init` keeps chains in the project",
  checkPath: () => "check the path and its permissions; `think doctor` checks the store",
  reportBug: () => "`think doctor` checks the store; if it finds nothing, this is a bug in think",
  readStored: () => "the command itself ran; `think show` prints what is stored",
};
