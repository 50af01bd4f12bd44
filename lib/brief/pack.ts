/** Spends a number of bytes on entries, a round at a time. What the rounds are is up to `rank.ts`. */
import { byteLength } from "../base/text/shorten.ts";
import { type Entry, headingsOf } from "./entry.ts";
import { type Fitted, Fitting } from "./fitting.ts";
import type { Purpose } from "./key_sentences.ts";

export interface Round {
  /** Asked for only if there is room left when the round comes. */
  entries(): readonly Entry[];
  /** Narrows them by a test that is too slow to run on those that cannot get in anyway. */
  only?(entry: Entry): boolean;
  /** The bytes that each of an entry's texts may have. */
  most: number;
  least?: number;
  /** The most that the whole round may spend. */
  cap?: number;
  /**
   * The entries must not go missing: they shrink together, into a sentence if need be, and if even
   * so one is left out, no later round lets anything new in.
   */
  isEssential?: boolean;
  /** What to look for in their texts, if not what the entry says. */
  purpose?: Purpose;
  /** It only lengthens entries that are already in. */
  isTopUp?: boolean;
}

/** What each entry shows. One that is not here is left out. */
export type Packed = ReadonlyMap<Entry, Fitted>;

const USUAL_LEAST_BYTES = 90;
const LEAST_USEFUL_ROOM = 12;
const LEAST_SENTENCE_ROOM = 40;
/** After this many entries in a row have not fitted, a round gives up. */
const MOST_MISSES = 6;

class Packing {
  readonly packed = new Map<Entry, Fitted & { bytes: number; allowance: number }>();
  readonly #fittings = new Map<Entry, Fitting>();
  readonly #headings = new Set<string>();
  #isClosed = false;

  constructor(public room: number) {}

  #fitting(entry: Entry, purpose?: Purpose): Fitting {
    const known = this.#fittings.get(entry);
    const fitting = known && (known.purpose === purpose || this.packed.has(entry))
      ? known
      : new Fitting(entry, purpose);
    this.#fittings.set(entry, fitting);
    return fitting;
  }

  /** What it would add, besides its lines: new headings, less what it has already. */
  #overhead(entry: Entry, headings = this.#headings): number {
    let bytes = -(this.packed.get(entry)?.bytes ?? 0);
    for (const heading of headingsOf(entry)) {
      if (!headings.has(heading)) bytes += byteLength(heading) + 1;
    }
    return bytes;
  }

  /** Says whether the entry is in, with this allowance or a greater one. */
  #grant(
    entry: Entry,
    allowance: number,
    { isEssential = false, purpose }: Round,
    room: number,
  ): boolean {
    const shown = this.packed.get(entry);
    if (
      shown &&
      (shown.isWhole && shown.allowance >= USUAL_LEAST_BYTES * 3 || shown.allowance >= allowance)
    ) return true;
    const fitted = this.#fitting(entry, purpose).at(allowance, isEssential);
    const bytes = fitted ? byteLength(fitted.text) + 1 : Infinity;
    const price = bytes + this.#overhead(entry);
    if (!fitted || price > room) return shown !== undefined;
    this.room -= price;
    this.packed.set(entry, { text: fitted.text, isWhole: fitted.isWhole, bytes, allowance });
    for (const heading of headingsOf(entry)) this.#headings.add(heading);
    return true;
  }

  /** The greatest allowance in the round's range at which the entries all fit, or else its least. */
  #allowance(entries: readonly Entry[], round: Round, room: number): number {
    const headings = new Set(this.#headings);
    const costs: { fitting: Fitting; overhead: number }[] = [];
    const costOf = (entry: Entry): (typeof costs)[number] => {
      const overhead = this.#overhead(entry, headings);
      headingsOf(entry).forEach((heading) => headings.add(heading));
      return { fitting: this.#fitting(entry, round.purpose), overhead };
    };
    const fits = (allowance: number): boolean => {
      let total = 0;
      return entries.every((entry, index) => {
        const { fitting, overhead } = costs[index] ??= costOf(entry);
        total += Math.max(0, fitting.mostBytes(allowance) + overhead);
        return total <= room;
      });
    };
    if (fits(round.most)) return round.most;
    let low = Math.min(round.most, round.least ?? USUAL_LEAST_BYTES);
    for (let high = fits(low) ? Math.min(round.most, room) : low; high - low > 2;) {
      const middle = (low + high) >> 1;
      if (fits(middle)) low = middle;
      else high = middle;
    }
    return low;
  }

  play(round: Round): void {
    if (this.room < (round.isEssential ? LEAST_USEFUL_ROOM : LEAST_SENTENCE_ROOM)) return;
    const reserve = Math.max(0, this.room - (round.cap ?? Infinity));
    const admits = !this.#isClosed && !round.isTopUp;
    const eligible = admits
      ? round.entries()
      : round.entries().filter((entry) => this.packed.has(entry));
    const entries = round.only ? eligible.filter(round.only) : eligible;
    const shared = round.isEssential
      ? this.#allowance(entries, round, this.room - reserve)
      : undefined;
    let misses = 0;
    for (const entry of entries) {
      const room = this.room - reserve;
      const isIn = this.#grant(entry, shared ?? this.#allowance([entry], round, room), round, room);
      if (!isIn && round.isEssential && round.cap === undefined) this.#isClosed = true;
      misses = isIn ? 0 : misses + 1;
      if (misses === MOST_MISSES || room < LEAST_USEFUL_ROOM) break;
    }
  }
}

export function pack(rounds: readonly Round[], room: number): Packed {
  const packing = new Packing(room);
  for (const round of rounds) packing.play(round);
  return packing.packed;
}

/** Every entry whole, if they come to no more than `room`. */
export function packWhole(entries: readonly Entry[], room: number): Packed | undefined {
  // A long chain is not even tried. Its texts can only shrink by their blank space.
  let characters = 0;
  if (entries.some(({ steps }) => (characters += steps?.[0]?.text.length ?? 0) > 4 * room)) {
    return undefined;
  }
  const packed = new Map<Entry, Fitted>();
  for (const entry of entries) {
    const fitting = new Fitting(entry);
    const fitted = fitting.at(Infinity, true);
    if (!fitted || (room -= byteLength(fitted.text)) < 0) return undefined;
    packed.set(entry, fitted);
  }
  return packed;
}
