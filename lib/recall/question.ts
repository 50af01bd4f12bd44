/** What is asked of recall, and holding a text against it word for word. */

export interface Question {
  /** It may be empty where something else narrows the search. */
  question: string;
  /** From the project's root. */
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

/** A path's parts from its file's name upwards. */
function partsUpwards(path: string): string[] {
  return path.split(/[/\\]/).filter((part) => !/^\.*$/.test(part)).reverse();
}

/** Whether a path may be the wanted one, which is given from the root. It may say less of it, or more. */
export function isSameFile(path: string, wanted: string): boolean {
  const [parts, wantedParts] = [partsUpwards(path), partsUpwards(wanted)];
  const shared = parts.slice(0, wantedParts.length);
  return shared.length > 0 && shared.every((part, index) => part === wantedParts[index]);
}

export function namesFile(text: string, wanted: string): boolean {
  const words = text.match(/[\w@.~/\\-]+/g) ?? [];
  return words.some((word) => isSameFile(word.replace(/\.+$/, ""), wanted));
}
