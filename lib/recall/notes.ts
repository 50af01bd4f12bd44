/** What can be recalled from a chain: its goal, its steps, and its thoughts with their outcomes. */
import { isoTime } from "../base/time.ts";
import { allSteps } from "../chain/chain.ts";
import { outcomesOf, withOutcomes } from "../chain/labels.ts";
import { REDACTED } from "../chain/redaction.ts";
import type { Standing } from "../chain/standing.ts";
import { needsSecondLook, stepStatus } from "../chain/status.ts";
import { type ChainView, chainView } from "../chain/view.ts";
import type { Step } from "../log/event.ts";
import { KINDS } from "../log/kinds.ts";
import type { Thought } from "../tree/tree.ts";

/** What a note is, and how much that counts for. An index stores the place in this list. */
export const ROLES = [
  ["dead end", 1.4],
  ["conclusion", 1.4],
  ["decision", 1.3],
  ["constraint", 1.3],
  ["recap", 1.15],
  ["finding", 1.15],
  ["outcome", 1.15],
  ["note", 1],
  ["goal", 0.9],
  ["unsettled", 0.9],
  ["superseded", 0.8],
] as const;

export type Role = typeof ROLES[number][0];

export const NOTE_KINDS = [...KINDS, "recap", "conclusion", "outcome", "thought", "goal"] as const;

export type NoteKind = typeof NOTE_KINDS[number];

export interface Note {
  step?: Step;
  thought?: Thought;
  kind?: NoteKind;
  role: Role;
  at: string;
  text: string;
  /** What it ruled out, which is what a later reader will think of first. */
  claim?: string;
}

export function kindOfStep({ kind, recaps, done }: Partial<Step>): NoteKind | undefined {
  return recaps ? "recap" : kind ?? (done && "conclusion");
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

/** In an order that depends on the log alone: an index knows a note by its place here. */
export function notesOf(standing: Standing): Note[] {
  const { chain } = standing;
  const view = chainView(standing);
  const theories = new Map<number, Step | undefined>();
  for (const [step, closer] of standing.abandoned) theories.set(closer, chain.steps[step]);
  const notes: Note[] = [{
    kind: "goal",
    role: "goal",
    at: chain.header.at,
    text: chain.header.goal,
  }];
  for (const step of allSteps(chain)) {
    if (chain.retracted.has(step.step)) continue;
    const claim = (standing.claims.get(step.step) ?? theories.get(step.step))?.text;
    notes.push({
      step,
      kind: kindOfStep(step),
      role: roleOf(view, step),
      at: step.at,
      text: step.text,
      claim,
    });
  }
  for (const thought of chain.tree.byId.values()) {
    const kind = outcomesOf(thought).length > 0 ? "outcome" : "thought";
    const role = thought.outcome === undefined ? "unsettled" : "outcome";
    notes.push({
      thought,
      kind,
      role,
      at: isoTime(thought.createdAt) ?? chain.header.at,
      text: withOutcomes(thought),
    });
  }
  return notes.filter(({ text }) => text !== REDACTED);
}
