/** What every format says about a step besides its text, so that all of them say the same. */
import { nameOf, oneLine } from "../base/text/safe.ts";
import { cutEnd } from "../base/text/shorten.ts";
import { minuteOf, plural } from "../base/text/wording.ts";
import type { Step } from "../log/event.ts";
import { completeCount, type Thought, type Tree } from "../tree/tree.ts";
import { statusOf, type Tip } from "./chain.ts";
import { type CheckedEvidence, formatCitation } from "./citation.ts";
import { abandonedBy, isRefuted, type Standing } from "./standing.ts";

/** Our own words, a step's number, or a name that the caller chose and each format must escape. */
export type Piece = string | number | { name: string };
export type Label = Piece[];

/** How a step stands, in one word. It decides the step's mark and colour. */
export type Verdict = "retracted" | "refuted" | "revised" | "stale" | "ruled out" | "open" | "live";

export function verdictOf(standing: Standing, step: Step): Verdict {
  if (standing.chain.retracted.has(step.step)) return "retracted";
  if (standing.revisedBy.has(step.step)) {
    return isRefuted(standing, step.step) ? "refuted" : "revised";
  }
  if (standing.stale.has(step.step)) return "stale";
  if (step.kind === "dead-end" || abandonedBy(standing, step)) return "ruled out";
  return standing.open.has(step.step) ? "open" : "live";
}

/** Why a step is stale, if it is. */
export function staleReason(standing: Standing, number: number): Label | undefined {
  const cause = standing.stale.get(number);
  if (!cause) return undefined;
  const { premise, revision } = cause;
  const verb = standing.revisedBy.has(premise) ? " revised" : " undermined";
  return ["rests on ", premise, ", which ", revision, verb];
}

/** What later steps did to this one. */
export function fateLabels(standing: Standing, step: Step): Label[] {
  const verdict = verdictOf(standing, step);
  if (verdict === "retracted") return [[verdict]];
  const revisedBy = standing.revisedBy.get(step.step);
  if (revisedBy) return [[`${verdict} by `, revisedBy]];
  const stale = staleReason(standing, step.step);
  const later: [string, number | undefined][] = [
    ["ruled out by ", abandonedBy(standing, step)],
    ["confirmed by ", standing.confirmedBy.get(step.step)],
    ["answered by ", standing.answeredBy.get(step.step)],
  ];
  return [
    ...stale ? [["stale: ", ...stale]] : [],
    ...later.flatMap(([words, by]) => {
      if (!by) return [];
      const since = standing.revisedBy.get(by);
      return [
        since
          ? [words, by, ", which ", since, isRefuted(standing, by) ? " refuted" : " revised"]
          : [words, by],
      ];
    }),
  ];
}

function listed(words: string, numbers: readonly number[] | undefined, most: number): Label[] {
  if (!numbers?.length) return [];
  const shown = numbers.slice(0, most).flatMap((
    number,
    index,
  ) => [index > 0 ? ", " : words, number]);
  return [numbers.length > most ? [...shown, ` and ${numbers.length - most} more`] : shown];
}

/** What this step says of earlier ones. Links to retracted steps are as if never made. */
export function linkLabels({ chain }: Standing, step: Step, most = Infinity): Label[] {
  const kept = (numbers: readonly number[] | undefined): number[] | undefined =>
    numbers?.filter((number) => !chain.retracted.has(number));
  const revised = step.revises === undefined ? [] : [step.revises];
  return [
    ...listed(step.kind === "dead-end" ? "refutes " : "revises ", kept(revised), most),
    ...listed("because ", kept(step.because), most),
    ...listed("confirms ", kept(step.confirms), most),
    ...listed("answers ", kept(step.answers), most),
  ];
}

/** Which branch the step is on, and which thought it is filed under. */
export function placeLabels({ branch, branchFrom, on }: Step): Label[] {
  const fork = branchFrom === undefined ? [] : [" from ", branchFrom];
  return [
    ...branch === undefined ? [] : [["branch ", { name: branch }, ...fork]],
    ...on === undefined ? [] : [["on ", { name: on }]],
  ];
}

export function kindLabel(standing: Standing, step: Step): string | undefined {
  const kind = step.kind?.replace("-", " ");
  const shown = standing.open.has(step.step) ? `open ${kind}` : kind;
  return step.done ? shown ? `conclusion, ${shown}` : "conclusion" : shown;
}

export interface Spelling {
  step: (number: number) => string;
  name: (name: string) => string;
}

export function spell(label: Label, spelling: Spelling): string {
  return label.map((piece) => {
    if (typeof piece === "string") return piece;
    return typeof piece === "number" ? spelling.step(piece) : spelling.name(piece.name);
  }).join("");
}

export function evidenceLabel(evidence: CheckedEvidence): string {
  return formatCitation(evidence) + (evidence.changed ? " changed" : "");
}

/** "12 steps, open, last written 2026-03-04 14:05 UTC" */
export function statusLine(tip: Tip): string {
  const status = statusOf(tip) === "done" ? "concluded" : "open";
  return `${plural(tip.lastStep, "step")}, ${status}, last written ${minuteOf(tip.updatedAt)}`;
}

export function planProgress(tree: Tree): string {
  return `${completeCount(tree.byId.values())} of ${tree.byId.size} done`;
}

export function thoughtStatus(thought: Thought, next: Thought | undefined): string {
  if (thought.complete) return "done";
  return thought === next ? "next" : "open";
}

export const TEXT_SPELLING: Spelling = { step: (number) => `#${number}`, name: nameOf };

export function chainRow(tip: Tip): string {
  const counts = [
    plural(tip.lastStep, "step"),
    ...tip.head.thoughts ? [plural(tip.head.thoughts, "thought")] : [],
  ];
  const goal = cutEnd(oneLine(tip.header.goal.slice(0, 1000)), 120);
  const size = counts.join(", ").padStart(9);
  return `${tip.header.chain}  ${statusOf(tip)}  ${minuteOf(tip.updatedAt)}  ${size}  ${goal}`;
}
