/** What every format says about a step besides its text, so that all of them say the same. */
import { nameOf, oneLine } from "../base/text/safe.ts";
import { cutEnd } from "../base/text/shorten.ts";
import { minuteOf, plural } from "../base/text/wording.ts";
import { isImported, writerName } from "../log/authors.ts";
import type { Step } from "../log/event.ts";
import { holderName, type Holdings } from "../tree/claims.ts";
import { completeCount, type Completer, type Thought, type Tree } from "../tree/tree.ts";
import { type ChainHead, statusOf, stepCount } from "./chain.ts";
import { type CheckedEvidence, formatCitation } from "./citation.ts";
import type { Label } from "./label.ts";
import { isUnrevised } from "./links.ts";
import { standingStatus } from "./outcome.ts";
import { addressOfLink, outwardOf } from "./outward.ts";
import { quotedBy } from "./quoted.ts";
import { shownKind } from "./shown_kind.ts";
import { isRefuted, type Standing } from "./standing.ts";
import { isVoid, staleReason, stepStatus } from "./status.ts";
import type { ChainView } from "./view.ts";

/** What later steps did to this one. */
export function fateLabels(view: ChainView, { step }: Step): Label[] {
  const { standing, doubts } = view;
  const { status, by, reason } = stepStatus(view, step);
  if (isVoid(status)) return [by ? [`${status} by `, by] : [status]];
  if (status === "reopened" && reason) return [reason];
  const doubt = doubts.get(step);
  const stale = staleReason(view, step);
  const labels: Label[] = stale ? [["stale: ", ...stale]] : [];
  if (doubt) labels.push(doubt);
  const later = (words: string, by: number | undefined): void => {
    if (!by || doubt?.[0] === words) return;
    const since = standing.revisedBy.get(by);
    const verb = isRefuted(standing, by) ? " refuted" : " revised";
    labels.push(since ? [words, by, ", which ", since, verb] : [words, by]);
  };
  later("ruled out by ", standing.abandoned.get(step));
  later("confirmed by ", standing.confirmers.get(step)?.at(-1));
  later(
    status === "settled" ? "settled by " : "answered by ",
    standing.answerers.get(step)?.at(-1),
  );
  const amendments = standing.amenders.get(step)?.filter((number) => isUnrevised(standing, number));
  return labels.concat(listed("amended by ", amendments, 6));
}

export function listed(
  words: string,
  numbers: readonly number[] | undefined,
  most: number,
): Label[] {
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
  const one = (number: number | undefined): number[] | undefined => kept(number ? [number] : []);
  const labels: Label[] = step.recaps ? [[`recaps ${step.recaps}`]] : [];
  return labels.concat(
    listed(step.refutes ? "refutes " : "revises ", one(step.revises), most),
    listed("amends ", one(step.amends), most),
    listed("because ", kept(step.because), most),
    listed("confirms ", kept(step.confirms), most),
    listed("answers ", kept(step.answers), most),
    outwardOf(step).slice(0, most).map((link) => [`${link.verb} ${addressOfLink(link)}`]),
    quotedBy(step).slice(0, most).map(({ verb, reference }) => [`${verb} ${reference}`]),
    step.copyOf ? [["from ", { name: step.copyOf }]] : [],
  );
}

/** Which branch the step is on, and which thought it is filed under. */
export function placeLabels({ branch, branchFrom, on }: Partial<Step>): Label[] {
  const labels: Label[] = [];
  if (branch !== undefined) {
    const named: Label = ["branch ", { name: branch }];
    labels.push(branchFrom === undefined ? named : named.concat(" from ", branchFrom));
  }
  if (on !== undefined) labels.push(["on ", { name: on }]);
  return labels;
}

export function kindLabel(standing: Standing, step: Step): string | undefined {
  if (step.closes) return "closed";
  const kind = shownKind(step)?.replace("-", " ") ?? (step.summary && "summary");
  const shown = standing.open.has(step.step) && step.kind !== "next" ? `open ${kind}` : kind;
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

/** A chain that is only a tree is counted in thoughts. */
function sizeOf(chainHead: ChainHead): string {
  const { lastStep, head: { thoughts } } = chainHead;
  return lastStep === 0 && thoughts
    ? plural(thoughts, "thought")
    : plural(stepCount(chainHead), "step");
}

/** "12 steps, open, last written 2026-03-04 14:05 UTC" */
export function statusLine({ chain, standing }: ChainView): string {
  const status = standingStatus(standing).replace("done", "concluded");
  return `${sizeOf(chain)}, ${status}, last written ${minuteOf(chain.updatedAt)}`;
}

export function planProgress(tree: Tree): string {
  return `${completeCount(tree.byId.values())} of ${tree.byId.size} done`;
}

export function thoughtStatus(thought: Thought, { held, next }: Holdings): Label {
  if (thought.complete) return ["done"];
  const claim = held.get(thought);
  const status = thought === next ? "next" : "open";
  if (!claim) return [status];
  const name = claim.as ?? claim.author;
  if (name !== undefined) return [status, ", held by ", { name }];
  return [`${status}, held by ${claim.isOwn ? "this session" : holderName(claim)}`];
}

export function outcomesOf(
  { outcome, outcomeBy, earlier }: Thought,
): { lead: string; text: string; writer?: string }[] {
  const named = (writer: Completer | undefined): string | undefined =>
    writer?.by && (writer.as ?? writerName(writer));
  return [
    ...outcome === undefined ? [] : [{ lead: "", text: outcome, writer: named(outcomeBy) }],
    ...earlier.toReversed().map(({ text, wasReopened, writer }) => ({
      lead: wasReopened ? "before it was reopened: " : "conflicts with an earlier outcome: ",
      text,
      writer: named(writer),
    })),
  ];
}

/** A thought's text, followed by all that came of it. */
export function withOutcomes(thought: Thought): string {
  return [thought.text, ...outcomesOf(thought).map(({ lead, text }) => lead + text)].join(" → ");
}

/** Who wrote a step, where a reader needs to be told. */
export function writerLabels({ nameAuthor }: ChainView, step: Step): Label[] {
  const name = step.by === undefined ? undefined : nameAuthor?.(step);
  return [
    ...name === undefined ? [] : [step.author ? ["by ", { name }] : [`by ${name}`]],
    ...isImported(step) ? [["imported"]] : [],
  ];
}

export const TEXT_SPELLING: Spelling = { step: (number) => `#${number}`, name: nameOf };

export function chainRow(chainHead: ChainHead): string {
  const counts = [
    plural(stepCount(chainHead), "step"),
    ...chainHead.head.thoughts ? [plural(chainHead.head.thoughts, "thought")] : [],
  ];
  const goal = cutEnd(oneLine(chainHead.header.goal.slice(0, 1000)), 120);
  const size = counts.join(", ").padStart(9);
  return `${chainHead.header.chain}  ${statusOf(chainHead)}  ${
    minuteOf(chainHead.updatedAt)
  }  ${size}  ${goal}`;
}
