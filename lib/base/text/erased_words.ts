/**
 * Knowing an erased text again without keeping it. Its marks are digests of each word that could be a
 * secret, and of each run of words that is too long to recur by chance.
 */

import { digest } from "../hash.ts";
import { REDACTED } from "./wording.ts";
import { LABEL_WORD } from "./secret_labels.ts";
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
const LEAST_VALUE_LENGTH = 6;
const MOST_VALUE_LENGTH = 1000;
/** Without the quotes and the punctuation around it. */
const BETWEEN_SPACES = /[^\s"'`*(]\S{0,1000}[^\s"'`*).,;:]/g;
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

function couldBeSecret(text: string, { 0: value, index }: RegExpExecArray): boolean {
  const look = lookOf(value);
  if (look === "none" || value.length > MOST_VALUE_LENGTH) return false;
  if (value.length < LEAST_VALUE_LENGTH) return /^\d{4,5}$/.test(value) && isGiven(text, index);
  if (isGiven(text, index) || !/\s/.test(text)) return true;
  return look !== "plain" && look !== "code" || /\d|-.*-/.test(value);
}

function isGiven(text: string, index: number): boolean {
  return GIVES_VALUE.test(text.slice(Math.max(0, index - LOOK_BACK), index));
}

/** A value's mark has its length, since it may turn up inside an address or a flag. */
function markOfValue(value: string): string {
  return `${value.length}_${digest(value)}`;
}

export function marksOfErased(text: string): string[] {
  const words = wordsIn(text);
  const runs = words.flatMap((_, first) => runFrom(words, first) ?? []);
  const values = [...text.matchAll(WORD), ...text.matchAll(BETWEEN_SPACES)].filter((match) =>
    couldBeSecret(text, match)
  );
  return [...values.map(([value]) => markOfValue(value)), ...runs.map((run) => digest(run.text))];
}

const knownLengths = new WeakMap<ReadonlySet<string>, number[]>();

function valueLengths(marks: ReadonlySet<string>): number[] {
  const lengths = knownLengths.get(marks) ??
    [...new Set([...marks].filter((mark) => mark.includes("_")).map((mark) => parseInt(mark)))];
  knownLengths.set(marks, lengths);
  return lengths;
}

function erasedValues(text: string, marks: ReadonlySet<string>): Word[] {
  const found: Word[] = [];
  for (const { 0: chunk, index } of text.matchAll(/\S+/g)) {
    for (const length of valueLengths(marks)) {
      for (let from = 0; from + length <= chunk.length; from++) {
        const value = chunk.slice(from, from + length);
        if (marks.has(markOfValue(value))) {
          found.push({ text: value, start: index + from, end: index + from + length });
        }
      }
    }
  }
  return found;
}

export function withoutErased(text: string, marks: ReadonlySet<string>): string {
  if (marks.size === 0) return text;
  const words = wordsIn(text);
  const runs = words.flatMap((_, first) => runFrom(words, first) ?? []).filter((run) =>
    marks.has(digest(run.text))
  );
  let [shown, from] = ["", 0];
  for (
    const { start, end } of [...runs, ...erasedValues(text, marks)].sort((a, b) =>
      a.start - b.start
    )
  ) {
    if (start >= from) shown += text.slice(from, start) + REDACTED;
    from = Math.max(from, end);
  }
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
