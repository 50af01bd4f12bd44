/** Ranking what the project's chains hold against a question. */
import { nameOf, toJson } from "../base/text/safe.ts";
import { termsOf } from "../base/text/terms.ts";
import { fateLabels, spell, TEXT_SPELLING } from "../chain/labels.ts";
import { followRevisions } from "../chain/links.ts";
import { addressOfLink, outwardOf } from "../chain/outward.ts";
import { stateOf, type Status, type StepState, stepStatus } from "../chain/status.ts";
import { type ChainView, hasChangedEvidence } from "../chain/view.ts";
import { isImported } from "../log/authors.ts";
import { rarity, Scan } from "../recall/index.ts";
import type { Note, NoteKind, Role } from "../recall/notes.ts";
import { passageOf } from "../recall/passage.ts";
import { rankNotes } from "../recall/rank.ts";
import { exactMatcher, namesFile } from "../recall/rank_talk.ts";
import type { Workspace } from "../store/workspace.ts";
import { type OpenedChain, ProjectIndex } from "./project_index.ts";
import type { TalkRequest } from "./talk_search.ts";

export const USUAL_HITS = 5;
const PASSAGE_BYTES = 420;
/** So many more are read, in case one holds the question word for word. */
const LOOKED_AT_BEYOND = 5;

export interface RecallRequest
  extends Pick<TalkRequest, "question" | "path" | "since" | "until" | "progress"> {
  kinds?: readonly string[];
  limit?: number;
  all?: boolean;
}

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

function recalled(view: ChainView, note: Note, weights: ReadonlyMap<string, number>): Recalled {
  const { step, thought, kind, at, claim } = note;
  const number = step?.step ?? 0;
  const notes = [
    ...step ? fateLabels(view, step).map((label) => spell(label, TEXT_SPELLING)) : [],
    ...view.standing.open.has(number) ? ["open"] : [],
    ...step?.copyOf ? [`from ${nameOf(step.copyOf)}`] : [],
    ...outwardOf(step ?? {}).filter(({ verb }) => verb !== "because").map((link) =>
      `${link.verb} ${addressOfLink(link)}`
    ),
    ...claim === undefined
      ? []
      : [`rules out ${toJson(passageOf(claim, weights, PASSAGE_BYTES / 3))}`],
  ];
  return {
    chain: view.chain.header.chain,
    step: step?.step,
    thought: thought?.id,
    kind,
    state: stateOf(view, number),
    status: stepStatus(view, number).status,
    at,
    text: passageOf(note.text, weights, PASSAGE_BYTES),
    revisedBy: view.standing.revisedBy.get(number),
    notes: notes.length > 0 ? notes : undefined,
    changed: view.evidence.has(number) ? hasChangedEvidence(view, number) : undefined,
    imported: (step && isImported(step)) || undefined,
  };
}

/** What stands in the place of a step that was revised or ruled out. */
function replacementOf({ standing, notes }: OpenedChain, { step, role }: Note): Note | undefined {
  if (!step || role !== "superseded") return undefined;
  const number = standing.abandoned.get(step.step) ??
    followRevisions(standing, step, () => false).last.step;
  return notes.find((note) => note.step?.step === number);
}

export async function recallNotes(
  workspace: Workspace,
  request: RecallRequest,
): Promise<Recalled[]> {
  const { kinds = [], limit = USUAL_HITS, all = false, path, since = 0, until = Infinity } =
    request;
  const terms = [...new Set(termsOf(request.question, true))];
  const projectIndex = await ProjectIndex.open(workspace, all);
  const scanned = new Scan(projectIndex.segments, terms);
  const isWanted = (role: Role, kind: NoteKind | undefined): boolean =>
    kinds.length === 0 || kinds.includes(kind ?? "") ||
    (role === "conclusion" && kinds.includes(role));
  const weights = new Map(
    terms.map((term, place) => [term, rarity(scanned.frequencies[place] ?? 0, scanned.notes)]),
  );
  const hits = new Map<Note, Recalled>();
  const isNarrowed = path !== undefined || since > 0 || until < Infinity;
  const isInScope = ({ step, text, at }: Note): boolean =>
    Date.parse(at) >= since && Date.parse(at) <= until &&
    (path === undefined || namesFile(text, path) ||
      step?.evidence?.some((cited) => cited.path === path) === true);
  const found: { opened: OpenedChain; note: Note }[] = [];
  const candidates = request.question === ""
    ? await projectIndex.everyNote()
    : rankNotes(scanned, isNarrowed ? Infinity : limit, isWanted);
  for (const candidate of candidates) {
    const each = found.length < limit + LOOKED_AT_BEYOND
      ? await projectIndex.noteAt(candidate)
      : undefined;
    if (each && isWanted(each.note.role, each.note.kind) && isInScope(each.note)) found.push(each);
  }
  const isExact = exactMatcher(request.question);
  for (
    const { opened, note: hit } of found.sort((a, b) =>
      Number(isExact(b.note.text)) - Number(isExact(a.note.text))
    )
  ) {
    // The replacement goes first, so that no limit can leave the old step standing alone.
    for (const note of hits.size < limit ? [replacementOf(opened, hit), hit] : []) {
      const isCopied = [...hits.keys()].some(({ step }) =>
        step?.uid !== undefined && step.uid === note?.step?.uid &&
        (step.copyOf ?? note.step.copyOf) !== undefined
      );
      if (note && !hits.has(note) && !isCopied) {
        hits.set(note, recalled(projectIndex.viewFor(opened, note), note, weights));
      }
    }
  }
  return [...hits.values()].slice(0, limit);
}

export function recalledLine(
  { chain, step, thought, kind, status, at, text, notes = [], changed, imported }: Recalled,
): string {
  const said = [
    kind ?? "step",
    ...status === "live" || status === "dead end" ? ["live"] : [],
    ...notes,
    at.slice(0, 10),
    ...changed ? ["evidence changed"] : [],
    ...imported ? ["imported"] : [],
  ];
  return `${chain}:${step ?? (thought === undefined ? "goal" : nameOf(thought))} [${
    said.join("; ")
  }] ${text}`;
}
