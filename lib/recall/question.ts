/** What is asked of recall, and holding a text against it word for word. */

import { ASCII_WORD, termsOf } from "../base/text/terms.ts";
import { partsOfPath } from "./passage.ts";

export interface Question {
  /** It may be empty where something else narrows the search. */
  question: string;
  /** The same question in other words. */
  wordings?: readonly string[];
  /** A file or a folder, from the project's root. */
  path?: string;
  /** In ms. */
  since?: number;
  until?: number;
}

/** A shorter phrase turns up by chance. */
const LEAST_PHRASE_CHARACTERS = 12;
const IDENTIFIER = /[_./:\d-]|[a-z][A-Z]/;
const QUOTATION = /[`"]([^`"]{8,})[`"]/g;

/** A text without what differs between two copies of it: letter case, spacing and quotation marks. */
export function flattened(text: string): string {
  return text.toLowerCase().replace(/[\s`"']+/g, " ").trim();
}

/** Returns a test of whether a text holds the question word for word, or a quotation that is in it. */
export function exactMatcher(question: string): (text: string) => boolean {
  const whole = flattened(question);
  const literals = [...question.matchAll(QUOTATION)].map(([, words = ""]) => flattened(words));
  const isLiteral = whole.includes(" ")
    ? whole.length >= LEAST_PHRASE_CHARACTERS
    : IDENTIFIER.test(question);
  if (isLiteral) literals.push(whole);
  return (text) => literals.some((literal) => flattened(text).includes(literal));
}

/** Returns a test of whether some of a question's terms, given as bits, make up a whole word of it. */
export function wholeWordMatcher(
  question: string,
  terms: readonly string[],
): (matches: number) => boolean {
  const bitsOf = (some: readonly string[]): number =>
    some.reduce((bits, term) => terms.includes(term) ? bits | 1 << terms.indexOf(term) : bits, 0);
  const words = (question.match(ASCII_WORD) ?? []).map((word) => termsOf(word));
  // The terms of a word with several parts are those parts, and then the whole.
  const partsOfWords = words.filter((word) => word.length > 1).map((word) =>
    bitsOf(word.slice(0, -1))
  );
  const plainWords = bitsOf(words.flatMap((word) => word.slice(-1)));
  const fragments = partsOfWords.reduce((all, parts) => all | parts, 0) & ~plainWords;
  return (matches) =>
    (matches & ~fragments) !== 0 ||
    partsOfWords.some((parts) => parts !== 0 && (matches & parts) === parts);
}

/** Whether a path is the wanted file, or lies in the wanted folder. That may be given in part, as `index.ts`. */
export function isAtOrUnder(path: string, wanted: string): boolean {
  const framed = (text: string): string => `/${partsOfPath(text).join("/")}/`;
  return framed(path).includes(framed(wanted));
}

/** A text may give less of the path than is wanted, as long as it has the file's own name. */
export function namesFile(text: string, wanted: string): boolean {
  const wantedPath = `/${partsOfPath(wanted).join("/")}`;
  const paths = (text.match(/[\p{L}\d_@.~/\\-]+/gu) ?? []).map((word) => word.replace(/\.+$/, ""));
  // A bare word, such as "docs", is seldom meant as a folder.
  return paths.filter((path) => /[./\\]/.test(path) || path === wanted).some((path) =>
    isAtOrUnder(path, wanted) || wantedPath.endsWith(`/${partsOfPath(path).join("/")}`)
  );
}
