/** Each remedy as a shell user reads it. */
import { type Address, RECAP_CONTENTS, type Rest, type Wording } from "../base/remedy.ts";
import { oneLine } from "../base/text/safe.ts";
import { plural, quote, shellWord } from "../base/text/wording.ts";

function command(words: string, address: Address | undefined): string {
  if (!address) return `\`think ${words}\``;
  const flag = "chain" in address
    ? `--chain ${address.chain}`
    : `--file ${oneLine(shellWord(address.file || "PATH"))}`;
  return `\`think ${words} ${flag}\``;
}

function readRest({ address, isAllSmall, hasGoal, steps, plan }: Rest): string {
  if (hasGoal && isAllSmall) return `${command("show", address)} prints them.`;
  const whole = [
    ...typeof steps === "object" ? [command(`show ${steps.ranges}`, address)] : [],
    ...plan === "small" ? [command("fractal tree", address)] : [],
  ];
  return [
    ...whole.length > 0
      ? [`${whole.join(" and ")} ${whole.length > 1 ? "print" : "prints"} them.`]
      : [],
    ...steps === "many"
      ? [`\`think recall QUESTION\` finds a step, and ${command("show N", address)} prints it.`]
      : [],
    ...plan === "large" ? [`${command("fractal next", address)} prints the next part.`] : [],
  ].join(" ");
}

export const SHELL_WORDING: Wording = {
  listSteps: () => "`think show` lists the steps",
  listBranches: () => "`think show` lists every step with its branch",
  listThoughts: () => "`think fractal tree` lists the ids",
  listChains: () => "`think list --all` shows the ids",
  askAgain: () => "`think recall QUESTION` prints the references that can be opened",
  reopenChain: () => "`think add` would reopen it",
  retractOriginal: ({ chain, step }) => `\`think retract ${step} --chain ${chain}\` retracts both`,
  listRules: () => "`think rules` lists the standing ones",
  listSessions: () => "`think sessions` lists them",
  takeUpSession: () => "`think resume --session ID` takes one up",
  changeRules: () => "`think rules --help` says how to change them",
  listStepsOf: ({ chain }) => `\`think show --chain ${chain}\` lists its steps`,
  listUnshown: ({ count }) => `${plural(count, "more open chain")} not shown: \`think list\``,
  findText: () => "`think search WORDS` finds where a text is",
  selectSteps: () => "write `think show 2 7-8`; `think show --chain ID` shows another chain",
  giveText: () =>
    "give it as one argument in single quotes, as in `think add 'TEXT'`, or pipe it in",
  citeInstead: () => "record what it shows with `think add`, and point at the file with --evidence",
  nameParts: () => "name each part with `--into TEXT`",
  startChain: () => "`think new GOAL` starts one; `think list --all` shows other projects' chains",
  startAnother: () => "`think new GOAL` starts another chain",
  startOrContinue: ({ latest }) =>
    latest
      ? `\`think use ${latest.chain}\` continues the project's latest, ${
        quote(latest.goal, 60)
      }; \`think new GOAL\` starts one`
      : "`think new GOAL` starts one; `think use ID` continues one from `think list`",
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
  startRecording: () =>
    "No reasoning is recorded for this session: `think new 'GOAL'` starts a record, and `think add 'TEXT'` keeps a finding or a dead end.",
  rejoinChain: ({ chain }) =>
    `\`think add\` fails until \`think use ${chain}\` continues the record`,
  switchChain: () => "`think use ID` switches",
  resumeChain: ({ chain }) => `\`think use ${chain}\` resumes it`,
  readRest,
  carryOn: ({ address, isConcluded }) =>
    `${command("add", address)} ${isConcluded ? "reopens" : "continues"} the record.`,
  chooseChain: () =>
    "`think use ID` continues one and prints its brief; `think new GOAL` starts one",
  openBranch: () => "`--branch-from N` opens it; without `--branch-id` a step is on the main line",
  continueBranch: ({ name }) =>
    `\`--branch-id ${shellWord(name)}\` alone continues it; a new fork needs a new name`,
  confirmOrRevise: () => "keep `--confirms` if it holds, `--revises` if it does not",
  amendOrRevise: () => "keep `--amends` if it still stands, `--revises` if it does not",
  overturn: ({ ruling, claim }) =>
    `if it was right after all, \`think add --refutes ${ruling}\` says why, and \`--revises ${claim}\` states it again`,
  recap: ({ range }) =>
    `The brief is nearly full. Run \`think add --recaps ${range} TEXT\` to sum up those steps ${RECAP_CONTENTS}.`,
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
  useOrdinaryPath: () => "work in an ordinary local folder, and let XDG_STATE_HOME name one",
  citeNewPlace: ({ step, citation }) =>
    `give the new place: \`think add TEXT --confirms ${step} --evidence ${shellWord(citation)}\``,
  mergeOrForce: ({ path }) =>
    `\`think import --merge ${shellWord(path)}\` takes them in first; \`--force\` drops them`,
  nameChainOrStart: ({ chain }) =>
    `if this is that task, add \`--chain ${chain}\`; if not, \`think new GOAL\` starts a chain here`,
  resumeOrStart: ({ chain }) =>
    `if this is that task, run \`think resume\` first, or add \`--chain ${chain}\`; if not, \`think new GOAL\` starts a chain`,
  forceClaim: () =>
    "`think fractal next --claim` gives you a free part; `--force` takes this one over",
  raiseBudget: ({ budget }) => `\`think resume --budget ${budget}\` prints them.`,
  openReference: () => "`think show REF` opens one.",
  checkPath: () => "check the path and its permissions; `think doctor` checks the store",
  reportBug: () => "`think doctor` checks the store; if it finds nothing, this is a bug in think",
  readStored: () => "the command itself ran; `think show` prints what is stored",
};

export const TRANSCRIPTS_OFF =
  "past sessions are not read; `think setup --transcript` turns that on";

export const ONLY_THIS_PROJECT =
  "an agent is calling, so --all leaves out other projects' sessions";
