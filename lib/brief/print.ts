/** The brief's text: what it is, the packed entries under their headings, what is left out, and how to go on. */
import type { Address, Rest, Wording } from "../base/remedy.ts";
import { printable } from "../base/text/safe.ts";
import { plural, quote } from "../base/text/wording.ts";
import type { ChainHead } from "../chain/chain.ts";
import { statusLine, withOutcomes } from "../chain/labels.ts";
import type { ChainView } from "../chain/view.ts";
import type { Step } from "../log/event.ts";
import { asRanges, formatRanges, numbersIn } from "../log/ranges.ts";
import { type Entry, headingsOf, SECTIONS } from "./entry.ts";
import { Fitting } from "./fitting.ts";
import type { EntryKind } from "./order.ts";
import type { Packed } from "./pack.ts";
import { whoseNotes } from "./provenance.ts";

export interface BriefOptions {
  /** In UTF-8 bytes, the final line feed included. */
  budget: number;
  wording: Wording;
  /** What a request must name to mean this chain, if it is not the current one. */
  address?: Address;
  /** The session's other open chains. */
  others?: readonly ChainHead[];
  /** What else the reader must know, a line each. */
  cautions?: readonly string[];
}

/** Under this budget the first and last lines are as terse as they can be. */
const ROOMY_BUDGET = 1500;
/** We offer nothing that prints more than this: hosts cut it, and it would crowd out the task. */
const MOST_OFFERED_CHARACTERS = 16_000;

/** About what is printed with each step besides its text. */
const LABEL_CHARACTERS = 30;
/** Up to this many missing steps, or other chains, are named one by one. */
const MOST_NAMED = 3;
const GOAL_BYTES = 60;
/** A suggested budget is a round number, with room to spare. */
const BUDGET_STEP = 1000;

/** What a reader must be told is missing. A small brief has room only for what is `isVital`. */
const MUST_NOT_MISS: readonly { name: string; kinds: EntryKind[]; isVital?: true }[] = [
  { name: "constraints", kinds: ["constraint"], isVital: true },
  { name: "next items", kinds: ["next"], isVital: true },
  { name: "ruled out", kinds: ["dead end"] },
  { name: "recaps", kinds: ["recap"] },
  { name: "decisions and corrections", kinds: ["decision", "latest decision"] },
  { name: "open or needing a second look", kinds: ["unsettled"] },
];

export function titleLine(view: ChainView, budget: number): string {
  const { chain } = view;
  const status = statusLine(view);
  const shown = budget < ROOMY_BUDGET ? status.replace(/, last written.*/, "") : status;
  return `Reasoning record ${chain.header.chain}: ${whoseNotes(view)}, ${shown}.`;
}

export function bodyLines(entries: readonly Entry[], packed: Packed): string[] {
  const shown = packed.size > 0 ? entries.filter((entry) => packed.has(entry)) : [];
  const bySection = Map.groupBy(shown, ({ section }) => section);
  const printed = new Set<string>();
  return SECTIONS.flatMap((section) => bySection.get(section) ?? []).flatMap((entry) => {
    const headings = headingsOf(entry).filter((heading) => !printed.has(heading));
    headings.forEach((heading) => printed.add(heading));
    return [...headings, packed.get(entry)?.text ?? ""];
  });
}

/** What did not get in whole. */
export interface Cuts {
  /** The entries that are left out altogether. */
  missing: Partial<Record<EntryKind, Entry[]>>;
  /** The steps that are shortened or left out. */
  steps: Step[];
  hasGoal?: boolean;
  hasPlan?: boolean;
  isAnyStepMissing?: boolean;
  isAnyStepShortened?: boolean;
}

export function cutsOf(entries: readonly Entry[], packed: Packed): Cuts {
  const cuts: Cuts = { missing: {}, steps: [] };
  entries.forEach((entry) => {
    const shown = packed.get(entry);
    if (shown?.isWhole) return;
    if (!shown) (cuts.missing[entry.kind] ??= []).push(entry);
    if (entry.steps) {
      cuts.steps.push(...entry.steps);
      if (shown) cuts.isAnyStepShortened = true;
      else cuts.isAnyStepMissing = true;
    } else if (entry.kind === "goal") cuts.hasGoal = true;
    else if (entry.section === "Plan") cuts.hasPlan = true;
  });
  return cuts;
}

