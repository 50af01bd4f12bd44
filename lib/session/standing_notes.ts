/** The lasting notes of several summaries, less exact repeats and what a summary withdrew. */

import { type LastingNote, quotedNote } from "./lasting_notes.ts";

/** Fewer words than this could stand in any note. A withdrawal that says nothing else may have one less. */
const LEAST_QUOTED_WORDS = 3;
/** Where a withdrawal may stop quoting and go on to what holds now, as at the dash in "is 10 — now 40". */
const QUOTE_END = /["”」;:(（。，…]|[.,](?!\w)| [-–—→] |—/g;
/** Spaces and punctuation, but not the point in "1.5" or "a.ts". */
const BETWEEN_WORDS = /[\s"“”「」;:()（）。，…!?–—]+|[.,](?!\w)/;
const EMPHASIS_OR_APOSTROPHE = /\*\*|['’`]/g;
const IN_QUOTES = /^["“「]([^"”」]+)/;

/** A text as it is compared: in lower case, with one space between words, and with no leading article. */
export function normalized(text: string): string {
  const words = text.toLowerCase().replace(EMPHASIS_OR_APOSTROPHE, "").split(BETWEEN_WORDS);
  // Chinese and Japanese have no spaces, so each character counts as a word.
  const spaced = words.join(" ").replace(/[\u3040-\u9fff]/g, " $& ");
  return spaced.replace(/ +/g, " ").trim().replace(/^(?:the|an?) /, "");
}

function wordCount(words: string): number {
  return words.split(" ").length;
}

/** The notes that a withdrawal's words open, for the longest reading of it that opens any. */
function openedBy<Note extends LastingNote>(withdrawal: string, notes: readonly Note[]): Note[] {
  const whole = normalized(withdrawal);
  const ends = [...withdrawal.matchAll(QUOTE_END)].map(({ index }) => index).reverse();
  for (const opening of [whole, ...ends.map((end) => normalized(withdrawal.slice(0, end)))]) {
    const same = notes.filter(({ text }) => normalized(text) === opening);
    if (same.length > 0) return same;
    const isEnough = wordCount(opening) >= LEAST_QUOTED_WORDS - Number(opening === whole);
    const opened = notes.filter(({ text }) => normalized(text).startsWith(`${opening} `));
    if (isEnough && opened.length > 0) return opened;
  }
  return [];
}

/** Quotation marks say that the words are a note's own, wherever in it they stand. */
function quotedBy<Note extends LastingNote>(withdrawal: string, notes: readonly Note[]): Note[] {
  const quoted = normalized(IN_QUOTES.exec(withdrawal)?.[1] ?? "");
  if (wordCount(quoted) < LEAST_QUOTED_WORDS) return [];
  return notes.filter(({ text }) => ` ${normalized(text)} `.includes(` ${quoted} `));
}

/** The one note whose own words a withdrawal gives. Words that fit several notes name none. */
export function withdrawnBy<Note extends LastingNote>(
  withdrawal: string,
  notes: readonly Note[],
): Note | undefined {
  const { label, text } = quotedNote(withdrawal);
  const candidates = notes.filter((note) => label === undefined || note.label === label);
  const opened = openedBy(text, candidates);
  const [match, rival] = opened.length > 0 ? opened : quotedBy(text, candidates);
  return rival ? undefined : match;
}

function isRepeatOf(one: LastingNote, other: LastingNote): boolean {
  return one.label === other.label && normalized(one.text) === normalized(other.text);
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
