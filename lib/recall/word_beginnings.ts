/**
 * Word forms in any language with an alphabet. Most languages inflect at the end, so a word is also
 * found by how it begins. English has a stemmer, so a text gets this only if it has other letters.
 */

import { withoutAccents } from "../base/text/terms.ts";

const LETTERS = { least: 3, most: 5 };
/** An ending is taken to be this long. */
const ENDING_LETTERS = 2;
/** A shorter word in ASCII is most likely English, and its beginning would match by chance. */
const LEAST_ASCII_LETTERS = 6;
/** An English text has fewer other letters than one in this many characters. */
const CHARACTERS_PER_OTHER_LETTER = 200;

const OTHER_LETTER = /[\xc0-\xd6\xd8-\xf6\xf8-\u0dff\u10a0-\u10ff\u1e00-\u1fff]/g;
const WORD = /[a-z\xdf-\xf6\xf8-\u0dff\u10a0-\u10ff\u1e00-\u1fff]+/g;

function wordsOf(text: string): string[] {
  const words = withoutAccents(text).toLowerCase().match(WORD) ?? [];
  return words.filter((word) => word.length >= LETTERS.least);
}

function beginning(word: string, letters: number): string {
  return `${word.slice(0, letters)}…`;
}

/** The terms that a text is indexed by, besides its words. */
export function beginningsIn(text: string): string[] {
  const otherLetters = text.match(OTHER_LETTER)?.length ?? 0;
  if (otherLetters * CHARACTERS_PER_OTHER_LETTER <= text.length) return [];
  return wordsOf(text).flatMap((word) => {
    const most = Math.min(LETTERS.most, word.length);
    return Array.from(
      { length: most - LETTERS.least + 1 },
      (_, less) => beginning(word, most - less),
    );
  });
}

/** One for each word of a question. */
export function beginningsAsked(question: string): string[] {
  return wordsOf(question)
    .filter((word) => word.length >= LEAST_ASCII_LETTERS || /[^a-z]/.test(word))
    .map((word) => {
      const stemLetters = Math.max(LETTERS.least, word.length - ENDING_LETTERS);
      return beginning(word, Math.min(LETTERS.most, stemLetters));
    });
}
