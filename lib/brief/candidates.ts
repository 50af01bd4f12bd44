/** What the brief could say: an entry for each step and thought that still counts, sorted by worth. */
import { nameOf, oneLine } from "../base/text/safe.ts";
import { cutEnd } from "../base/text/shorten.ts";
import { conclusionOf } from "../chain/chain.ts";
import {
  evidenceLabel,
  fateLabels,
  linkLabels,
  placeLabels,
  spell,
  TEXT_SPELLING,
  thoughtStatus,
} from "../chain/labels.ts";
import { abandonedBy, lostItsSupport, type Standing, unrevisedSteps } from "../chain/standing.ts";
import { type ChainView, hasChangedEvidence } from "../chain/view.ts";
import type { Step } from "../log/event.ts";
import { kindOfLabel } from "../log/kinds.ts";
import { ancestorsOf, isOpen, nextThought, outline, type Thought } from "../tree/tree.ts";
import { Entry, type Parts } from "./entry.ts";

/** In the order in which they are printed. `Goal` and `Plan` have headings of their own making. */
export const SECTIONS = [
  "Goal",
  "Conclusion",
  "Constraints",
  "Ruled out",
  "Needs a second look",
  "Open",
  "Standing (not revised)",
  "Plan",
  "Latest",
] as const;

type Section = typeof SECTIONS[number];

/** In the order in which they get room. */
export type Rank =
  | "constraint"
  | "correction"
  | "decision"
  | "unsettled"
  | "finding"
  | "action"
  | "plain"
  | "folded";

export interface Contents {
  goal: Entry;
  /** Every step that is neither revised nor retracted, in order, and the entry of each. */
  steps: Step[];
  entries: Entry[];
  /** The same entries by rank, newest first. */
  ranked: Record<Rank, Entry[]>;
  /** The conclusion, or else the latest step. */
  lead: Entry | undefined;
  /** The few latest steps, newest first. */
  latest: Entry[];
  /** Step 1, if it is plain: an unmarked chain states its task there, and often its constraints. */
  framing: Entry[];
  /** The plan's lines in outline order, and again with the most useful first. */
  plan: Entry[];
  planByWorth: Entry[];
}

export function entriesOf({ goal, entries, plan }: Contents): Entry[] {
  return [goal].concat(entries, plan);
}

const LATEST_STEPS = 3;
const QUOTED_CLAIM_BYTES = 100;

function sectionOf(view: ChainView, step: Step, isRecent: boolean): Section {
  const { standing } = view;
  if (step.kind === "constraint") return "Constraints";
  if (abandonedBy(standing, step)) return "Ruled out";
  if (standing.stale.has(step.step)) return "Needs a second look";
  if (step.kind === "dead-end") return "Ruled out";
  if (hasChangedEvidence(view, step) || lostItsSupport(standing, step.step)) {
    return "Needs a second look";
  }
  if (standing.open.has(step.step)) return "Open";
  return isRecent ? "Latest" : "Standing (not revised)";
}

function isConfirmedHypothesis(standing: Standing, { kind, step }: Step): boolean {
  return kind === "hypothesis" && standing.confirmedBy.has(step) && !lostItsSupport(standing, step);
}

function isPremise({ dependents, revisedBy }: Standing, step: Step): boolean {
  return dependents.get(step.step)?.some((dependent) => !revisedBy.has(dependent)) ?? false;
}

function isUnderCompleteThought({ chain }: ChainView, step: Step): boolean {
  const thought = step.on === undefined ? undefined : chain.tree.byId.get(step.on);
  return thought !== undefined &&
    [thought, ...ancestorsOf(thought)].some(({ complete }) => complete);
}

function rankOf(view: ChainView, step: Step, section: Section): Rank {
  const { standing, chain } = view;
  if (step.kind === "constraint") return "constraint";
  const isRevision = step.revises !== undefined && !chain.retracted.has(step.revises);
  if (step.kind === "dead-end" || isRevision) return "correction";
  // The step that opened a closed branch says what it was that the dead end ruled out.
  if (section === "Ruled out") {
    return chain.branches.get(step.branch ?? "")?.[0] === step ? "unsettled" : "plain";
  }
  if (standing.stale.has(step.step)) return "unsettled";

  if (step.kind === "decision" || isConfirmedHypothesis(standing, step) || step.done) {
    return "decision";
  }
  if (section === "Open" || section === "Needs a second look") return "unsettled";
  if (isUnderCompleteThought(view, step)) return "folded";
  if (step.kind === "finding" || step.answers || isPremise(standing, step)) return "finding";
  return step.kind === "action" ? "action" : "plain";
}

