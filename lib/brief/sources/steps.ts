/** An entry for each step that still counts, with its amendments, unless a recap stands for it. */
import { baseOf, withAmendments } from "../../chain/amendments.ts";
import { type Group, groupedSteps, groupOf } from "../../chain/groups.ts";
import { conclusionThatStands, standingStatus } from "../../chain/outcome.ts";
import type { ChainView } from "../../chain/view.ts";
import type { Step } from "../../log/event.ts";
import type { Entry, Section } from "../entry.ts";
import type { Material } from "../material.ts";
import type { EntryKind } from "../order.ts";
import { claimParts, quotesItsClaim, stepParts } from "./step_line.ts";

const LATEST_STEPS = 3;
const LATEST_DECISIONS = 2;

const PLACES: Partial<Record<Group, { section: Section; kind: EntryKind }>> = {
  "constraint": { section: "Constraints", kind: "constraint" },
  "next": { section: "Next", kind: "next" },
  "ruled out": { section: "Ruled out", kind: "dead end" },
  "second look": { section: "Needs a second look", kind: "unsettled" },
  "open": { section: "Open", kind: "unsettled" },
  "recap": { section: "Recaps", kind: "recap" },
};

/** What a recap never stands for, since the reader must still act on it or avoid it. */
const NEVER_RECAPPED: readonly EntryKind[] = ["constraint", "next", "dead end", "unsettled"];
/** A step and its amendments are one entry, of the first of these kinds that any of them has. */
const BY_URGENCY: readonly EntryKind[] = [...NEVER_RECAPPED, "recap", "decision", "reason"];

/** A step whose title or label says that it sums up the work. */
const SUMMING_UP =
  /^[^.!?\n]{0,40}\b(?:synthesis|status|checkpoint|summary|recap|so far)\b[^.!?\n]{0,30}[:—–\n]|^.{0,6}(?:总结|小结|进展|现状)/i;

function kindOf(view: ChainView, step: Step): EntryKind {
  const { standing, chain } = view;
  const group = groupOf(view, step);
  // A recap or a dead end that needs a second look is no less worth its room.
  if (group === "second look" && step.recaps) return "recap";
  if (group === "second look" && step.kind === "dead-end") return "dead end";
  if (standing.abandoned.has(step.step)) {
    // What a branch set out to try is what its dead end ruled out; its other notes are detail.
    const opensBranch = chain.branches.get(step.branch ?? "")?.[0] === step;
    return step.kind === "hypothesis" || opensBranch ? "dead end" : "other step";
  }
  const place = PLACES[group];
  if (place) return place.kind;
  const isCorrection = step.revises !== undefined && !chain.retracted.has(step.revises);
  if (group === "decision" || isCorrection || step.done) return "decision";
  const dependents = (standing.dependents.get(step.step) ?? [])
    .filter((other) => !standing.revisedBy.has(other))
    .map((other) => chain.steps[other]);
  if (dependents.some((other) => other?.kind === "decision" || other?.done)) return "reason";
  if (step.step === 1 || step.step === chain.lastStep) return "first or last step";
  if (step.summary || SUMMING_UP.test(step.text)) return "summing up";
  const isResult = step.kind === "finding" || step.kind === "action" || step.answers;
  return isResult || dependents.length > 0 ? "finding" : "other step";
}

function isRecapped(view: ChainView, step: Step, kind: EntryKind): boolean {
  const recap = view.standing.recaps.chapterOf.get(step.step)?.recap;
  if (!recap) return false;
  const isOnlyARecap = step.recaps !== undefined && step.kind === undefined;
  if (isOnlyARecap) return true;
  // A recap cannot have known of an amendment that came after it.
  return !NEVER_RECAPPED.includes(kind) &&
    withAmendments(view, step).every((each) => each.step < recap.step);
}

/** The amendments that are listed with the step: a conclusion's own go with the conclusion. */
function amendmentsOf(view: ChainView, step: Step, conclusion: Step | undefined): Step[] {
  const amendments = withAmendments(view, step).slice(1);
  if (!conclusion || !amendments.includes(conclusion)) return amendments;
  const concluding = withAmendments(view, conclusion);
  return amendments.filter((other) => !concluding.includes(other));
}

/** Whether a recap stands for the step, or it is a next item that is done. */
function isHidden(
  view: ChainView,
  step: Step,
  kind: EntryKind,
  amendments: readonly Step[],
): boolean {
  // What was added to a step may be unsettled though the step itself is not.
  if (amendments.some((other) => NEVER_RECAPPED.includes(kindOf(view, other)))) return false;
  const isUnderNoHeading = PLACES[groupOf(view, step)] === undefined;
  const isFinishedItem = step.kind === "next" && amendments.length === 0 && isUnderNoHeading;
  return isFinishedItem || isRecapped(view, step, kind);
}

function entryOf(
  view: ChainView,
  step: Step,
  isLatest: boolean,
  conclusion: Step | undefined,
): Entry | undefined {
  const isConclusion = step === conclusion;
  if (step.amends !== undefined && !isConclusion && baseOf(view, step)) return undefined;
  const amendments = view.standing.amenders.size > 0 ? amendmentsOf(view, step, conclusion) : [];
  const ownKind = kindOf(view, step);
  if (!isConclusion && isHidden(view, step, ownKind, amendments)) return undefined;
  const kinds = [ownKind, ...amendments.map((other) => kindOf(view, other))];
  let kind = BY_URGENCY.find((urgent) => kinds.includes(urgent)) ?? ownKind;
  let section = PLACES[groupOf(view, step)]?.section ??
    (isLatest ? "Latest" : "Standing (not revised)");
  if (isConclusion && section !== "Constraints") [section, kind] = ["Conclusion", "conclusion"];
  const steps = [step, ...amendments];
  return {
    section,
    kind,
    priority: (amendments.at(-1) ?? step).step,
    steps,
    parts: () => steps.flatMap((each) => stepParts(view, each, section).concat("\n")).slice(0, -1),
  };
}

/** The first step that a recap covers, such as 21 of "21-35". */
function startOfRecap({ steps }: Entry): number {
  return parseInt(steps?.[0]?.recaps ?? "0");
}

export function stepEntries({ view }: Material): Entry[] {
  if (!view) return [];
  const steps = groupedSteps(view);
  const conclusion = standingStatus(view.standing) === "done"
    ? conclusionThatStands(view.standing)
    : undefined;
  const entries: Entry[] = [];
  const recaps: Entry[] = [];
  steps.forEach((step, index) => {
    const entry = entryOf(view, step, index >= steps.length - LATEST_STEPS, conclusion);
    if (entry) (entry.section === "Recaps" ? recaps : entries).push(entry);
    const claim = view.standing.claims.get(step.step);
    // A constraint or a conclusion is listed as what it is, so what it ruled out needs a line of its own.
    if (claim && !(entry && quotesItsClaim(entry.section))) {
      entries.push({
        section: "Ruled out",
        kind: "dead end",
        priority: step.step,
        parts: () => claimParts(claim, step),
      });
    }
  });
  const decisions = entries.filter(({ kind }) => kind === "decision");
  for (const entry of decisions.slice(-LATEST_DECISIONS)) entry.kind = "latest decision";
  return entries.concat(recaps.sort((a, b) => startOfRecap(a) - startOfRecap(b)));
}
