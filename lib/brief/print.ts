/** The brief's first and last lines: what it is, what it left out, and how to go on. */
import { asLines, oneLine, printable } from "../base/text/safe.ts";
import { byteLength, cutEnd } from "../base/text/shorten.ts";
import { minuteOf, plural, quote } from "../base/text/wording.ts";
import type { Tip } from "../chain/chain.ts";
import { chainRow, statusLine } from "../chain/labels.ts";
import type { Contents } from "./candidates.ts";
import { isWhole, type Packed } from "./entry.ts";

/** Who reads the brief. In a shell, `selector` is the flag that a command needs to mean this chain. */
export type Reader = { via: "shell"; selector: string } | { via: "mcp" };

export interface BriefOptions {
  /** In UTF-8 bytes, the final line feed included. */
  budget: number;
  reader: Reader;
  /** The session's other open chains. */
  others: readonly Tip[];
  damagedLines: number;
}

/** Under this budget the frame is as terse as it can be. */
const ROOMY_BUDGET = 1500;
/** Hosts cut a command's output at about this many characters. */
const TOO_LONG_TO_SHOW = 30_000;

export function titleLine(tip: Tip): string {
  return `Reasoning record ${tip.header.chain}: the agent's own notes, ${statusLine(tip)}.`;
}

/** Ascending numbers as at most `most` ranges. Where there are more, the narrowest gaps close. */
function asRanges(numbers: readonly number[], most: number): string[] {
  const gapBefore = (index: number): number =>
    (numbers[index] ?? 0) - (numbers[index - 1] ?? Infinity);
  const gaps: number[] = [];
  for (let index = 1; index < numbers.length; index++) if (gapBefore(index) > 1) gaps.push(index);
  const widest = gaps.sort((a, b) => gapBefore(b) - gapBefore(a)).slice(0, most - 1);
  return [0, ...widest.sort((a, b) => a - b)].map((start, place, starts) => {
    const [from, to] = [numbers[start], numbers[(starts[place + 1] ?? numbers.length) - 1]];
    return from === to ? `${from}` : `${from}-${to}`;
  });
}

/** The steps that are not shown whole. */
interface Cuts {
  numbers: number[];
  characters: number;
  /** Those that are not shown at all, by section. */
  missing: Map<string, number[]>;
}

function cutsOf({ steps, entries }: Contents, packed: Packed): Cuts {
  const cuts: Cuts = { numbers: [], characters: 0, missing: new Map() };
  steps.forEach(({ step, text, kind }, index) => {
    const entry = entries[index];
    if (!entry || isWhole(packed, entry)) return;
    cuts.numbers.push(step);
    cuts.characters += text.length;
    if (packed.has(entry)) return;
    const group = kind === "decision" && !(entry.section in WORTH_NAMING)
      ? "Decisions"
      : entry.section;
    if (!cuts.missing.get(group)?.push(step)) cuts.missing.set(group, [step]);
  });
  return cuts;
}

const WORTH_NAMING = {
  "Constraints": "constraints",
  "Ruled out": "ruled out",
  "Decisions": "decisions",
  "Needs a second look": "needing a second look",
  "Open": "open",
};