function kindPrefix(standing: Standing, step: Step, section: Section): string {
  if (isConfirmedHypothesis(standing, step) && !step.done) {
    return "confirmed hypothesis: ";
  }
  if (step.done && section !== "Conclusion") return "earlier conclusion: ";
  const isImplied = step.kind === "constraint" ||
    (step.kind === "dead-end" && section === "Ruled out");
  if (step.kind === undefined || isImplied || kindOfLabel(step.text) === step.kind) return "";
  return `${step.kind.replace("-", " ")}: `;
}

function describeStep(view: ChainView, step: Step, section: Section, rank: Rank): Parts {
  const { standing, chain } = view;
  // A stale step's one premise is already named in why it is stale.
  const because = standing.stale.has(step.step) && step.because?.length === 1
    ? undefined
    : step.because;
  const links = linkLabels(standing, { ...step, because }, 6).map((label) =>
    spell(label, TEXT_SPELLING)
  );
  // A reason makes no sense without the claim that it refutes.
  const refuted = step.kind === "dead-end" && links[0]?.startsWith("refutes")
    ? chain.steps[step.revises ?? 0]
    : undefined;
  if (refuted) {
    links[0] += `, which claimed "${
      cutEnd(oneLine(refuted.text.slice(0, 500)), QUOTED_CLAIM_BYTES)
    }"`;
  }
  const isOpenElsewhere = standing.open.has(step.step) && section !== "Open";
  const said = [
    ...isOpenElsewhere ? [["open"]] : [],
    ...fateLabels(standing, step),
    ...placeLabels({ ...step, branchFrom: undefined }),
  ];
  const notes = [...said.map((label) => cutEnd(spell(label, TEXT_SPELLING), 70)), ...links];
  const cited = view.evidence.get(step.step) ?? [];
  const shown = cited.toSorted((a, b) => Number(b.changed ?? 0) - Number(a.changed ?? 0)).slice(
    0,
    3,
  );
  const more = cited.length > shown.length ? `, ${cited.length - shown.length} more` : "";
  return {
    lead: `#${step.step} ${notes.length > 0 ? `(${notes.join("; ")}) ` : ""}${
      kindPrefix(standing, step, section)
    }`,
    text: step.text,
    tail: cited.length > 0 ? ` [${oneLine(shown.map(evidenceLabel).join(", "))}${more}]` : "",
    keepsEnd: rank === "constraint" || rank === "correction" || rank === "decision",
  };
}

function planEntries(tops: readonly Thought[]): Pick<Contents, "plan" | "planByWorth"> {
  const next = nextThought(tops);
  const path = next ? ancestorsOf(next) : [];
  const entries = outline(tops, isOpen).map((thought) => {
    const status = thoughtStatus(thought, next);
    const entry = new Entry("Plan", () => {
      // Outline numbers say where a thought is; a chosen id does not.
      const { parent, id } = thought;
      const under = parent && !id.startsWith(`${parent.id}.`)
        ? ` (under ${nameOf(parent.id)})`
        : "";
      return {
        lead: `${nameOf(id)} ${status}${under}: `,
        text: thought.text,
        outcome: thought.outcome,
      };
    });
    const isNear = thought.parent === next?.parent || path.includes(thought);
    return {
      entry,
      worth: thought === next
        ? 0
        : (isNear ? 1 : 3) + (thought.complete ? 0 : 1) + thought.depth / 1000,
    };
  });
  return {
    plan: entries.map(({ entry }) => entry),
    planByWorth: entries.toSorted((a, b) => a.worth - b.worth).map(({ entry }) => entry),
  };
}

export function contentsOf(view: ChainView): Contents {
  const { chain, standing } = view;
  const steps = unrevisedSteps(standing);
  const conclusion = conclusionOf(chain);
  const ranked: Contents["ranked"] = {
    constraint: [],
    correction: [],
    decision: [],
    unsettled: [],
    finding: [],
    action: [],
    plain: [],
    folded: [],
  };
  const entries = steps.map((step, index) => {
    const isRecent = index >= steps.length - LATEST_STEPS;
    const section = step === conclusion ? "Conclusion" : sectionOf(view, step, isRecent);
    const rank = rankOf(view, step, section);
    const entry = new Entry(section, () => describeStep(view, step, section, rank));
    ranked[rank].push(entry);
    return entry;
  });
  const framing = steps[0]?.step === 1 && ranked.plain[0] === entries[0] ? entries.slice(0, 1) : [];
  for (const group of Object.values(ranked)) group.reverse();
  return {
    goal: new Entry("Goal", () => ({ lead: "Goal: ", text: chain.header.goal })),
    steps,
    entries,
    ranked,
    lead: entries.at(-1),
    latest: entries.slice(-LATEST_STEPS).reverse(),
    framing,
    ...planEntries(chain.tree.tops),
  };
}
