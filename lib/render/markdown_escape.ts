/**
 * A caller's text inside our Markdown. Code, lists and bold still render; HTML, links, images,
 * headings and tables cannot form. Every backtick is either escaped or part of code that we close,
 * so a reader's parser cannot disagree with us about where the code is.
 */
import { oneLine } from "../base/text/safe.ts";
import { blocksOf, type ListItem, type ProseBlock } from "./prose/blocks.ts";
import { type Span, spansOf } from "./prose/spans.ts";

function longestRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

function entity(character: string): string {
  return `&#${character.codePointAt(0)};`;
}

/** `<` and `&` become entities, which every renderer reads the same way. */
function escapeProse(text: string): string {
  return text.replace(/[\\`[\]|~$*]|(?<![A-Za-z\d])_|_(?![A-Za-z\d])/g, "\\$&")
    .replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

export function codeSpan(text: string): string {
  const ticks = "`".repeat(longestRun(text) + 1);
  const pad = ticks.length > 1 || /^ .*\S.* $/.test(text) ? " " : "";
  return ticks + pad + text + pad + ticks;
}

function spansText(spans: readonly Span[]): string {
  return spans.map((span, index) => {
    if (span.type === "bold") return `**${spansText(span.spans)}**`;
    if (span.type === "code") return codeSpan(span.text);
    const [before, after] = [spans[index - 1], spans[index + 1]];
    let text = escapeProse(span.text);
    // Markdown sees no bold between punctuation and a letter, as in Chinese. An entity is no letter.
    if (before?.type === "bold") text = text.replace(/^[^\s\p{ASCII}\p{P}]/u, entity);
    if (after?.type === "bold") text = text.replace(/[^\s\p{ASCII}\p{P}]$/u, entity);
    // GitHub would take a backtick into a bare address that touches it.
    const touchesCode = after?.type === "code" && /(:\/\/|www\.)\S*$/.test(text.slice(-2000));
    return touchesCode ? `${text} ` : text;
  }).join("");
}

function escapeLine(line: string): string {
  const indent = line.slice(0, line.search(/\S/)).replaceAll("\t", "    ");
  return "&nbsp;".repeat(indent.length) +
    spansText(spansOf(line.trim())).replace(/^[#>=+-]/, "\\$&").replace(
      /^(\d{1,9})([.)])/,
      "$1\\$2",
    );
}

/** Two spaces keep a line break. */
function paragraph(lines: readonly string[], margin = ""): string {
  return lines.map(escapeLine).join(`  \n${margin}`);
}

/** Markdown would number a list afresh, so numbers stay text. */
function listText(items: readonly ListItem[]): string {
  if (items.some(({ marker }) => marker.length > 1)) {
    return paragraph(items.flatMap(({ marker, indent, lines: [first, ...rest] }) => [
      `${" ".repeat(indent)}${marker} ${first}`,
      ...rest.map((line) => " ".repeat(indent + marker.length + 1) + line),
    ]));
  }
  return items.map(({ indent, lines }) => {
    const margin = indent > (items[0]?.indent ?? 0) ? "  " : "";
    return `${margin}- ${paragraph(lines, `${margin}  `)}`;
  }).join("\n");
}

function fenced(lines: readonly string[], language = ""): string {
  const code = lines.join("\n");
  const ticks = "`".repeat(Math.max(3, longestRun(code) + 1));
  // A bar would let the line pass for the head of a table.
  return `${ticks}${language.replaceAll("|", " ")}\n${code}\n${ticks}`;
}

function blockText(block: ProseBlock): string {
  switch (block.type) {
    case "lines":
      return paragraph(block.lines);
    case "heading":
      return escapeLine(
        spansOf(`**${block.text}**`).every(({ type }) => type === "bold")
          ? `**${block.text}**`
          : block.text,
      );
    case "list":
      return listText(block.items);
    case "code":
      return fenced(block.lines, block.language);
    case "table":
      // Renderers drop a row's extra cells, and split one at a pipe within code.
      return fenced(block.lines);
  }
}

/** For a heading or a list item of ours. */
export function inlineText(text: string): string {
  return spansText(spansOf(oneLine(text))).replace(/#$/, "\\#");
}

/** As a block quote, which keeps it apart from our own headings. */
export function quotedText(text: string): string {
  return blocksOf(text).map(blockText).join("\n\n").split("\n")
    .map((row) => row === "" ? ">" : `> ${row}`).join("\n");
}
