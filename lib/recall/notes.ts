/** What can be recalled from a chain: its goal, its steps, and its thoughts with their outcomes. */
import { REDACTED } from "../base/text/wording.ts";
import { termsOf } from "../base/text/terms.ts";
import { isoTime } from "../base/time.ts";
import { allSteps } from "../chain/chain.ts";
import { outcomesOf, withOutcomes } from "../chain/labels.ts";
import { shownKind } from "../chain/shown_kind.ts";
import type { Standing } from "../chain/standing.ts";
import { needsSecondLook, stepStatus } from "../chain/status.ts";
import { type ChainView, chainView } from "../chain/view.ts";
import type { Step } from "../log/event.ts";
import { KINDS, withoutLabel } from "../log/kinds.ts";
import type { Thought } from "../tree/tree.ts";
import type { Passage, Role } from "./passage.ts";

/** The skill asks a step to open with what it is about. */
const OPENING = { terms: 5, characters: 120 };

export const NOTE_KINDS = [...KINDS, "recap", "conclusion", "outcome", "thought", "goal"] as const;

export type NoteKind = typeof NOTE_KINDS[number];

export interface Note extends Passage {
  step?: Step;
  thought?: Thought;
  kind?: NoteKind;
  at: string;
}

export function kindOfStep(step: Partial<Step>): NoteKind | undefined {
  return step.recaps ? "recap" : shownKind(step) ?? (step.done && "conclusion");
}

function roleOf(view: ChainView, step: Step): Role {
  const { step: number, kind } = step;
  const { status, by } = stepStatus(view, number);
  if (by) return "superseded";
  if (needsSecondLook(status) || status === "open" || kind === "next" || kind === "question") {
    return "unsettled";
  }
  if (kind === "dead-end" || view.standing.claims.has(number)) return "dead end";
  if (step.done) return "conclusion";
  if (step.recaps) return "recap";
  if (kind === "hypothesis") return "finding";
  return kind === undefined || kind === "action" ? "note" : kind;
}

type BareNote = Omit<Note, "piece" | "time">;

export function kindKey(kind: string): string {
  return `kind ${kind}`;
}

export function openingKey(term: string): string {
  return `opening ${term}`;
}

/** The key of a step that names a quotation from a past session. */
export const QUOTING_KEY = "quotes a session";

function keysOf({ kind, role, text, respondsTo, step }: BareNote): string[] {
  // A conclusion may have a kind of its own too.
  const kinds = [kind ?? [], role === "conclusion" ? role : []].flat();
  // What a step rules out is its subject, whatever words it opens with.
  const opening = withoutLabel(respondsTo ?? text).slice(0, OPENING.characters);
  const quoting = step?.quoted ? [QUOTING_KEY] : [];
  return [
    ...kinds.map(kindKey),
    ...termsOf(opening).slice(0, OPENING.terms).map(openingKey),
    ...quoting,
  ];
}

function stepNotes(standing: Standing): BareNote[] {
  const { chain } = standing;
  const view = chainView(standing);
  // What a branch set out to try is what the dead end that closed it rules out.
  const theories = new Map(
    [...standing.abandoned].map(([step, closer]) => [closer, chain.steps[step]]),
  );
  return allSteps(chain).filter(({ step }) => !chain.retracted.has(step)).map((step) => ({
    step,
    kind: kindOfStep(step),
    role: roleOf(view, step),
    at: step.saidAt ?? step.at,
    text: step.text,
    respondsTo: (standing.claims.get(step.step) ?? theories.get(step.step))?.text,
    paths: step.evidence?.map(({ path }) => path),
  }));
}

function thoughtNote(thought: Thought, chainStart: string): BareNote {
  return {
    thought,
    kind: outcomesOf(thought).length > 0 ? "outcome" : "thought",
    role: thought.outcome === undefined ? "unsettled" : "outcome",
    at: isoTime(thought.createdAt) ?? chainStart,
    text: withOutcomes(thought),
  };
}

/** In an order that depends on the log alone, since an index knows a note by its place here. */
export function notesOf(standing: Standing): Note[] {
  const { header: { at, goal }, tree } = standing.chain;
  const notes: BareNote[] = [
    { kind: "goal", role: "goal", at, text: goal, opensTask: true },
    ...stepNotes(standing),
    ...[...tree.byId.values()].map((thought) => thoughtNote(thought, at)),
  ];
  return notes.filter(({ text }) => text !== REDACTED)
    .map((note, piece) => ({ ...note, piece, time: Date.parse(note.at), keys: keysOf(note) }));
}
