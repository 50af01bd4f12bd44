/** The brief's first and last lines: what it is, what it left out, and how to go on. */
import type { Tip } from "../../domain/chain.ts";
import { byteLength, cutEnd } from "../../domain/shorten.ts";
import { minuteOf, plural, quote } from "../../domain/wording.ts";
import { statusLine } from "../labels.ts";
import { asLines, oneLine, printable } from "../safe.ts";
import { chainRow } from "../text.ts";
import { type Contents, entriesOf } from "./contents.ts";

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
export function asRanges(numbers: readonly number[], most: number): string[] {
  const gaps = numbers.map((number, index) => ({
    index,
    width: number - (numbers[index - 1] ?? number),
  }))
    .filter(({ width }) => width > 1).sort((a, b) => b.width - a.width).slice(0, most - 1);
  const starts = numbers.length === 0
    ? []
    : [0, ...gaps.map(({ index }) => index).sort((a, b) => a - b)];
  return starts.map((start, place) => {
    const [from, to] = [numbers[start], numbers[(starts[place + 1] ?? numbers.length) - 1]];
    return from === to ? `${from}` : `${from}-${to}`;
  });
}

const WORTH_NAMING = {
  "Constraints": "constraints",
  "Ruled out": "ruled out",
  "Needs a second look": "needing a second look",
  "Open": "open",
};

/** Which of the steps that a reader must not miss are missing altogether. */
function missingLine({ steps }: Contents, isRoomy: boolean): string[] {
  const groups = Object.entries(WORTH_NAMING).flatMap(([section, name]) => {
    const missing = steps.filter(({ entry }) => entry.section === section && entry.allowance === 0);
    if (missing.length === 0 || (!isRoomy && section !== "Constraints")) return [];
    const numbers = missing.map(({ step }) => `#${step.step}`).join(", ");
    return [`${name} (${missing.length > 3 ? plural(missing.length, "step") : numbers})`];
  });
  return groups.length > 0 ? [`Not shown: ${groups.join(", ")}.`] : [];
}

function fateOf(contents: Contents): string {
  const cut = entriesOf(contents).filter((entry) => !entry.isWhole);
  const missing = cut.filter(({ allowance }) => allowance === 0).length;
  return missing === 0
    ? "Shortened"
    : missing === cut.length
    ? "Left out"
    : "Shortened or left out";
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

export function closingLines(tip: Tip, contents: Contents, options: BriefOptions): string[] {
  const { reader, budget, damagedLines } = options;
  const isRoomy = budget >= ROOMY_BUDGET;
  const cut = contents.steps.filter(({ entry }) => !entry.isWhole).map(({ step }) => step);
  const ranges = asRanges(cut.map(({ step }) => step), isRoomy ? 8 : 2).join(" ");
  const cutLength = cut.reduce((sum, { text }) => sum + text.length, 0);
  const isPlanCut = contents.plan.some((entry) => !entry.isWhole);
  const what = [
    ...contents.goal.isWhole ? [] : ["the goal"],
    ...cut.length > 0 ? [plural(cut.length, "step")] : [],
    ...isPlanCut ? ["part of the plan"] : [],
  ].join(", ");
  let where = `The resource thoughts://chain has everything.`;
  let onward = `The next thoughtNumber is ${tip.lastStep + 1}.`;
  if (reader.via === "shell") {
    const fits = byteLength(reader.selector) <= budget / 16;
    const selector = fits ? printable(reader.selector).replaceAll("\n", " ") : " --file PATH";
    const show = contents.goal.isWhole && cut.length > 0 ? `think show ${ranges}` : "think show";
    const commands = [
      ...cut.length > 0 || !contents.goal.isWhole ? [`\`${show}${selector}\``] : [],
      ...isPlanCut && contents.goal.isWhole ? [`\`think fractal tree${selector}\``] : [],
    ];
    where = `${commands.join(" and ")} ${commands.length > 1 ? "print" : "prints"} them.`;
    if (isRoomy && cutLength > TOO_LONG_TO_SHOW) {
      where += ` That is about ${
        Math.round(cutLength / 1000)
      },000 characters; \`think show N\` and \`think search WORDS\` print less.`;
    }
    onward = `\`think add${selector}\` ${tip.head.done ? "reopens" : "continues"} the record.`;
  }
  const leftOut = what === "" ? [] : [`${fateOf(contents)}: ${what}. ${where}`];
  return [
    ...damagedLines > 0 ? [`Unreadable in the log: ${plural(damagedLines, "line")}.`] : [],
    ...othersLine(options),
    ...missingLine(contents, isRoomy),
    [...leftOut, ...isRoomy || what === "" ? [onward] : []].join(" "),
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
