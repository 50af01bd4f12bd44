/** The words of one step's line in the brief. */
import { oneLine } from "../../base/text/safe.ts";
import { cutEnd } from "../../base/text/shorten.ts";
import {
  evidenceLabel,
  fateLabels,
  linkLabels,
  placeLabels,
  spell,
  TEXT_SPELLING,
} from "../../chain/labels.ts";
import { type ChainView, isConfirmedHypothesis } from "../../chain/view.ts";
import type { Step } from "../../log/event.ts";
import { type Kind, kindOfLabel } from "../../log/kinds.ts";
import type { Part, Section } from "../entry.ts";
import type { Purpose } from "../gist.ts";
import { attribution } from "../provenance.ts";

const QUOTED_CLAIM_BYTES = 200;
const MOST_CITATIONS = 3;
const SECTIONS_OF_KINDS: Partial<Record<Kind, Section>> = {
  "constraint": "Constraints",
  "dead-end": "Ruled out",
  "next": "Next",
};

export function quotesItsClaim(section: Section): boolean {
  return section === "Ruled out" || section === "Needs a second look";
}

function quotation({ text }: Step): Part[] {
  return ['"', { text, purpose: "claim", most: QUOTED_CLAIM_BYTES, mayCut: true }, '"'];
}

export function claimParts(claim: Step, ruling: Step): Part[] {
  return [`The claim of #${claim.step}, ruled out by #${ruling.step}: `, ...quotation(claim)];
}

function kindPrefix(view: ChainView, step: Step, section: Section): string {
  if (isConfirmedHypothesis(view, step) && !step.done) return "confirmed hypothesis: ";
  if (step.done && section !== "Conclusion") return "earlier conclusion: ";
  if (step.kind === undefined || SECTIONS_OF_KINDS[step.kind] === section) return "";
  if (kindOfLabel(step.text) === step.kind) return "";
  return `${step.kind.replace("-", " ")}: `;
}

function purposeOf({ kind, recaps, revises, done }: Step): Purpose {
  if (kind === "constraint") return "rule";
  if (kind === "hypothesis") return "claim";
  if (recaps) return "summary";
  return kind ?? revises ?? done ? "statement" : "remark";
}

function citations(view: ChainView, step: Step): string {
  const cited = view.evidence.get(step.step) ?? [];
  const shown = cited.toSorted((a, b) => Number(b.changed ?? 0) - Number(a.changed ?? 0)).slice(
    0,
    MOST_CITATIONS,
  );
  const more = cited.length > shown.length ? `, ${cited.length - shown.length} more` : "";
  return cited.length > 0 ? ` [${oneLine(shown.map(evidenceLabel).join(", "))}${more}]` : "";
}

export function stepParts(view: ChainView, step: Step, section: Section): Part[] {
  const { standing } = view;
  const claim = quotesItsClaim(section) ? standing.claims.get(step.step) : undefined;
  // A stale step's one premise is already named in why it is stale.
  const because = standing.stale.has(step.step) && step.because?.length === 1
    ? undefined
    : step.because;
  const { branch, on } = step;
  const revises = claim ? undefined : step.revises;
  const hasLinks = because ?? revises ?? step.amends ?? step.confirms ?? step.answers ??
    step.recaps;
  const isOpenElsewhere = standing.open.has(step.step) && section !== "Open" && section !== "Next";
  const notes = [
    ...isOpenElsewhere ? [["open"]] : [],
    ...attribution(view, step),
    ...fateLabels(view, step).filter(([words]) => words !== "amended by "),
    ...placeLabels({ branch, on }),
    ...hasLinks ? linkLabels(standing, { ...step, because, revises }, 6) : [],
  ].map((label) => cutEnd(spell(label, TEXT_SPELLING), 70));
  // A reason makes no sense without the claim that it refutes.
  const ruling = claim
    ? [
      `${step.kind === "dead-end" ? "refutes" : "ruled out"} #${claim.step}, which claimed `,
      ...quotation(claim),
    ]
    : [];
  const said = claim && notes.length > 0
    ? [notes.join("; ") + "; "]
    : notes.length > 0
    ? [notes.join("; ")]
    : [];
  return [
    `#${step.step} `,
    ...said.length + ruling.length > 0 ? ["(", ...said, ...ruling, ") "] : [],
    kindPrefix(view, step, section),
    { text: step.text, purpose: purposeOf(step) },
    citations(view, step),
  ];
}
