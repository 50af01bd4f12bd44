/** The brief's text: what it is, the packed entries under their headings, what is left out, and how to go on. */
import type { Address, Wording } from "../base/remedy.ts";
import { printable } from "../base/text/safe.ts";
import { plural, quote } from "../base/text/wording.ts";
import type { Tip } from "../chain/chain.ts";
import { statusLine, withOutcomes } from "../chain/labels.ts";
import type { ChainView } from "../chain/view.ts";
import { asRanges, formatRanges, numbersIn } from "../log/ranges.ts";
import { type Entry, headingsOf, SECTIONS, type Tier } from "./entry.ts";
import type { Packed } from "./pack.ts";
import { whoseNotes } from "./provenance.ts";

export interface Setting {
  /** In UTF-8 bytes, the final line feed included. */
  budget: number;
  wording: Wording;
  /** What a request must name to mean this chain, if it is not the current one. */
  address?: Address;
  /** The session's other open chains. */
  others?: readonly Tip[];
  /** What else the reader must know, a line each. */
  cautions?: readonly string[];
}

/** Under this budget the first and last lines are as terse as they can be. */
const ROOMY_BUDGET = 1500;
/** We offer nothing that prints more than this: hosts cut it, and it would crowd out the task. */
const MOST_OFFERED_CHARACTERS = 16_000;

const WORTH_NAMING: Partial<Record<Tier, string>> = {
  "constraint": "constraints",
  "next": "next items",
  "ruled out": "ruled out",
  "recap": "recaps",
  "decision": "decisions and corrections",
  "unsettled": "open or needing a second look",
};

export function titleLine(view: ChainView, budget: number): string {
  const { chain } = view;
  const status = statusLine(chain);
  const shown = budget < ROOMY_BUDGET ? status.replace(/, last written.*/, "") : status;
  return `Reasoning record ${chain.header.chain}: ${whoseNotes(view)}, ${shown}.`;
}

export function bodyLines(entries: readonly Entry[], packed: Packed): string[] {
  const bySection = Map.groupBy(
    entries.filter((entry) => packed.has(entry)),
    ({ section }) => section,
  );
  const printed = new Set<string>();
  return SECTIONS.flatMap((section) => bySection.get(section) ?? []).flatMap((entry) => {
    const headings = headingsOf(entry).filter((heading) => !printed.has(heading));
    headings.forEach((heading) => printed.add(heading));
    return [...headings, packed.get(entry)?.text ?? ""];
  });
}

/** Which of the steps that a reader must not miss are missing altogether. */
function missingLine(missing: readonly Entry[], isRoomy: boolean): string[] {
  const byTier = Map.groupBy(missing, ({ tier }) => tier);
  const groups = Object.entries(WORTH_NAMING).slice(0, isRoomy ? undefined : 2).flatMap(
    ([tier, name]) => {
      const numbers = byTier.get(tier as Tier)?.map(({ steps, worth }) =>
        steps?.[0]?.step ?? worth
      );
      if (!numbers) return [];
      return [
        `${name} (${
          numbers.length > 3 ? plural(numbers.length, "step") : `#${numbers.join(", #")}`
        })`,
      ];
    },
  );
  return groups.length > 0 ? [`Not shown: ${groups.join(", ")}.`] : [];
}

/** A list of changed files that is not whole must not be taken for whole. */
export function workLeftOut(entries: readonly Entry[], packed: Packed): string[] {
  const missing = entries.filter((entry) =>
    entry.section === "Files changed" && !packed.has(entry)
  );
  return missing.length > 0 ? [`Not listed: ${plural(missing.length, "more changed file")}.`] : [];
}

function othersLine({ others = [], budget, wording }: Setting): string[] {
  if (others.length === 0) return [];
  const isRoomy = budget >= ROOMY_BUDGET;
  const shown = others.slice(0, isRoomy ? 3 : 1).map(({ header }) =>
    isRoomy ? `${header.chain} ${printable(quote(header.goal, 60))}` : header.chain
  );
  const more = others.length > shown.length ? ` and ${others.length - shown.length} more` : "";
  return [
    `Also open in this session: ${shown.join(", ")}${more}${
      isRoomy ? ` (${wording.switchChain({})})` : ""
    }.`,
  ];
}

function charactersIn(texts: Iterable<{ text: string } | undefined>): number {
  let characters = 0;
  for (const item of texts) characters += item ? item.text.length + 30 : 0;
  return characters;
}

/** What was cut, and how to read it without being flooded. */
function cutsLine(
  { chain }: ChainView,
  cut: readonly Entry[],
  packed: Packed,
  setting: Setting,
  mostRanges: number,
): string[] {
  const ofSteps = cut.filter(({ steps }) => steps);
  const numbers = ofSteps.flatMap(({ steps = [] }) => steps.map(({ step }) => step)).sort((a, b) =>
    a - b
  );
  const hasGoal = cut.some(({ tier }) => tier === "goal");
  const hasPlan = cut.some(({ section }) => section === "Plan");
  const what = [
    hasGoal && "the goal",
    numbers.length > 0 && plural(numbers.length, "step"),
    hasPlan && "part of the plan",
  ]
    .filter((words) => words !== false);
  if (what.length === 0) return [];
  const missing = ofSteps.filter((entry) => !packed.has(entry)).length;
  const isMixed = hasGoal || hasPlan || (missing > 0 && missing < ofSteps.length);
  const fate = isMixed ? "Shortened or left out" : missing > 0 ? "Left out" : "Shortened";
  const ranges = asRanges(numbers, mostRanges);
  const isSmall = (...texts: Iterable<{ text: string } | undefined>[]): boolean =>
    texts.reduce((sum, each) => sum + charactersIn(each), 0) <= MOST_OFFERED_CHARACTERS;
  const thoughts = [...chain.tree.byId.values()].map((thought) => ({
    text: withOutcomes(thought),
  }));
  const offered = numbersIn(ranges, chain.lastStep).map((number) => chain.steps[number]);
  const where = setting.wording.readRest({
    address: setting.address,
    isAllSmall: isSmall([{ text: chain.header.goal }], chain.steps, thoughts),
    hasGoal,
    steps: numbers.length === 0
      ? undefined
      : isSmall(offered)
      ? { ranges: formatRanges(ranges, " ") }
      : "many",
    plan: hasPlan ? isSmall(thoughts) ? "small" : "large" : undefined,
  });
  return [`${fate}: ${what.join(", ")}.${where && ` ${where}`}`];
}

export function closingLines(
  view: ChainView,
  entries: readonly Entry[],
  packed: Packed,
  setting: Setting,
  mostRanges: number,
): string[] {
  const { budget, wording, address, cautions = [] } = setting;
  const isRoomy = budget >= ROOMY_BUDGET;
  const cut = entries.filter((entry) => !packed.get(entry)?.isWhole);
  const cuts = cutsLine(view, cut, packed, setting, mostRanges);
  const { head, lastStep } = view.chain;
  const onward = wording.carryOn({
    address,
    isConcluded: head.done === true,
    nextStep: lastStep + 1,
  });
  return [
    ...cautions,
    ...workLeftOut(entries, packed),
    ...othersLine(setting),
    ...missingLine(cut.filter((entry) => !packed.has(entry)), isRoomy),
    [...cuts, ...isRoomy || cuts.length === 0 ? [onward] : []].join(" "),
  ];
}
