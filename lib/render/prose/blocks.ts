/**
 * A text's code blocks, tables, lists and headings; every other line stays as it was written. Our
 * own, because a Markdown parser drops cells, indentation and list numbers.
 */
import { printable } from "../../base/text/safe.ts";
import { withCodeBlanked } from "./spans.ts";

export interface ListItem {
  /** As typed: "-", "*" or "12." */
  marker: string;
  indent: number;
  lines: string[];
}

export type ProseBlock =
  | { type: "lines"; lines: string[] }
  | { type: "heading"; text: string }
  | { type: "code"; language: string; lines: string[] }
  | { type: "table"; rows: string[][]; lines: string[] }
  | { type: "list"; items: ListItem[] };

/** Its margin, which may hold a list's marker, its marks, and what follows them. */
const FENCE = /^([ \t]*(?:(?:[-*]|\d{1,3}[.)]) +)?)(`{3,}(?=[^`]*$)|~{3,}(?!~))(.*)$/;
/** The rule under the titles of a table from `psql`, and the frame of one from `mysql` or `sqlite3`. */
const ALIGNED_RULE = /^\s*-+(?:\+-+)+\s*$/;
const FRAME = /^\s*(?:\+[-=+]+\+|[┌╭][─┬]+[┐╮])\s*$/;
/** A single `#` is as likely a comment. */
const HEADING = /^#{2,6} +([^#\s].*)$/;
const ITEM = /^( {0,12})([-*]|\d{1,3}[.)]) +([^*\s-].*|\*\*\S.*)$/;
const RULE_CELL = /^:?-+:?$/;

/** The block that starts at a line, and how many lines it takes. */
type Reader = (lines: readonly string[], at: number) => [ProseBlock, number] | undefined;

function runFrom(lines: readonly string[], at: number, test: (line: string) => boolean): string[] {
  let end = at;
  while (end < lines.length && test(lines[end] ?? "")) end++;
  return lines.slice(at, end);
}

const readCode: Reader = (lines, at) => {
  const [, margin = "", fence, rest = ""] = FENCE.exec(lines[at] ?? "") ?? [];
  if (!fence) return undefined;
  const closes = new RegExp(`^[ \\t]{0,${margin.length + 3}}${fence[0]}{${fence.length},}[ \\t]*$`);
  const body = runFrom(lines, at + 1, (line) => !closes.test(line));
  const isClosed = at + 1 + body.length < lines.length;
  // Compilers underline with tildes, and some documents do their headings.
  const mayUnderline = fence[0] === "~" && (fence.length > 3 || margin !== "");
  const isIntroduced = /^ ?\w/.test(rest) || /(?:^|[:：.])\s*$/.test(lines[at - 1] ?? "");
  if (
    (mayUnderline && !(isClosed && isIntroduced && margin.length < 4)) ||
    (!isClosed && body.length === 0)
  ) return undefined;
  const unindent = new RegExp(`^[ \\t]{0,${margin.length}}`);
  const language = `${rest.replaceAll("`", "'")} ${margin}`.trim().replace(/ +[-*]$|^[-*]$/, "");
  return [
    { type: "code", language, lines: body.map((line) => line.replace(unindent, "")) },
    body.length + 2,
  ];
};

/** Its columns line up only in a font of fixed width. */
const readAlignedTable: Reader = (lines, at) => {
  const isTitled = lines[at]?.includes("|") && ALIGNED_RULE.test(lines[at + 1] ?? "");
  if (!isTitled && !FRAME.test(lines[at] ?? "")) return undefined;
  const rows = runFrom(
    lines,
    at,
    (line) => /[|│]|^\s*[-+├└╰┌╭][-=+─┼┴┬]+|^\(\d+ rows?\)/.test(line),
  );
  return [{ type: "code", language: "", lines: rows }, rows.length];
};

function cellsOf(row: string): string[] {
  const line = row.trim();
  const bars = [...withCodeBlanked(line).matchAll(/(?<!\\)\|/g)].map(({ index }) => index);
  const cells = [-1, ...bars].map((bar, index) =>
    line.slice(bar + 1, bars[index]).trim().replaceAll("\\|", "|")
  );
  return cells.slice(Number(bars[0] === 0), bars.at(-1) === line.length - 1 ? -1 : undefined);
}

const readTable: Reader = (lines, at) => {
  const [head = "", rule = ""] = [lines[at], lines[at + 1]];
  if (!head.includes("|") || !rule.includes("|") || !rule.includes("-")) return undefined;
  if (!cellsOf(rule).every((cell) => RULE_CELL.test(cell))) return undefined;
  const isBordered = head.trimStart().startsWith("|");
  const isRow = (line: string): boolean =>
    isBordered ? line.trimStart().startsWith("|") : line.includes("|");
  const body = runFrom(lines, at + 2, isRow);
  const rows = [head, ...body].map(cellsOf);
  return [{ type: "table", rows, lines: [head, rule, ...body] }, body.length + 2];
};

const readList: Reader = (lines, at) => {
  if (!ITEM.test(lines[at] ?? "")) return undefined;
  const isWithin = (line: string): boolean =>
    (ITEM.test(line) || /^ +\S/.test(line)) && (line === lines[at] || !FENCE.test(line));
  const run = runFrom(lines, at, isWithin);
  const isDiff = [lines[at - 1], lines[at + run.length]].some((line) => /^\+|^@@/.test(line ?? ""));
  if (isDiff) return [{ type: "lines", lines: run }, run.length];
  const items: ListItem[] = [];
  let margin = 0;
  for (const line of run) {
    const [, indent = "", marker, text = ""] = ITEM.exec(line) ?? [];
    if (marker) {
      items.push({ marker, indent: indent.length, lines: [text] });
      margin = line.length - text.length;
    } else items.at(-1)?.lines.push(line.slice(Math.min(margin, line.search(/\S/))));
  }
  return [{ type: "list", items }, run.length];
};

const readHeading: Reader = (lines, at) => {
  const text = HEADING.exec(lines[at] ?? "")?.[1];
  return text === undefined ? undefined : [{ type: "heading", text }, 1];
};

export function blocksOf(text: string): ProseBlock[] {
  const lines = printable(text).split("\n");
  const blocks: ProseBlock[] = [];
  let paragraph: string[] | undefined;
  for (let at = 0; at < lines.length;) {
    const line = lines[at] ?? "";
    const [block, length] = readCode(lines, at) ?? readAlignedTable(lines, at) ??
      readTable(lines, at) ?? readList(lines, at) ??
      readHeading(lines, at) ??
      [{ type: "lines", lines: [line] }, 1];
    at += length;
    if (line.trim() === "") paragraph = undefined;
    else if (paragraph && block.type === "lines") {
      block.lines.forEach((each) => paragraph?.push(each));
    } else {
      blocks.push(block);
      paragraph = block.type === "lines" ? block.lines : undefined;
    }
  }
  return blocks;
}
