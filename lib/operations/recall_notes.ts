/** Ranking what the project's chains hold against a question. */
import { nameOf, toJson } from "../base/text/safe.ts";
import { dayOf } from "../base/text/wording.ts";
import { fateLabels, spell, TEXT_SPELLING } from "../chain/labels.ts";
import { followRevisions } from "../chain/links.ts";
import { addressOfLink, outwardOf } from "../chain/outward.ts";
import { quotedBy } from "../chain/quoted.ts";
import { stateOf, type Status, type StepState, stepStatus } from "../chain/status.ts";
import { type ChainView, hasChangedEvidence } from "../chain/view.ts";
import { isImported } from "../log/authors.ts";
import type { Step } from "../log/event.ts";
import { addressOf, type ChainNote, type IndexedChain } from "../recall/chain_index.ts";
import { excerptOf } from "../recall/excerpt.ts";
import { kindKey, type NoteKind } from "../recall/notes.ts";
import type { Question } from "../recall/question.ts";
import { interleaved, Search } from "../recall/search.ts";
import { PassageIndex } from "../recall/segment.ts";
import type { Progress } from "../recall/session_index.ts";
import { isOfForgotten } from "../store/forgotten.ts";
import type { Workspace } from "../store/workspace.ts";
import { viewOf } from "./read_chain.ts";

export const LEARNED = "learned";
const USUAL_HITS = 5;
/** With no question, the notes are a list. */
const USUAL_LISTED = 20;
const BYTES = { excerpt: 420, claim: 140 };
/** So many more are read, in case one holds the question word for word. */
const READ_BEYOND = 5;

export interface RecallRequest extends Question {
  kinds?: readonly string[];
  limit?: number;
  all?: boolean;
  progress?: Progress;
  /** The line of the file at `path` that is asked about. */
  line?: number;
}

type Found = ChainNote & { weights: ReadonlyMap<string, number> };

export interface Recalled {
  chain: string;
  step?: number;
  thought?: string;
  kind?: NoteKind;
  state: StepState;
  status: Status;
  at: string;
  text: string;
  revisedBy?: number;
  /** What later steps did to it, and what it ruled out. */
  notes?: string[];
  /** Whether the lines that it cites have changed. */
  changed?: boolean;
  imported?: true;
}

/** The note's chain with only this step's evidence checked, since a chain may cite many files. */
export function viewOfNote(workspace: Workspace, { opened, step }: ChainNote): ChainView {
  return viewOf(workspace, opened.log, {
    standing: opened.standing,
    onlyEvidenceOf: step?.step ?? 0,
  });
}

/** What other steps did to this one, and what it did to those of other chains. */
function factsOn(view: ChainView, step: Step): string[] {
  const facts = fateLabels(view, step).map((label) => spell(label, TEXT_SPELLING));
  if (step.saidAt) facts.push(LEARNED);
  if (view.standing.open.has(step.step)) facts.push("open");
  if (step.copyOf) facts.push(`from ${nameOf(step.copyOf)}`);
  const links = outwardOf(step).filter(({ verb }) => verb !== "because");
  const cited = quotedBy(step);
  const [premise] = cited.filter(({ verb }) => verb === "because").slice(-1);
  const quoted = cited.filter((link) => link.verb !== "because" || link === premise).map((
    { verb, reference },
  ) => `${verb} ${reference}`);
  return facts.concat(links.map((link) => `${link.verb} ${addressOfLink(link)}`), quoted);
}

function recalled(
  view: ChainView,
  note: Found,
): Recalled {
  const { step, thought, kind, at, respondsTo, weights } = note;
  const number = step?.step ?? 0;
  const facts = step ? factsOn(view, step) : [];
  if (respondsTo) facts.push(`rules out ${toJson(excerptOf(respondsTo, weights, BYTES.claim))}`);
  return {
    chain: view.chain.header.chain,
    step: step?.step,
    thought: thought?.id,
    kind,
    state: stateOf(view, number),
    status: stepStatus(view, number).status,
    at,
    text: excerptOf(note.text, weights, BYTES.excerpt),
    revisedBy: view.standing.revisedBy.get(number),
    notes: facts.length > 0 ? facts : undefined,
    changed: view.evidence.has(number) ? hasChangedEvidence(view, number) : undefined,
    imported: (step && isImported(step)) || undefined,
  };
}

/** What stands in the place of a step that was revised or ruled out. */
function replacementOf({ opened, step, role, weights }: Found): Found[] {
  if (!step || role !== "superseded") return [];
  const { standing, notes } = opened;
  const number = standing.abandoned.get(step.step) ??
    followRevisions(standing, step, () => false).last.step;
  return notes.filter((note) => note.step?.step === number).map((note) => ({
    ...note,
    opened,
    weights,
  }));
}

/** A step that corrects another chain is kept in both. */
function isSameNote(one: ChainNote, other: ChainNote): boolean {
  const isCopy = (one.step?.copyOf ?? other.step?.copyOf) !== undefined;
  return isCopy && one.step?.uid === other.step?.uid || addressOf(one) === addressOf(other);
}

/** The best notes for one wording of the question, each with what its terms are worth. */
async function bestNotes(
  index: PassageIndex<IndexedChain>,
  request: RecallRequest,
  most: number,
): Promise<Found[]> {
  const { question, kinds = [] } = request;
  const search = new Search<ChainNote, IndexedChain>(index, request);
  const { ranking, weights } = search;
  const ofKind = kinds.length > 0 ? index.matches(kinds.map(kindKey)) : undefined;
  // A chain's goal matching is no reason to list all its steps.
  const hasOwnMatch = (note: number): boolean =>
    question === "" || ranking.isEnough(ranking.matches[note] ?? 0);
  const found = await search.best(most, (note) => hasOwnMatch(note) && ofKind?.[note] !== 0);
  return found.map(({ passage }) => ({ ...passage, weights }));
}

export async function recallNotes(
  workspace: Workspace,
  chains: readonly IndexedChain[],
  request: RecallRequest,
): Promise<Recalled[]> {
  const { question, wordings = [], limit = question === "" ? USUAL_LISTED : USUAL_HITS } = request;
  const index = new PassageIndex(chains);
  const found = await Promise.all(
    [question, ...wordings].map((wording) =>
      bestNotes(index, { ...request, question: wording }, limit + READ_BEYOND)
    ),
  );
  const isHidden = isOfForgotten(workspace.places);
  // The replacement goes first, so that no limit can leave the old step standing alone.
  const notes = interleaved(found).filter(({ step }) => !isHidden(step)).flatMap((
    note,
  ) => [...replacementOf(note), note]);
  return notes.filter((note, place) =>
    !notes.slice(0, place).some((other) => isSameNote(note, other))
  )
    .slice(0, limit)
    .map((note) => recalled(viewOfNote(workspace, note), note));
}

export function recalledLine(note: Recalled): string {
  const { chain, step, thought, kind, status, at, text, notes = [] } = note;
  const isLive = status === "live" || status === "dead end";
  const facts = [kind ?? "step", ...isLive ? ["live"] : [], ...notes, dayOf(at)];
  if (note.changed) facts.push("evidence changed");
  if (note.imported) facts.push("imported");
  return `${chain}:${step ?? nameOf(thought ?? "goal")} [${facts.join("; ")}] ${text}`;
}
