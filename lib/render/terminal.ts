/** How text looks to a person at a terminal: wrapped, indented by branch, and coloured. */
import wrapAnsi from "wrap-ansi";
import type { Block, TextStyle, Tone } from "./text.ts";

const SGR: Record<Tone, string> = {
  "heading": "1",
  "quiet": "2",
  "good": "1;32",
  "live": "1",
  "open": "1;36",
  "stale": "1;33",
  "ruled out": "1;31",
  "revised": "2",
  "refuted": "2",
  "retracted": "2;9",
};

/** Long lines are hard to read however wide the window is. */
const WIDEST = 110;

export function terminalLook(columns: number, colour: boolean): TextStyle {
  const sgr = (code: string, text: string): string =>
    colour && text !== "" ? `\x1b[${code}m${text}\x1b[0m` : text;
  const paint = (tone: Tone, text: string): string => sgr(SGR[tone], text);

  function wrap(text: string, width: number): string[] {
    return text.replaceAll("\t", "    ").split("\n").flatMap((line) => {
      const indent = " ".repeat(Math.min(line.length - line.trimStart().length, width >> 1));
      return wrapAnsi(line, width - indent.length, { hard: true }).split("\n").map((row) =>
        indent + row
      );
    });
  }

  function block({ marker, notes, text, tone, level, onBranch }: Block): string {
    const isStep = level === undefined;
    const indent = onBranch
      ? `  ${sgr("35", "│")} `
      : "  ".repeat(Math.min(level ?? 0, columns >> 2));
    const hang = Math.min(Math.max(marker.length + 1, isStep ? 5 : 0), 12);
    const used = (onBranch ? 4 : indent.length) + Math.max(hang, Math.min(marker.length + 1, 30));
    const width = Math.max(16, Math.min(columns, WIDEST) - used);
    const isFaded = tone === "revised" || tone === "refuted" || tone === "retracted" ||
      tone === "heading";
    const paintNote = (row: string): string =>
      tone === "live" ? paint("quiet", row) : paint(tone, row);
    const rows = isStep
      ? [
        ...notes.length > 0 ? wrap(notes.join(" · "), width).map(paintNote) : [],
        ...wrap(text, width).map((row) => isFaded ? paint(tone, row) : row),
      ]
      : wrap(`[${notes.join(", ")}] ${text}`, width).map((row, index) =>
        index === 0 ? row.replace(/^\[.*?\]/, paintNote) : row
      );
    const lead = paint(tone, marker) + " ".repeat(Math.max(1, hang - marker.length));
    const lines = rows.map((row, index) => indent + (index === 0 ? lead : " ".repeat(hang)) + row);
    return lines.map((line) => line.trimEnd() + "\n").join("") + (isStep ? "\n" : "");
  }

  return { paint, block };
}
