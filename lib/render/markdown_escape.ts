/**
 * A caller's text inside our Markdown. Code, lists and bold still render; HTML, links, images,
 * headings and tables cannot form. Every backtick is either escaped or part of code that we close,
 * so a reader's parser cannot disagree with us about where the code is.
 */
import { oneLine, printable } from "../base/text/safe.ts";

function longestRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

/** `<` and `&` become entities, which every renderer reads the same way. */
function escapeProse(text: string): string {
  return text.split(/(\*\*[^\s*][^*]{0,200}\*\*)/).map((piece, index) =>
    piece.replace(/[\\`[\]|~$]|(?<![A-Za-z\d])_|_(?![A-Za-z\d])/g, "\\$&").replaceAll("&", "&amp;")
      .replaceAll("<", "&lt;").replace(/\*/g, index % 2 === 1 ? "*" : "\\*")
  ).join("");
}

export function codeSpan(text: string): string {
  const ticks = "`".repeat(longestRun(text) + 1);
  return ticks.length > 1 ? `${ticks} ${text} ${ticks}` : ticks + text + ticks;
}

function escapeInline(line: string): string {
  return line.split(/((?<!`)`[^`]{1,2000}`(?!`))/).map((piece, index, pieces) => {
    if (index % 2 === 1) return piece;
    // GitHub would take a backtick into a bare address that touches it.
    const touchesCode = index < pieces.length - 1 && /(:\/\/|www\.)\S*$/.test(piece.slice(-2000));
    return escapeProse(piece) + (touchesCode ? " " : "");
  }).join("");
}

function escapeLine(line: string): string {
  const text = line.trim();
  const [, marker = "", rest = ""] = /^([-*+] +|\d{1,9}[.)] +)?(.*)$/s.exec(text) ?? [];
  const indent = marker ? " ".repeat(Math.min(3, line.length - line.trimStart().length)) : "";
  const body = escapeInline(rest).replace(/^[#>=+-]/, "\\$&").replace(/^(\d{1,9})([.)])/, "$1\\$2");
  return indent + (marker && `${marker.trim()} `) + body;
}

/** For a heading or a list item of ours. */
export function inlineText(text: string): string {
  return escapeInline(oneLine(text)).replace(/#$/, "\\#");
}

/** As a block quote, which keeps it apart from our own headings. */
export function quotedText(text: string): string {
  const rows: string[] = [];
  const lines = printable(text).split("\n");
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? "";
    const [, fence, language = ""] =
      /^ {0,3}(`{3,}|~{3,}) ?([\w+#-]{0,30})$/.exec(line.trimEnd()) ?? [];
    if (!fence) {
      // Two spaces keep the line break.
      rows.push(
        line.trim() === "" ? "" : escapeLine(line) + (lines[index + 1]?.trim() ? "  " : ""),
      );
      continue;
    }
    const start = ++index;
    while (index < lines.length && lines[index]?.trim() !== fence) index++;
    const code = lines.slice(start, index).join("\n");
    const ticks = "`".repeat(Math.max(3, longestRun(code) + 1));
    rows.push(`${ticks}${language}\n${code}\n${ticks}`);
  }
  return rows.join("\n").split("\n").map((row) => row === "" ? ">" : `> ${row}`).join("\n");
}
