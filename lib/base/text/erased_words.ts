/**
 * Knowing an erased text again without keeping it. Its marks are digests of each word that could be a
 * secret, and of each run of words that is too long to recur by chance.
 */

import { digest } from "../hash.ts";
import { REDACTED } from "./wording.ts";
import { LABEL_WORD } from "./credential_labels.ts";
import { lookOf } from "./secret_values.ts";

interface Word {
  text: string;
  start: number;
  end: number;
}

/** An ideograph or a syllable stands for a word, in scripts that have no spaces. */
const WORD = /[\u3040-\ud7af]|[\w\xc0-\u1fff](?:[\w\xc0-\u1fff.@#$%^&*!+/-]*[\w\xc0-\u1fff])?/g;
const SYLLABLE_LETTERS = 3;
/** Shorter words come and go as a sentence is retold. */
const LEAST_WORD_LETTERS = 4;
const RUN_LETTERS = 22;
const LEAST_VALUE_LETTERS = 6;
/** What stands before a plain word that is given as a value. */
const GIVES_VALUE = new RegExp(
  `(?:${LABEL_WORD.source}|code|pin|phrase)(?: \\w+){0,3}?(?: is| was|[:=])[ *\`'"]*$`,
  "i",
);
const LOOK_BACK = 60;

function lettersOf({ text }: Word): number {
  return /[\u3040-\ud7af]/.test(text) ? SYLLABLE_LETTERS : text.length;
}

function wordsIn(text: string): Word[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    text: word.toLowerCase(),
    start: index,
    end: index + word.length,
  })).filter((word) =>
    word.text.length >= LEAST_WORD_LETTERS || lettersOf(word) > word.text.length
  );
}

function runFrom(words: readonly Word[], first: number): Word | undefined {
  let [letters, text] = [0, ""];
  for (let index = first, word = words[index]; word; word = words[++index]) {
    letters += lettersOf(word);
    text += ` ${word.text}`;
    if (letters >= RUN_LETTERS && index > first) {
      return { text, start: words[first]?.start ?? 0, end: word.end };
    }
  }
  return undefined;
}

function couldBeSecret(text: string, { start, end }: Word): boolean {
  const word = text.slice(start, end);
  if (GIVES_VALUE.test(text.slice(Math.max(0, start - LOOK_BACK), start))) return true;
  const look = lookOf(word);
  if (look !== "plain") return look !== "none" && look !== "code";
  return word.length >= LEAST_VALUE_LETTERS && (/\d|-.*-/.test(word) || word === text);
}

export function marksOfErased(text: string): string[] {
  const words = wordsIn(text);
  const runs = words.flatMap((_, first) => runFrom(words, first) ?? []);
  const values = words.filter((word) => couldBeSecret(text, word));
  return [...values, ...runs].map((part) => digest(part.text));
}

export function withoutErased(text: string, marks: ReadonlySet<string>): string {
  if (marks.size === 0) return text;
  const words = wordsIn(text);
  let [shown, from] = ["", 0];
  words.forEach((word, index) => {
    const erased = [runFrom(words, index), word].find((part) =>
      part && marks.has(digest(part.text))
    );
    if (!erased) return;
    if (erased.start >= from) shown += text.slice(from, erased.start) + REDACTED;
    from = Math.max(from, erased.end);
  });
  return shown + text.slice(from);
}

/** A copy of plain data with every text in it treated so. */
export function allWithoutErased<T>(value: T, marks: ReadonlySet<string>): T {
  if (typeof value === "string") return withoutErased(value, marks) as T;
  if (marks.size === 0 || typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => allWithoutErased(item, marks)) as T;
  const fields = Object.entries(value).map(([key, field]) => [key, allWithoutErased(field, marks)]);
  return Object.fromEntries(fields);
}