/** Which of the steps that a reader must not miss are missing altogether. */
function missingLine({ missing }: Cuts, isRoomy: boolean): string[] {
  const groups = MUST_NOT_MISS.filter(({ isVital }) => isRoomy || isVital).flatMap(
    ({ name, kinds }) => {
      const entries = kinds.flatMap((kind) => missing[kind] ?? []);
      if (entries.length === 0) return [];
      if (entries.length > MOST_NAMED) return `${name} (${plural(entries.length, "step")})`;
      const numbers = entries.map(({ steps, priority }) => `#${steps?.[0]?.step ?? priority}`);
      return `${name} (${numbers.join(", ")})`;
    },
  );
  return groups.length > 0 ? [`Not shown: ${groups.join(", ")}.`] : [];
}

/** Notes that were asked for must not go missing unannounced. */
export function notesLeftOut({ missing }: Cuts, { wording, budget }: BriefOptions): string[] {
  const notes = missing["lasting note"];
  if (!notes) return [];
  const needed = notes.reduce((sum, entry) => sum + new Fitting(entry).at(Infinity).bytes, budget);
  const remedy = wording.raiseBudget({ budget: Math.ceil(2 * needed / BUDGET_STEP) * BUDGET_STEP });
  return [`Not shown: ${plural(notes.length, "more lasting note")}. ${remedy}`];
}

function othersLine({ others = [], budget, wording }: BriefOptions): string[] {
  if (others.length === 0) return [];
  const isRoomy = budget >= ROOMY_BUDGET;
  const shown = others.slice(0, isRoomy ? MOST_NAMED : 1).map(({ header }) =>
    isRoomy ? `${header.chain} ${printable(quote(header.goal, GOAL_BYTES))}` : header.chain
  );
  const more = others.length > shown.length ? ` and ${others.length - shown.length} more` : "";
  const remedy = isRoomy ? ` (${wording.switchChain({})})` : "";
  return [`Also open in this session: ${shown.join(", ")}${more}${remedy}.`];
}

/** Whether printing these would flood nobody. */
function isSmall(...lists: (readonly ({ text: string } | undefined)[])[]): boolean {
  let characters = 0;
  for (const item of lists.flat()) characters += item ? item.text.length + LABEL_CHARACTERS : 0;
  return characters <= MOST_OFFERED_CHARACTERS;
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
  cuts: Cuts,
  options: BriefOptions,
  mostRanges: number,
): string[] {
  const { chain } = view;
  const { steps, hasGoal = false, hasPlan = false, isAnyStepMissing, isAnyStepShortened } = cuts;
  const what = [
    hasGoal && "the goal",
    steps.length > 0 && plural(steps.length, "step"),
    hasPlan && "part of the plan",
  ].filter((words) => words !== false);
  if (what.length === 0) return [];
  const isMixed = hasGoal || hasPlan || (isAnyStepMissing && isAnyStepShortened);
  const plainFate = isAnyStepMissing ? "Left out" : "Shortened";
  const fate = isMixed ? "Shortened or left out" : plainFate;
  const thoughts = [...chain.tree.byId.values()].map((thought) => ({
    text: withOutcomes(thought),
  }));
  const planSize = isSmall(thoughts) ? "small" : "large";
  const where = options.wording.readRest({
    address: options.address,
    isAllSmall: isSmall([{ text: chain.header.goal }], chain.steps, thoughts),
    hasGoal,
    steps: offerOf(view, steps, mostRanges),
    plan: hasPlan ? planSize : undefined,
  });
  return [`${fate}: ${what.join(", ")}.${where && ` ${where}`}`];
}

export function closingLines(
  view: ChainView,
  cuts: Cuts,
  options: BriefOptions,
  mostRanges: number,
): string[] {
  const { budget, wording, address, cautions = [] } = options;
  const isRoomy = budget >= ROOMY_BUDGET;
  const last = cutsLine(view, cuts, options, mostRanges);
  const { head, lastStep } = view.chain;
  const onward = wording.carryOn({
    address,
    isConcluded: head.done === true,
    nextStep: lastStep + 1,
  });
  if (isRoomy || last.length === 0) last.push(onward);
  return cautions.concat(
    notesLeftOut(cuts, options),
    othersLine(options),
    missingLine(cuts, isRoomy),
    last.join(" "),
  );
}
