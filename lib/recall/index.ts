/**
 * A chain's notes as numbers: no text, only codes of terms. It is a flat list that is scanned, so
 * that one chain's can be replaced alone, and so that there is nothing to load but bytes.
 */
import { type Note, NOTE_KINDS, type NoteKind, type Role, ROLES } from "./notes.ts";
import { termCode, termsOf } from "./terms.ts";

/** For each note: its role, its kind, how many terms it has and how many are in its opening, and then their codes. */
export type Segment = Int32Array;

const NOTE_HEAD = 4;
const OPENING_CHARACTERS = 120;
/** Past this, a text's words add nothing but time. */
const MOST_CHARACTERS = 50_000;

export function segmentOf(notes: readonly Note[]): Segment {
  const numbers: number[] = [];
  for (const { role, kind, text, claim = "" } of notes) {
    const terms = termsOf(`${text.slice(0, MOST_CHARACTERS)} ${claim.slice(0, MOST_CHARACTERS)}`);
    const opening = text.slice(0, OPENING_CHARACTERS).split("\n", 1)[0] ?? "";
    numbers.push(
      ROLES.findIndex(([name]) => name === role),
      kind ? NOTE_KINDS.indexOf(kind) : -1,
      terms.length,
      opening === text ? terms.length : termsOf(opening).length,
    );
    for (const term of terms) numbers.push(termCode(term));
  }
  return Int32Array.from(numbers);
}

/** A note that has some of a question's terms. */
export interface Candidate {
  /** Which segment it is in, and its place among that chain's notes. */
  chain: number;
  place: number;
  role: Role;
  kind: NoteKind | undefined;
  length: number;
  /** The place among the question's terms of each one that it has, as often as it has it. */
  found: number[];
  /** How many of those are in its opening, which often names its subject. */
  inOpening: number;
  /** What `found` is for its chain's goal. */
  inGoal: readonly number[];
}

export interface Scan {
  candidates: Candidate[];
  notes: number;
  meanLength: number;
  /** For each of the question's terms, how many notes have it. */
  frequencies: number[];
}

/** `leastTerms` is how many different terms a candidate must have, with its chain's goal. */
export function scan(segments: readonly Segment[], terms: readonly string[], leastTerms = 1): Scan {
  const places = new Map(terms.map((term, place) => [termCode(term), place]));
  const mayMatch = new Uint8Array(1 << 16);
  for (const code of places.keys()) mayMatch[code & 0xffff] = 1;
  const result: Scan = { candidates: [], notes: 0, meanLength: 0, frequencies: terms.map(() => 0) };
  const lastSeenIn = new Int32Array(terms.length);
  let found: number[] = [];
  segments.forEach((segment, chain) => {
    let inGoal: number[] = [];
    for (let start = 0, place = 0; start < segment.length; place++) {
      const length = segment[start + 2] ?? 0;
      const end = start + NOTE_HEAD + length;
      const openingEnd = start + NOTE_HEAD + (segment[start + 3] ?? 0);
      let different = 0;
      let inOpening = 0;
      result.notes++;
      result.meanLength += length;
      for (let at = start + NOTE_HEAD; at < end; at++) {
        const code = segment[at] ?? 0;
        const term = mayMatch[code & 0xffff] ? places.get(code) : undefined;
        if (term === undefined) continue;
        found.push(term);
        if (at < openingEnd) inOpening++;
        if (lastSeenIn[term] === result.notes) continue;
        lastSeenIn[term] = result.notes;
        result.frequencies[term] = (result.frequencies[term] ?? 0) + 1;
        different++;
      }
      const role = ROLES[segment[start] ?? 0]?.[0] ?? "note";
      if (different > 0 && different + inGoal.length >= leastTerms) {
        result.candidates.push({
          chain,
          place,
          role,
          kind: NOTE_KINDS[segment[start + 1] ?? -1],
          length,
          found,
          inOpening,
          inGoal,
        });
      }
      if (role === "goal" && found.length > 0) inGoal = found;
      if (found.length > 0) found = [];
      start = end;
    }
  });
  result.meanLength /= result.notes || 1;
  return result;
}

/** How rare a term is, as BM25 has it. */
export function rarity(frequency: number, notes: number): number {
  return Math.log(1 + (notes - frequency + 0.5) / (frequency + 0.5));
}