/** Which of the steps that a reader must not miss are missing altogether. */
function missingLine({ missing }: Cuts, isRoomy: boolean): string[] {
  const groups = Object.entries(WORTH_NAMING).flatMap(([section, name]) => {
    const numbers = missing.get(section);
    if (!numbers || (!isRoomy && section !== "Constraints")) return [];
    return [
      `${name} (${
        numbers.length > 3 ? plural(numbers.length, "step") : `#${numbers.join(", #")}`
      })`,
    ];
  });
  return groups.length > 0 ? [`Not shown: ${groups.join(", ")}.`] : [];
}

function othersLine({ others, budget, reader }: BriefOptions): string[] {
  if (others.length === 0) return [];
  const shown = others.slice(0, budget < ROOMY_BUDGET ? 1 : 3).map(({ header }) =>
    budget < ROOMY_BUDGET ? header.chain : `${header.chain} ${printable(quote(header.goal, 60))}`
  );
  const more = others.length > shown.length ? ` and ${others.length - shown.length} more` : "";
  const how = reader.via === "shell" && budget >= ROOMY_BUDGET ? " (`think use ID` switches)" : "";
  return [`Also open in this session: ${shown.join(", ")}${more}${how}.`];
}

/** Where the rest is, and how to go on, in commands. */
function shellAdvice(
  tip: Tip,
  contents: Contents,
  packed: Packed,
  cuts: Cuts,
  selector: string,
  budget: number,
): [where: string, onward: string] {
  const isRoomy = budget >= ROOMY_BUDGET;
  const flag = byteLength(selector) <= budget / 16 ? oneLine(selector.trim()) : "--file PATH";
  const command = (words: string): string => `\`think ${words} ${flag}`.trimEnd() + "`";
  const commands = !isWhole(packed, contents.goal) ? [command("show")] : [
    ...cuts.numbers.length > 0
      ? [command(`show ${asRanges(cuts.numbers, isRoomy ? 8 : 2).join(" ")}`)]
      : [],
    ...contents.plan.some((entry) => !isWhole(packed, entry)) ? [command("fractal tree")] : [],
  ];
  const caution = isRoomy && cuts.characters > TOO_LONG_TO_SHOW
    ? ` That is about ${
      Math.round(cuts.characters / 1000)
    },000 characters; \`think show N\` and \`think search WORDS\` print less.`
    : "";
  return [
    `${commands.join(" and ")} ${commands.length > 1 ? "print" : "prints"} them.${caution}`,
    `${command("add")} ${tip.head.done ? "reopens" : "continues"} the record.`,
  ];
}

export function closingLines(
  tip: Tip,
  contents: Contents,
  packed: Packed,
  options: BriefOptions,
): string[] {
  const { reader, budget, damagedLines } = options;
  const isRoomy = budget >= ROOMY_BUDGET;
  const cuts = cutsOf(contents, packed);
  const missingCount = [...cuts.missing.values()].reduce((sum, { length }) => sum + length, 0);
  const what = [
    ...isWhole(packed, contents.goal) ? [] : ["the goal"],
    ...cuts.numbers.length > 0 ? [plural(cuts.numbers.length, "step")] : [],
    ...contents.plan.some((entry) => !isWhole(packed, entry)) ? ["part of the plan"] : [],
  ];
  let fate = "Shortened or left out";
  if (what.length === 1 && cuts.numbers.length > 0 && missingCount === 0) fate = "Shortened";
  if (what.length === 1 && missingCount > 0 && missingCount === cuts.numbers.length) {
    fate = "Left out";
  }
  const [where, onward] = reader.via === "shell"
    ? shellAdvice(tip, contents, packed, cuts, reader.selector, budget)
    : [
      "The resource thoughts://chain has everything.",
      `The next thoughtNumber is ${tip.lastStep + 1}.`,
    ];
  const leftOut = `${fate}: ${what.join(", ")}. ${where}`;
  return [
    ...damagedLines > 0 ? [`Unreadable in the log: ${plural(damagedLines, "line")}.`] : [],
    ...othersLine(options),
    ...missingLine(cuts, isRoomy),
    what.length === 0 ? onward : isRoomy ? `${leftOut} ${onward}` : leftOut,
  ];
}

/** What stands in for a brief when we cannot tell which chain is meant: goals, never steps. */
export function chainChoice(
  intro: string,
  chains: readonly Tip[],
  advice: string,
  budget: number,
): string {
  const share = Math.floor((budget - byteLength(intro + advice) - 2) / chains.length) - 1;
  return asLines([intro, ...chains.map((tip) => cutEnd(chainRow(tip), share)), advice]);
}

/** Tells a session with no chain of its own that there is one to pick up. */
export function openChainLine({ header, updatedAt }: Tip): string {
  const goal = cutEnd(oneLine(header.goal.slice(0, 1000)).replaceAll('"', "'"), 200);
  return `This project has an open reasoning record, last written ${
    minuteOf(updatedAt)
  }, with the goal ` +
    `"${goal}". If that is this task, \`think use ${header.chain}\` resumes it.`;
}
