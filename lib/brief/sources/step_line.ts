/** The words of one step's line in the brief. */
import { suppositionFirst } from "../../base/text/key_sentences.ts";
import { oneLine } from "../../base/text/safe.ts";
import { cutEnd } from "../../base/text/shorten.ts";
import { isConfirmedHypothesis } from "../../chain/groups.ts";
import type { Label } from "../../chain/label.ts";
import {
  evidenceLabel,
  fateLabels,
  linkLabels,
  placeLabels,
  spell,
  TEXT_SPELLING,
} from "../../chain/labels.ts";
import { shownKind } from "../../chain/shown_kind.ts";
import type { ChainView } from "../../chain/view.ts";
import type { Step } from "../../log/event.ts";
import { type Kind, kindOfLabel } from "../../log/kinds.ts";
import { firmnessOf } from "../../session/firmness.ts";
import type { Part, Section } from "../entry.ts";
import { attribution } from "../provenance.ts";

const QUOTED_CLAIM_BYTES = 200;
const MOST_CITATIONS = 3;
const MOST_LINKS = 6;
const LABEL_BYTES = 70;
const SECTIONS_OF_KINDS: Partial<Record<Kind, Section>> = {
  "constraint": "Constraints",
  "dead-end": "Ruled out",
  "next": "Next",
};

export function quotesItsClaim(section: Section): boolean {
  return section === "Ruled out" || section === "Needs a second look";
}

function quotation({ text }: { text: string }): Part {
  return {
    text,
    mostBytes: QUOTED_CLAIM_BYTES,
    priorityOf: suppositionFirst,
  };
}

/** 1 for a sentence that is labelled as a dead end, wherever in its step it stands. */
function verdictPriority(sentence: string): number {
  return Number(kindOfLabel(sentence) === "dead-end");
}

export function claimParts(claim: Step, ruling: Step): Part[] {
  return [`The claim of #${claim.step}, ruled out by #${ruling.step}: "`, quotation(claim), '"'];
}

function kindPrefix(view: ChainView, step: Step, section: Section): string {
  if (isConfirmedHypothesis(view, step) && !step.done) return "confirmed hypothesis: ";
  if (step.closes) return "closed: ";
  if (step.done && section !== "Conclusion") return "earlier conclusion: ";
  const kind = shownKind(step);
  if (kind === undefined || SECTIONS_OF_KINDS[kind] === section) return "";
  if (kindOfLabel(step.text) === kind) return "";
  return `${kind.replace("-", " ")}: `;
}

function citations(view: ChainView, step: Step): string {
  const cited = view.evidence.get(step.step);
  if (!cited?.length) return "";
  const shown = cited.toSorted((a, b) => Number(b.changed ?? 0) - Number(a.changed ?? 0)).slice(
    0,
    MOST_CITATIONS,
  );
  const more = cited.length > shown.length ? `, ${cited.length - shown.length} more` : "";
  return ` [${oneLine(shown.map(evidenceLabel).join(", "))}${more}]`;
}

/** What is said of the step in brackets. `claim` is quoted after it, and so not named here. */
function labelsOf(view: ChainView, step: Step, section: Section, claim?: Step): Label[] {
  const { standing } = view;
  const isOpenElsewhere = standing.open.has(step.step) && section !== "Open" && section !== "Next";
  const labels: Label[] = isOpenElsewhere ? [["open"]] : [];
  // A stale step's one premise is already named in why it is stale.
  const because = standing.stale.has(step.step) && step.because?.length === 1
    ? undefined
    : step.because;
  const revises = claim ? undefined : step.revises;
  const hasLinks = because ?? revises ?? step.amends ?? step.confirms ?? step.answers ??
    step.recaps ?? step.outward ?? step.quoted ?? step.copyOf;
  return labels.concat(
    attribution(view, step),
    fateLabels(view, step).filter((label) => label[0] !== "amended by "),
    placeLabels({ branch: step.branch, on: step.on }),
    hasLinks ? linkLabels(standing, { ...step, because, revises }, MOST_LINKS) : [],
  );
}

export function stepParts(view: ChainView, step: Step, section: Section): Part[] {
  const claim = quotesItsClaim(section) ? view.standing.claims.get(step.step) : undefined;
  const notes = labelsOf(view, step, section, claim)
    .map((label) => cutEnd(spell(label, TEXT_SPELLING), LABEL_BYTES)).join("; ");
  const prefix = kindPrefix(view, step, section);
  const text: Part = {
    text: step.text,
    priorityOf: step.kind === "constraint" ? firmnessOf : verdictPriority,
  };
  const foreign = quotesItsClaim(section) ? view.foreignClaims.get(step.step) : undefined;
  if (!claim && foreign?.text) {
    return [
      `#${step.step} (${notes && `${notes}; `}${foreign.name} claimed "`,
      quotation({ text: foreign.text }),
      `") ${prefix}`,
      text,
      citations(view, step),
    ];
  }
  if (!claim) {
    return [
      `#${step.step} ${notes && `(${notes}) `}${prefix}`,
      text,
      citations(view, step),
    ];
  }
  // A reason makes no sense without the claim that it refutes.
  const verb = step.kind === "dead-end" ? "refutes" : "ruled out";
  const lead = `#${step.step} (${notes && `${notes}; `}${verb} #${claim.step}, which claimed "`;
  return [lead, quotation(claim), `") ${prefix}`, text, citations(view, step)];
}
