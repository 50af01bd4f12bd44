/** What a caller can do next. The core says which remedy applies; each front end words it. */

type NoFacts = Record<never, never>;

/** How a request names a chain that is not the current one. A path that is too long to print is "". */
export type Address = { chain: string } | { file: string };

/** What a brief left out, and how much reading it would be. */
export interface Rest {
  address?: Address;
  isAllSmall: boolean;
  hasGoal: boolean;
  steps?: { ranges: string } | "many";
  plan?: "small" | "large";
}

/** Each remedy, with the facts that its wording needs. */
interface Remedies {
  listSteps: NoFacts;
  listBranches: NoFacts;
  listThoughts: NoFacts;
  listChains: NoFacts;
  listRules: NoFacts;
  listSessions: NoFacts;
  takeUpSession: NoFacts;
  askAgain: NoFacts;
  reopenChain: NoFacts;
  retractOriginal: { chain: string; step: string };
  changeRules: NoFacts;
  listStepsOf: { chain: string };
  listUnshown: { count: number };
  findText: NoFacts;
  selectSteps: NoFacts;
  giveText: NoFacts;
  citeInstead: NoFacts;
  nameParts: NoFacts;
  startChain: NoFacts;
  startAnother: NoFacts;
  startOrContinue: { latest?: { chain: string; goal: string } };
  startInStore: NoFacts;
  startInFile: { path: string };
  nameLogFile: NoFacts;
  nameOneChain: NoFacts;
  keepNamingFile: NoFacts;
  readFile: { path: string };
  importFile: { path: string };
  useChain: { chain: string };
  startRecording: NoFacts;
  rejoinChain: { chain: string };
  switchChain: NoFacts;
  resumeChain: { chain: string };
  readRest: Rest;
  carryOn: { address?: Address; isConcluded: boolean; nextStep: number };
  chooseChain: NoFacts;
  openBranch: NoFacts;
  continueBranch: { name: string };
  confirmOrRevise: NoFacts;
  amendOrRevise: NoFacts;
  restate: { revision: number };
  overturn: { ruling: number; claim: number };
  recap: { range: string };
  completeThought: { id: string };
  redactEach: NoFacts;
  enterProject: NoFacts;
  adoptLocalStore: NoFacts;
  setStateFolder: NoFacts;
  allowStore: NoFacts;
  freeSpace: NoFacts;
  useOrdinaryPath: NoFacts;
  citeNewPlace: { step: number; citation: string };
  checkPath: NoFacts;
  reportBug: NoFacts;
  readStored: NoFacts;
  openReference: NoFacts;
  raiseBudget: { budget: number };
  forceClaim: NoFacts;
  resumeOrStart: { chain: string };
  nameChainOrStart: { chain: string };
  mergeOrForce: { path: string };
}

export type Remedy = { [Name in keyof Remedies]: { do: Name } & Remedies[Name] }[keyof Remedies];

/** A remedy, or words that hold for every caller. */
export type Hint = Remedy | string;

export type Wording = { [Name in keyof Remedies]: (facts: Remedies[Name]) => string };

export function worded(hint: Hint, wording: Wording): string {
  return typeof hint === "string" ? hint : (wording[hint.do] as (facts: Remedy) => string)(hint);
}

/** What a recap should hold, for an agent that has never read the skill. */
export const RECAP_CONTENTS =
  "in about 800 bytes: what the user asked, what was found (with names and numbers), " +
  "decided and ruled out, and what is left";

export type Warning = string | { text: string; remedy: Remedy };

/** The one `warning` string of an acknowledgement, if there is anything to say. */
export function joinWarnings(warnings: readonly Warning[], wording: Wording): string | undefined {
  const texts = warnings.map((warning) =>
    typeof warning === "string" ? warning : `${warning.text}; ${worded(warning.remedy, wording)}`
  );
  return texts.length > 0 ? [...new Set(texts)].join("; ") : undefined;
}
