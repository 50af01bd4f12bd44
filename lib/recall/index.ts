/**
 * A chain's notes as numbers: no text, only codes of terms. It is a flat list that is scanned, so
 * that one chain's can be replaced alone, and so that there is nothing to load but bytes.
 */
import { type Note, NOTE_KINDS, type NoteKind, type Role, ROLES } from "./notes.ts";
import { termCode, termsOf } from "../base/text/terms.ts";

/** For each note: the numbers below, and then the codes of its text's terms and of its claim's. */
export type Segment = Int32Array;

const ROLE = 0;
const KIND = 1;
/** How many terms it has: in all, in its first line, and before its claim. */
const LENGTH = 2;
const FIRST_LINE = 3;
const BEFORE_CLAIM = 4;
const NOTE_HEAD = 5;

const FIRST_LINE_CHARACTERS = 120;
/** Past this, a text's words add nothing but time. */
const MOST_CHARACTERS = 50_000;
const ROLE_NAMES = ROLES.map(([name]) => name);
const KIND_NAMES = [undefined, ...NOTE_KINDS];

export function segmentOf(notes: readonly Note[]): Segment {
  const numbers: number[] = [];
  for (const { role, kind, text, claim } of notes) {
    const own = termsOf(text.slice(0, MOST_CHARACTERS));
    const terms = claim ? own.concat(termsOf(claim.slice(0, MOST_CHARACTERS))) : own;
    const firstLine = text.slice(0, FIRST_LINE_CHARACTERS).split("\n", 1)[0] ?? "";
    numbers.push(
      ROLE_NAMES.indexOf(role),
      KIND_NAMES.indexOf(kind),
      terms.length,
      firstLine === text ? own.length : termsOf(firstLine).length,
      own.length,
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
  /** Each of its terms as its place among the question's, or -1. */
  terms: number[];
  firstLine: number;
  beforeClaim: number;
}

/** The notes that have any of a question's terms. Most are never looked at, so they are only numbers. */
export class Scan {
  /** How many notes there are, with the terms or not, and how many terms they have in all. */
  notes = 0;
  length = 0;
  /** For each of the question's terms, how many notes have it. */
  readonly frequencies: number[];
  /** And how many chains. */
  readonly chainCounts: number[];
  readonly #termsByChain: number[][] = [];
  readonly #places = new Map<number, number>();
  /** For each note: its chain, its place, its start, how many of the terms it has, and which. */
  readonly #found: number[] = [];

  constructor(readonly segments: readonly Segment[], terms: readonly string[]) {
    const mayMatch = new Uint8Array(1 << 16);
    terms.forEach((term, place) => {
      this.#places.set(termCode(term), place);
      mayMatch[termCode(term) & 0xffff] = 1;
    });
    this.frequencies = terms.map(() => 0);
    this.chainCounts = terms.map(() => 0);
    const lastSeenIn = new Int32Array(terms.length);
    segments.forEach((segment, chain) => this.#scan(segment, chain, mayMatch, lastSeenIn));
  }

  #scan(segment: Segment, chain: number, mayMatch: Uint8Array, lastSeenIn: Int32Array): void {
    const { frequencies } = this;
    const found = this.#found;
    const notesBefore = this.notes;
    const inChain: number[] = this.#termsByChain[chain] = [];
    for (let start = 0, place = 0; start < segment.length; place++) {
      const length = segment[start + LENGTH] ?? 0;
      const end = start + NOTE_HEAD + length;
      const note = ++this.notes;
      let countAt = -1;
      this.length += length;
      for (let at = start + NOTE_HEAD; at < end; at++) {
        const code = segment[at] ?? 0;
        if (mayMatch[code & 0xffff] === 0) continue;
        const term = this.#places.get(code);
        if (term === undefined || lastSeenIn[term] === note) continue;
        if ((lastSeenIn[term] ?? 0) <= notesBefore) inChain.push(term);
        lastSeenIn[term] = note;
        frequencies[term] = (frequencies[term] ?? 0) + 1;
        if (countAt < 0) countAt = found.push(chain, place, start, 0) - 1;
        found[countAt] = found.push(term) - countAt - 1;
      }
      start = end;
    }
    inChain.forEach((term) => this.chainCounts[term] = (this.chainCounts[term] ?? 0) + 1);
  }

  /** The question's terms that any note of the chain has. */
  termsOfChain(chain: number): number[] {
    return this.#termsByChain[chain] ?? [];
  }

  termsOfGoal(chain: number): number[] {
    const { role, terms } = this.candidate(chain);
    return role === "goal" ? this.termsOfChain(chain).filter((term) => terms.includes(term)) : [];
  }

  /**
   * The `most` notes that promise most, in the order of the scan. `promise` is given the sum of the
   * weights of the terms that a note has, and says 0 of one that is not wanted.
   */
  shortlist(weights: readonly number[], most: number, promise: Promising): Candidate[] {
    const found = this.#found;
    const starts: number[] = [];
    const promises: number[] = [];
    for (let at = 0; at < found.length;) {
      const chain = found[at] ?? 0;
      const segment = this.segments[chain] ?? [];
      const start = found[at + 2] ?? 0;
      const end = at + 4 + (found[at + 3] ?? 0);
      let weight = 0;
      for (let term = at + 4; term < end; term++) weight += weights[found[term] ?? 0] ?? 0;
      const role = ROLE_NAMES[segment[start + ROLE] ?? 0] ?? "note";
      const kind = KIND_NAMES[segment[start + KIND] ?? 0];
      const promised = promise(weight, role, kind, chain, segment[start + BEFORE_CLAIM] ?? 0);
      if (promised > 0) starts[promises.push(promised) - 1] = at;
      at = end;
    }
    const best = new Float64Array(promises).sort().subarray(-most);
    const least = best[0] ?? 0;
    let ties = best.lastIndexOf(least) + 1;
    return starts.filter((_, index) =>
      (promises[index] ?? 0) > least || (promises[index] === least && ties-- > 0)
    ).map((at) => this.candidate(found[at] ?? 0, found[at + 1], found[at + 2]));
  }

  /** With no place given, the chain's first note, which is its goal unless that was redacted. */
  candidate(chain: number, place = 0, start = 0): Candidate {
    const note = this.segments[chain]?.subarray(start) ?? new Int32Array();
    const terms: number[] = [];
    const end = NOTE_HEAD + (note[LENGTH] ?? 0);
    for (let at = NOTE_HEAD; at < end; at++) terms.push(this.#places.get(note[at] ?? 0) ?? -1);
    return {
      chain,
      place,
      role: ROLE_NAMES[note[ROLE] ?? 0] ?? "note",
      kind: KIND_NAMES[note[KIND] ?? 0],
      terms,
      firstLine: note[FIRST_LINE] ?? 0,
      beforeClaim: note[BEFORE_CLAIM] ?? 0,
    };
  }
}

/** Its arguments are not one object, since it is called for thousands of notes. */
export type Promising = (
  weight: number,
  role: Role,
  kind: NoteKind | undefined,
  chain: number,
  length: number,
) => number;

/** How rare a term is, as BM25 has it. */
export function rarity(frequency: number, notes: number): number {
  return Math.log(1 + (notes - frequency + 0.5) / (frequency + 0.5));
}
