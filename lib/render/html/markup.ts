/** A template tag that escapes every value, unless it is markup that the tag itself made. */
import { printable } from "../../base/text/safe.ts";

export class Markup {
  constructor(readonly source: string) {}
}

type Value = Markup | string | number | false | undefined | readonly Value[];

function escapeHtml(text: string): string {
  return printable(text).replace(/[&<>"'\n]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function sourceOf(value: Value): string {
  if (value === undefined || value === false) return "";
  if (value instanceof Markup) return value.source;
  return typeof value === "object" ? value.map(sourceOf).join("") : escapeHtml(String(value));
}

/** The template's own line breaks and indentation are dropped; a value's are kept. */
export function markup(strings: TemplateStringsArray, ...values: Value[]): Markup {
  const tight = (piece: string): string => piece.replace(/\n\s*/g, "");
  return new Markup(strings.map((piece, index) => tight(piece) + sourceOf(values[index])).join(""));
}
