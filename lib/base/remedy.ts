/** What a caller can do next. The core says which remedy applies; each front end words it. */

type NoFacts = Record<never, never>;

/** Each remedy, with the facts that its wording needs. */
interface Remedies {
  listSteps: NoFacts;
  listBranches: NoFacts;
  listThoughts: NoFacts;
  listChains: NoFacts;
  findText: NoFacts;
  selectSteps: NoFacts;
  giveText: NoFacts;
  citeInstead: NoFacts;
  nameParts: NoFacts;
  startChain: NoFacts;
  startAnother: NoFacts;
  startOrContinue: NoFacts;
  startInStore: NoFacts;
  startInFile: { path: string };
  nameLogFile: NoFacts;
  nameOneChain: NoFacts;
  keepNamingFile: NoFacts;
  readFile: { path: string };
  importFile: { path: string };
  useChain: { chain: string };
  chooseChain: NoFacts;
  openBranch: NoFacts;
  continueBranch: { name: string };
  confirmOrRevise: NoFacts;
  restate: { revision: number };
  completeThought: { id: string };
  redactEach: NoFacts;
  enterProject: NoFacts;
  adoptLocalStore: NoFacts;
  setStateFolder: NoFacts;
  allowStore: NoFacts;
  freeSpace: NoFacts;
  checkPath: NoFacts;
  reportBug: NoFacts;
  readStored: NoFacts;
}

export type Remedy = { [Name in keyof Remedies]: { do: Name } & Remedies[Name] }[keyof Remedies];

/** A remedy, or words that hold for every caller. */
export type Hint = Remedy | string;

export type Wording = { [Name in keyof Remedies]: (facts: Remedies[Name]) => string };

export function worded(hint: Hint, wording: Wording): string {
  return typeof hint === "string" ? hint : (wording[hint.do] as (facts: Remedy) => string)(hint);
}

export type Warning = string | { text: string; remedy: Remedy };

/** The one `warning` string of an acknowledgement, if there is anything to say. */
export function joinWarnings(warnings: readonly Warning[], wording: Wording): string | undefined {
  const texts = warnings.map((warning) =>
    typeof warning === "string" ? warning : `${warning.text}; ${worded(warning.remedy, wording)}`
  );
  return texts.length > 0 ? [...new Set(texts)].join("; ") : undefined;
}
