/** The lasting notes of several summaries, less exact repeats and what a summary withdrew. */

import { byteLength } from "../base/text/shorten.ts";
import { type LastingNote, withoutLabel } from "./lasting_notes.ts";

/** Fewer opening words than this could be those of any note. */
const LEAST_QUOTED_BYTES = 6;
/** Where a withdrawal may stop quoting, and go on to say what holds now. */
const QUOTE_END = /["”」;:(（。，…]|[.,](?!\w)| [-–—→] |—/g;
const IN_QUOTES = /^["“「]([^"”」]+)/;

/** A text's words, without letter case, marks of emphasis or a leading article. */
export function wordsOf(text: string): string {
  const words = text.toLowerCase().replace(/['’`*]/g, "").split(
    /[\s"“”「」;:()（）。，…!?–—]+|[.,](?!\w)/,
  );
  // Chinese and Japanese have no spaces, so a quotation may end after any character.
  return words.join(" ").replace(/[\u3040-\u9fff]/g, " $& ").replace(/ +/g, " ").trim()
    .replace(/^(?:the|an?) /, "");
}

/** The ways to read a withdrawal as the opening of a note, the longest first. */
function openingsIn(withdrawal: string): string[] {
  const ends = [...withdrawal.matchAll(QUOTE_END)].map(({ index }) => index);
  return [withdrawal.length, ...ends.reverse()].map((end) => wordsOf(withdrawal.slice(0, end)));
}

/** The one note whose own words a withdrawal gives. Words that fit several notes name none. */
export function withdrawnBy<Note extends { text: string }>(
  withdrawal: string,
  notes: readonly Note[],
): Note | undefined {
  const text = withoutLabel(withdrawal);
  for (const opening of openingsIn(text)) {
    const same = notes.find((note) => wordsOf(note.text) === opening);
    if (same) return same;
    if (byteLength(opening) < LEAST_QUOTED_BYTES) continue;
    const [match, rival] = notes.filter((note) => wordsOf(note.text).startsWith(`${opening} `));
    if (match) return rival ? undefined : match;
  }
  // Quotation marks say that the words are a note's own, wherever in it they stand.
  const quoted = wordsOf(IN_QUOTES.exec(text)?.[1] ?? "");
  if (byteLength(quoted) < LEAST_QUOTED_BYTES) return undefined;
  const [match, rival] = notes.filter((note) => ` ${wordsOf(note.text)} `.includes(` ${quoted} `));
  return rival ? undefined : match;
}

export function isRepeatOf(one: LastingNote, other: LastingNote): boolean {
  return one.label === other.label && wordsOf(one.text) === wordsOf(other.text);
}

/** What stands once one more summary has had its say, oldest first. */
export function afterSummary(
  standing: readonly LastingNote[],
  notes: readonly LastingNote[],
): LastingNote[] {
  const claims = standing.filter(({ label }) => label !== "No longer true");
  const gone = new Set<LastingNote>();
  const added: LastingNote[] = [];
  for (const note of notes) {
    const withdrawn = note.label === "No longer true" ? withdrawnBy(note.text, claims) : undefined;
    // A withdrawal that names no note is kept, so that the reader can judge what it is about.
    if (withdrawn) gone.add(withdrawn);
    else added.push(note);
  }
  const kept = standing.filter((note) =>
    !gone.has(note) && !added.some((later) => isRepeatOf(later, note))
  );
  return kept.concat(added);
}
