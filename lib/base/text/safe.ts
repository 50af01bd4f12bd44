/** Stored text on its way out: nothing in it may drive a terminal or reorder a line. */

// Controls other than tab and line feed, line separators, and the bidirectional overrides.
// deno-lint-ignore no-control-regex
const UNSAFE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

export function printable(text: string): string {
  return text.replace(UNSAFE, unicodeEscape);
}

/** Two spaces stand for a line break, so that no part of the text can pose as a line of ours. */
export function oneLine(text: string): string {
  const safe = printable(text);
  if (!safe.includes("\n")) return safe;
  return safe.split("\n").map((line) => line.trim()).filter((line) => line !== "").join("  ");
}

/** A branch name or thought id among our own words: quoted unless it is one plain word. */
export function nameOf(name: string): string {
  return /[\s"#()[\];,:]/.test(name) ? toJson(name) : printable(name);
}

/** JSON that parses to the same value, with the characters that `JSON.stringify` leaves escaped. */
export function toJson(value: unknown): string {
  return printable(JSON.stringify(value));
}

export function jsonLine(value: unknown): string {
  return toJson(value) + "\n";
}

export function asLines(lines: readonly string[]): string {
  return lines.map((line) => line + "\n").join("");
}
