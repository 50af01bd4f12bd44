/** Each remedy as a client with no shell reads it: in tools, fields and resources. */
import { RECAP_CONTENTS, type Wording } from "../base/remedy.ts";
import { plural } from "../base/text/wording.ts";

const readChain = (): string => "the resource thoughts://chain lists the steps";
const startOne = (): string => "thought 1 starts a chain";
const askUser = (): string =>
  "tell the user: the server's configuration or its folder needs a change";

export const MCP_WORDING: Wording = {
  listSteps: readChain,
  listBranches: readChain,
  listThoughts: () => "the resource thoughts://tree lists the ids",
  listChains: () => "resumeThinking with no chain finds yours",
  askAgain: () => "ask a question, for references that can be opened",
  reopenChain: () => "a new thought would reopen it",
  retractOriginal: ({ chain, step }) => `retract step ${step} of chain ${chain}`,
  listRules: () => "the user can list the rules",
  listSessions: () => "recallThinking with `since` lists what was asked",
  takeUpSession: () => "recallThinking searches them",
  changeRules: () => "only the user can change them",
  listStepsOf: readChain,
  listUnshown: ({ count }) => `${plural(count, "more open chain")} not shown`,
  findText: readChain,
  selectSteps: () => "write numbers or ranges, such as 7-8",
  giveText: () => "send the call again with its text",
  citeInstead: () => "record what it shows, and name the file",
  nameParts: () => "list them in customPattern.branchTypes",
  startChain: startOne,
  startAnother: () => "thought 1 starts another chain",
  startOrContinue: () => "thought 1 starts one; resumeThinking continues one",
  startInStore: startOne,
  startInFile: startOne,
  nameLogFile: askUser,
  nameOneChain: askUser,
  keepNamingFile: askUser,
  readFile: ({ path }) => `it is in ${path}`,
  importFile: askUser,
  useChain: ({ chain }) => `resumeThinking with chain "${chain}" goes back to it`,
  startRecording: () => "Thought 1 starts a record.",
  rejoinChain: ({ chain }) => `resumeThinking with chain "${chain}" continues the record`,
  switchChain: () => "resumeThinking with `chain` switches",
  resumeChain: ({ chain }) => `resumeThinking with chain "${chain}" resumes it`,
  readRest: ({ isAllSmall }) =>
    isAllSmall ? "The resource thoughts://chain has everything." : "A larger budget shows more.",
  carryOn: ({ nextStep }) => `The next thoughtNumber is ${nextStep}.`,
  chooseChain: () => "resumeThinking with `chain` continues one",
  openBranch: () => "branchFromThought opens it",
  continueBranch: () => "branchId alone continues it; a new fork needs a new name",
  confirmOrRevise: () => "do one of them",
  amendOrRevise: () => "do one of them",
  overturn: ({ ruling }) => `if it was right after all, say why with revisesThought ${ruling}`,
  recap: ({ range }) =>
    `The brief is nearly full. Send a thought with recaps "${range}" that sums up those thoughts ${RECAP_CONTENTS}.`,
  restate: ({ revision }) =>
    `if it was right after all, state it again with revisesThought ${revision}`,
  completeThought: () => "completeFractalThought completes it",
  redactEach: askUser,
  enterProject: askUser,
  adoptLocalStore: () => "the user can adopt it",
  setStateFolder: askUser,
  allowStore: () =>
    "tell the user, who can allow it with think setup, or move the store with think init",
  freeSpace: () => "tell the user to free some space, then send the call again",
  useOrdinaryPath: () => "tell the user to set XDG_STATE_HOME to an ordinary local folder",
  citeNewPlace: askUser,
  mergeOrForce: askUser,
  nameChainOrStart: startOne,
  resumeOrStart: startOne,
  forceClaim: () => "work on another thought, or send force: true",
  raiseBudget: ({ budget }) => `A budget of ${budget} shows them.`,
  openReference: () => "A reference as the question opens one.",
  checkPath: askUser,
  reportBug: () => "tell the user: this may be a bug in think",
  readStored: readChain,
};
