/**
 * Passages as numbers, which is how an index holds them. Only this file knows the packing. A chain
 * or a session is one segment, so it can be replaced alone, and there is nothing to load but bytes.
 */
import { MINUTE } from "../base/limits.ts";
import { termCode, termCodesOf } from "../base/text/terms.ts";
import { fileKeys, type Locator, type Passage, type Role, ROLE_WEIGHTS } from "./passage.ts";
import { beginningsIn } from "./word_beginnings.ts";

/** For each passage: these fields, and then the codes of its terms and keys, sorted so that they spell nothing. */
export type Segment = Int32Array;

const FIELD = {
  size: 0,
  role: 1,
  opensTask: 2,
  isAside: 3,
  minute: 4,
  from: 5,
  to: 6,
  id: 7,
  piece: 8,
};
const FIELD_COUNT = Object.keys(FIELD).length;
const ROLES = Object.keys(ROLE_WEIGHTS) as Role[];
/** Past this, a text's words add nothing but time. */
const MOST_CHARACTERS = 50_000;

/** A passage's matches are the bits of one number. */
export const MOST_TERMS = 31;
const SIEVE_MASK = 0xffff;

export function segmentOf(passages: readonly Passage[]): Segment {
  const numbers: number[] = [];
  for (const passage of passages) {
    const { role, text, respondsTo = "", paths = [], keys = [], from = 0, to = 0, id = 0, piece } =
      passage;
    const words = ROLE_WEIGHTS[role] === 0 ? "" : `${text.slice(0, MOST_CHARACTERS)} ${respondsTo}`;
    const keyCodes = [...paths.flatMap(fileKeys), ...keys, ...beginningsIn(words)].map(termCode);
    const codes = Int32Array.from(new Set(termCodesOf(words).concat(keyCodes))).sort();
    const flags = [Number(passage.opensTask ?? false), Number(passage.isAside ?? false)];
    const minute = Math.floor(passage.time / MINUTE);
    numbers.push(
      FIELD_COUNT + codes.length,
      ROLES.indexOf(role),
      ...flags,
      minute,
      from,
      to,
      id,
      piece,
    );
    for (const code of codes) numbers.push(code);
  }
  return Int32Array.from(numbers);
}

/** A segment less the passages whose records reach this offset, and all after them. */
export function segmentBefore(segment: Segment, offset: number): Segment {
  let start = 0;
  while ((segment[start + FIELD.to] ?? Infinity) < offset) start += segment[start] || Infinity;
  return segment.subarray(0, start);
}

export function joinSegments(first: Segment, second: Segment): Segment {
  const joined = new Int32Array(first.length + second.length);
  joined.set(first);
  joined.set(second, first.length);
  return joined;
}

/** A chain or a session. */
export interface Source {
  segment: Segment;
}

/** Every passage of some sources, in their order. A passage is known by its number here. */
export class PassageIndex<S extends Source = Source> {
  readonly #sourceIndexes: number[] = [];
  readonly #starts: number[] = [];
  readonly count: number;
  /** The mean number of terms in a passage. */
  readonly meanLength: number;

  constructor(readonly sources: readonly S[]) {
    let numbers = 0;
    sources.forEach(({ segment }, sourceIndex) => {
      numbers += segment.length;
      for (let start = 0; start < segment.length; start += segment[start] || Infinity) {
        this.#sourceIndexes.push(sourceIndex);
        this.#starts.push(start);
      }
    });
    this.count = this.#starts.length;
    this.meanLength = Math.max(1, numbers / (this.count || 1) - FIELD_COUNT);
  }

  #field(passage: number, field: number): number {
    return this.source(passage).segment[(this.#starts[passage] ?? 0) + field] ?? 0;
  }

  /** -1 for a number that is no passage's. */
  sourceIndex(passage: number): number {
    return this.#sourceIndexes[passage] ?? -1;
  }

  source(passage: number): S {
    return this.sources[this.sourceIndex(passage)] as S;
  }

  role(passage: number): Role {
    return ROLES[this.#field(passage, FIELD.role)] ?? "note";
  }

  /** In ms, to the minute. */
  time(passage: number): number {
    return this.#field(passage, FIELD.minute) * MINUTE;
  }

  opensTask(passage: number): boolean {
    return this.#field(passage, FIELD.opensTask) === 1;
  }

  isAside(passage: number): boolean {
    return this.#field(passage, FIELD.isAside) === 1;
  }

  length(passage: number): number {
    return this.#field(passage, FIELD.size) - FIELD_COUNT;
  }

  locator(passage: number): Required<Locator> {
    return {
      from: this.#field(passage, FIELD.from),
      to: this.#field(passage, FIELD.to),
      id: this.#field(passage, FIELD.id),
      piece: this.#field(passage, FIELD.piece),
    };
  }

  messageId(passage: number): number {
    return this.#field(passage, FIELD.id);
  }

  /** The codes of its terms and keys. */
  codes(passage: number): Int32Array {
    const start = this.#starts[passage] ?? 0;
    return this.source(passage).segment.subarray(
      start + FIELD_COUNT,
      start + this.#field(passage, FIELD.size),
    );
  }

  passagesOf(source: S): number[] {
    const sourceIndex = this.sources.indexOf(source);
    return this.filter((passage) => this.#sourceIndexes[passage] === sourceIndex);
  }

  filter(isWanted: (passage: number) => boolean): number[] {
    return Array.from(this.#starts.keys()).filter(isWanted);
  }

  /** Returns a test of whether a passage has all of these terms or keys, of which there is at least one. */
  hasAll(terms: readonly string[]): (passage: number) => boolean {
    const distinct = [...new Set(terms)].slice(0, MOST_TERMS);
    const matches = this.matches(distinct);
    const all = 2 ** distinct.length - 1;
    return (passage) => all > 0 && matches[passage] === all;
  }

  /** For each passage, which of these terms or keys it has. Bit 0 stands for the first. */
  matches(terms: readonly string[]): Int32Array {
    const codes = terms.slice(0, MOST_TERMS).map(termCode);
    // Most codes are ruled out by their low bits, which is quicker than any search.
    const sieve = new Uint8Array(SIEVE_MASK + 1);
    for (const code of codes) sieve[code & SIEVE_MASK] = 1;
    const matches = new Int32Array(this.count);
    if (codes.length === 0) return matches;
    this.#starts.forEach((start, passage) => {
      const { segment } = this.source(passage);
      const end = start + (segment[start] ?? 0);
      let bits = 0;
      for (let at = start + FIELD_COUNT; at < end; at++) {
        const code = segment[at] ?? 0;
        const termIndex = sieve[code & SIEVE_MASK] ? codes.indexOf(code) : -1;
        if (termIndex >= 0) bits |= 1 << termIndex;
      }
      matches[passage] = bits;
    });
    return matches;
  }
}

export function hasTerm(matches: number, termIndex: number): boolean {
  return termIndex < MOST_TERMS && (matches & 1 << termIndex) !== 0;
}
