/** An entry for each step that still counts, with its amendments, unless a recap stands for it. */
import { baseOf, leadingConclusion, withAmendments } from "../../chain/amendments.ts";
import { conclusionOf } from "../../chain/chain.ts";
import { type Group, groupedSteps, groupOf } from "../../chain/groups.ts";
import type { ChainView } from "../../chain/view.ts";
import type { Step } from "../../log/event.ts";
import { ancestorsOf } from "../../tree/tree.ts";
import type { Entry, Section, Tier } from "../entry.ts";
import type { Material } from "../material.ts";
import { claimParts, quotesItsClaim, stepParts } from "./step_line.ts";

const LATEST_STEPS = 3;

const PLACES: Record<Exclude<Group, "decision" | "other">, [Section, Tier]> = {
  "constraint": ["Constraints", "constraint"],
  "next": ["Next", "next"],
  "ruled out": ["Ruled out", "ruled out"],
  "second look": ["Needs a second look", "unsettled"],
  "open": ["Open", "unsettled"],
  "recap": ["Recaps", "recap"],
};

const URGENT_TIERS: readonly Tier[] = [
  "constraint",
  "next",
  "ruled out",
  "recap",
  "decision",
  "reason",
  "unsettled",
];

/** A reader who cannot check its work has to find that out again first. */
const HOW_TO_CHECK =
  /\b(?:for|to run|runs?) (?:the |all )?(?:checks|tests|test suite)\b|\b(?:tests?|checks) (?:run|pass)\b[^.]{0,60}`/;

function mostUrgent(tiers: readonly Tier[]): Tier {
  return URGENT_TIERS.find((tier) => tiers.includes(tier)) ?? "finding";
}

function isUnderCompleteThought({ chain }: ChainView, { on }: Step): boolean {
  const thought = on === undefined ? undefined : chain.tree.byId.get(on);
  return thought !== undefined &&
    [thought, ...ancestorsOf(thought)].some(({ complete }) => complete);
}

function tierOf(view: ChainView, step: Step, group: Group): Tier {
  const { standing, chain } = view;
  if (step.recaps && group === "second look") return "recap";
  if (standing.abandoned.has(step.step)) {
    // What a branch set out to try is what its dead end ruled out; its other notes are detail.
    const isTheory = step.kind === "hypothesis" ||
      chain.branches.get(step.branch ?? "")?.[0] === step;
    return isTheory ? "ruled out" : "plain";
  }
  if (group === "second look" && step.kind === "dead-end") return "ruled out";
  if (group !== "decision" && group !== "other") return PLACES[group][1];
  const isCorrection = step.revises !== undefined && !chain.retracted.has(step.revises);
  if (group === "decision" || isCorrection || step.done) return "decision";
  if (isUnderCompleteThought(view, step)) return "folded";
  const dependents =
    standing.dependents.get(step.step)?.filter((other) => !standing.revisedBy.has(other)) ?? [];
  const isReason = dependents.some((other) =>
    chain.steps[other]?.kind === "decision" || chain.steps[other]?.done
  );
  if (isReason || (step.kind && HOW_TO_CHECK.test(step.text))) return "reason";
  if (step.kind === "finding" || step.answers || dependents.length > 0) return "finding";
  return step.kind === "action" ? "action" : "plain";
}

/** A recap stands for what is settled. It never hides what the reader must still act on or avoid. */
function isRecapped(view: ChainView, step: Step, group: Group, tier: Tier): boolean {
  const chapter = view.standing.recaps.chapterOf.get(step.step);
  if (!chapter) return false;
  if (step.recaps && step.kind === undefined) return true;
  const isSettled = ["decision", "other", "recap"].includes(group) || tier === "plain";
  // It cannot have known of an amendment that came after it.
  return isSettled && withAmendments(view, step).every((each) => each.step < chapter.recap.step);
}

/** The amendments that are listed with the step: a conclusion's own go with the conclusion. */
function amendmentsOf(view: ChainView, step: Step, conclusion: Step | undefined): Step[] {
  const amendments = withAmendments(view, step).slice(1);
  if (!conclusion || !amendments.includes(conclusion)) return amendments;
  const concluding = withAmendments(view, conclusion);
  return amendments.filter((other) => !concluding.includes(other));
}

function entryOf(
  view: ChainView,
  step: Step,
  isLatest: boolean,
  conclusion: Step | undefined,
): Entry | undefined {
  if (step.amends !== undefined && step !== conclusion && baseOf(view, step)) return undefined;
  const group = groupOf(view, step);
  let tier = tierOf(view, step, group);
  let isHidden = isRecapped(view, step, group, tier);
  let steps = [step];
  const amendments = view.standing.amenders.size > 0 && amendmentsOf(view, step, conclusion);
  if (amendments && amendments.length > 0) {
    const tiers = amendments.map((other) => tierOf(view, other, groupOf(view, other)));
    isHidden &&= !tiers.some((tier) =>
      tier !== "decision" && tier !== "reason" && URGENT_TIERS.includes(tier)
    );
    tier = mostUrgent(tiers.concat(tier));
    steps = steps.concat(amendments);
  } else {
    // A next item that is done. What was added to one may not be done with it.
    isHidden ||= group === "other" && step.kind === "next";
  }
  if (isHidden && step !== conclusion) return undefined;
  let section: Section = isLatest ? "Latest" : "Standing (not revised)";
  if (step === conclusion && group !== "constraint") section = "Conclusion";
  else if (group !== "decision" && group !== "other") section = PLACES[group][0];
  return {
    section,
    tier: section === "Conclusion" ? "conclusion" : tier,
    worth: steps[steps.length - 1]?.step ?? 0,
    steps,
    parts: () => steps.flatMap((each) => stepParts(view, each, section).concat("\n")).slice(0, -1),
  };
}

export function stepEntries({ view }: Material): Entry[] {
  if (!view) return [];
  const steps = groupedSteps(view);
  const last = conclusionOf(view.chain);
  const conclusion = last && leadingConclusion(view, last);
  const entries: Entry[] = [];
  const recaps: Entry[] = [];
  steps.forEach((step, index) => {
    const entry = entryOf(view, step, index >= steps.length - LATEST_STEPS, conclusion);
    if (entry) (entry.section === "Recaps" ? recaps : entries).push(entry);
    const claim = view.standing.claims.get(step.step);
    // A constraint or a conclusion is listed as what it is, so what it ruled out needs a line of its own.
    if (claim && !(entry && quotesItsClaim(entry.section) && entry.steps?.[0] === step)) {
      entries.push({
        section: "Ruled out",
        tier: "ruled out",
        worth: step.step,
        parts: () => claimParts(claim, step),
      });
    }
  });
  const coverage = ({ steps }: Entry): number => parseInt(steps?.[0]?.recaps ?? "0");
  return entries.concat(recaps.sort((a, b) => coverage(a) - coverage(b)));
}
