/** Shares out the brief's bytes, most important first. See docs/chains.md for the order. */
import type { Contents } from "./candidates.ts";
import { Entry, type Packed } from "./entry.ts";

/** What "whole" means for an entry that competes with others. */
const WHOLE_BYTES = 600;
/** Cut shorter than this, an entry would say too little or mislead. */
const LEAST_BYTES = 90;
/** The goal and the lead are shown however little room there is. */
const LEAST_LEAD_BYTES = 24;

/** Raises entries' allowances, and never lowers one, for as long as there is room. */
class Ledger {
  readonly granted: Map<Entry, number>;
  /** The sections whose heading is paid for. The frame pays for these two. */
  readonly #opened = new Set<string>(["Goal", "Plan"]);

  constructor(public room: number, earlier: Packed = new Map()) {
    this.granted = new Map(earlier);
    for (const { section } of earlier.keys()) this.#opened.add(section);
  }

  of(entry: Entry): number {
    return this.granted.get(entry) ?? 0;
  }

  #price(entry: Entry, allowance: number, opened = this.#opened): number {
    if (allowance <= this.of(entry)) return 0;
    const heading = opened.has(entry.section) ? 0 : entry.section.length + 1;
    return heading + entry.cost(allowance) - entry.cost(this.of(entry));
  }

  grant(entry: Entry, allowance: number): boolean {
    const price = this.#price(entry, allowance);
    if (price > this.room) return false;
    this.room -= price;
    this.#opened.add(entry.section);
    this.granted.set(entry, Math.max(this.of(entry), allowance));
    return true;
  }

  /** As much of `allowance` as there is room for, if that is at least `least`. */
  grantUpTo(entry: Entry, allowance: number, least: number): void {
    const wanted = Math.min(allowance, entry.wholeBytes);
    const affordable = wanted - Math.max(0, this.#price(entry, wanted) - this.room);
    if (affordable === wanted || affordable >= least) this.grant(entry, affordable);
  }

  /** Each in turn, until one does not fit. */
  grantEach(entries: readonly Entry[], allowanceOf: (entry: Entry) => number): boolean {
    return entries.every((entry) => this.grant(entry, allowanceOf(entry)));
  }

  /** All up to `most` if there is room; else cut evenly; else the first ones, cut to the least. */
  grantEvenly(entries: readonly Entry[], most: number): void {
    const fits = (allowance: number): boolean => {
      const opened = new Set(this.#opened);
      let total = 0;
      return entries.every((entry) => {
        total += this.#price(entry, allowance, opened);
        opened.add(entry.section);
        return total <= this.room;
      });
    };
    let low = fits(most) ? most : LEAST_BYTES;
    for (let high = fits(low) ? most : low; high - low > 4;) {
      const middle = (low + high) >> 1;
      if (fits(middle)) low = middle;
      else high = middle;
    }
    this.grantEach(entries, () => low);
  }

  /** Runs `spend` with only part of the room, to leave some for what comes after. */
  withShare(share: number, spend: () => void): void {
    const reserve = Math.floor(this.room * (1 - share));
    this.room -= reserve;
    spend();
    this.room += reserve;
  }
}

/** Spends the ledger's room. `size` is about how large the brief is, for what scales with that. */
export function pack(contents: Contents, room: number, size: number, earlier?: Packed): Packed {
  const ledger = new Ledger(room, earlier);
  const { goal, lead, latest, planByWorth, ranked } = contents;
  const byOpening = (entry: Entry): number => entry.openingBytes;
  const share = (part: number, least: number): number => Math.max(least, Math.floor(size * part));

  ledger.grantUpTo(goal, Math.min(WHOLE_BYTES, share(lead ? 0.2 : 0.5, LEAST_LEAD_BYTES)), 3);
  if (lead?.section === "Conclusion") ledger.grantUpTo(lead, share(0.35, LEAST_LEAD_BYTES), 3);
  else if (lead) ledger.grantUpTo(lead, Math.min(WHOLE_BYTES, share(0.2, LEAST_LEAD_BYTES)), 3);

  const essential = [ranked.constraint, ranked.correction, ranked.decision];
  for (const entries of essential) ledger.grantEvenly(entries, WHOLE_BYTES);

  for (const next of planByWorth.slice(0, 1)) {
    ledger.grantUpTo(next, WHOLE_BYTES / 2, LEAST_LEAD_BYTES);
  }
  ledger.withShare(
    planByWorth.length > 1 ? 0.6 : 1,
    () => ledger.grantEvenly(ranked.unsettled, WHOLE_BYTES),
  );
  ledger.withShare(latest.length > 0 ? 0.7 : 1, () => ledger.grantEvenly(planByWorth, WHOLE_BYTES));
  // What one of these two left of its share, the other may have.
  if (planByWorth.length > 1) ledger.grantEvenly(ranked.unsettled, WHOLE_BYTES);

  // The very latest step gets about twice the room of the two before it.
  latest.forEach((entry, index) =>
    ledger.grantUpTo(entry, share(index === 0 ? 1 / 6 : 1 / 13, WHOLE_BYTES / 2), LEAST_BYTES)
  );

  if (ledger.grantEach(ranked.finding, byOpening) && ledger.grantEach(ranked.action, byOpening)) {
    ledger.withShare(0.25, () => ledger.grantEach(contents.framing, () => WHOLE_BYTES / 2));
    if (ledger.grantEach(ranked.plain, byOpening)) ledger.grantEach(ranked.folded, byOpening);
  }

  // What is left makes entries whole, in the order in which they were let in.
  ledger.grantEach(planByWorth, () => LEAST_BYTES);
  for (const most of [WHOLE_BYTES, Infinity]) {
    for (const entry of ledger.granted.keys()) {
      if (ledger.room > 0) ledger.grantUpTo(entry, most, ledger.of(entry));
    }
  }
  return ledger.granted;
}

export function packWhole({ goal, ranked, plan }: Contents, room: number): Packed | undefined {
  const ledger = new Ledger(room);
  const fits = [[goal], ...Object.values(ranked), plan].every((entries) =>
    ledger.grantEach(entries, (entry) => entry.wholeBytes)
  );
  return fits ? ledger.granted : undefined;
}
