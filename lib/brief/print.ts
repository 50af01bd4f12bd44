/** The brief's text: what it is, the packed entries under their headings, what is left out, and how to go on. */
import type { Address, Rest, Wording } from "../base/remedy.ts";
import { printable } from "../base/text/safe.ts";
import { plural, quote } from "../base/text/wording.ts";
import type { Tip } from "../chain/chain.ts";
import { statusLine, withOutcomes } from "../chain/labels.ts";
import type { ChainView } from "../chain/view.ts";
import type { Step } from "../log/event.ts";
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

/** Whether printing these would flood nobody. */
function isSmall(...lists: (readonly ({ text: string } | undefined)[])[]): boolean {
  let characters = 0;
  return lists.every((list) =>
    list.every((item) =>
      (characters += item ? item.text.length + 30 : 0) <= MOST_OFFERED_CHARACTERS
    )
  );
}

/** The ranges that hold these steps, unless they would print too much. */
function offerOf({ chain }: ChainView, steps: readonly Step[], mostRanges: number): Rest["steps"] {
  if (steps.length === 0) return undefined;
  if (!isSmall(steps)) return "many";
  const ranges = asRanges(steps.map(({ step }) => step).sort((a, b) => a - b), mostRanges);
  const offered = numbersIn(ranges, chain.lastStep).map((number) => chain.steps[number]);
  return isSmall(offered) ? { ranges: formatRanges(ranges, " ") } : "many";
}

/** What was cut, and how to read it without being flooded. */
function cutsLine(
  view: ChainView,
  entries: readonly Entry[],
  packed: Packed,
  setting: Setting,
  mostRanges: number,
): string[] {
  const { chain } = view;
  const steps: Step[] = [];
  let [hasGoal, hasPlan, isAnyMissing, isAnyShortened] = [false, false, false, false];
  entries.forEach((entry) => {
    const shown = packed.get(entry);
    if (shown?.isWhole) return;
    if (!entry.steps) {
      hasGoal ||= entry.tier === "goal";
      hasPlan ||= entry.section === "Plan";
      return;
    }
    steps.push(...entry.steps);
    if (shown) isAnyShortened = true;
    else isAnyMissing = true;
  });
  const what = [
    hasGoal && "the goal",
    steps.length > 0 && plural(steps.length, "step"),
    hasPlan && "part of the plan",
  ].filter((words) => words !== false);
  if (what.length === 0) return [];
  const isMixed = hasGoal || hasPlan || (isAnyMissing && isAnyShortened);
  const fate = isMixed ? "Shortened or left out" : isAnyMissing ? "Left out" : "Shortened";
  const thoughts = [...chain.tree.byId.values()].map((thought) => ({
    text: withOutcomes(thought),
  }));
  const where = setting.wording.readRest({
    address: setting.address,
    isAllSmall: isSmall([{ text: chain.header.goal }], chain.steps, thoughts),
    hasGoal,
    steps: offerOf(view, steps, mostRanges),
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
  const cuts = cutsLine(view, entries, packed, setting, mostRanges);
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
    ...missingLine(
      entries.filter((entry) => entry.tier in WORTH_NAMING && !packed.has(entry)),
      isRoomy,
    ),
    [...cuts, ...isRoomy || cuts.length === 0 ? [onward] : []].join(" "),
  ];
}
