/** Shares out the brief's bytes, most important first. See docs/chains.md for the order. */
import { type Contents, entriesOf, type Rank } from "./contents.ts";
import type { Entry } from "./entry.ts";

/** What "whole" means for an entry that competes with others. */
const WHOLE_BYTES = 600;
/** Cut shorter than this, an entry would say too little or mislead. */
const LEAST_BYTES = 90;
const LEAST_LEAD_BYTES = 24;

class Ledger {
  readonly #opened = new Set<string>(["Goal", "Plan"]);

  constructor(public room: number) {}

  /** What raising the entry's allowance would take, with its heading if it is the first there. */
  price(entry: Entry, allowance: number): number {
    if (allowance <= entry.allowance) return 0;
    const heading = this.#opened.has(entry.section) ? 0 : entry.section.length + 1;
    return heading + entry.cost(allowance) - entry.cost(entry.allowance);
  }

  grant(entry: Entry, allowance: number): boolean {
    const price = this.price(entry, allowance);
    if (price > this.room) return false;
    if (allowance > entry.allowance) {
      this.room -= price;
      this.#opened.add(entry.section);
      entry.allowance = allowance;
    }
    return true;
  }

  /** As much of `allowance` as there is room for, if that is at least `least`. */
  grantUpTo(entry: Entry, allowance: number, least: number): boolean {
    const wanted = Math.min(allowance, entry.wholeBytes);
    if (this.grant(entry, wanted)) return true;
    const affordable = Math.min(
      wanted,
      this.room - this.price(entry, 3) + Math.max(3, entry.allowance),
    );
    // A cut lands on a word, so an earlier allowance may not have been spent in full.
    return [affordable, affordable - 20].some((bytes) =>
      bytes >= least && this.grant(entry, bytes)
    );
  }

  /** Each in turn, until one does not fit. */
  grantEach(entries: readonly Entry[], allowanceOf: (entry: Entry) => number): boolean {
    return entries.every((entry) => this.grant(entry, allowanceOf(entry)));
  }

  /** All up to `most` if there is room; else cut evenly; else the first ones, cut to the least. */
  grantEvenly(entries: readonly Entry[], most: number): void {
    const fits = (allowance: number): boolean => {
      let total = 0;
      const headings = new Set(this.#opened);
      return entries.every((entry) => {
        if (allowance <= entry.allowance) return true;
        total += entry.cost(allowance) - entry.cost(entry.allowance);
        if (!headings.has(entry.section)) total += entry.section.length + 1;
        headings.add(entry.section);
        return total <= this.room;
      });
    };
    let low = fits(most) ? most : LEAST_BYTES;
    for (let high = most; high - low > 8;) {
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

/** Makes every entry whole, if that fits in `room`. */
export function allocateWhole(contents: Contents, room: number): boolean {
  return new Ledger(room).grantEach(entriesOf(contents), (entry) => entry.wholeBytes);
}

export function allocate(contents: Contents, room: number): void {
  for (const entry of entriesOf(contents)) entry.allowance = 0;
  const ledger = new Ledger(room);
  const { goal, lead, planByWorth } = contents;
  const newestFirst = contents.steps.toReversed();
  const ranked = (rank: Rank): Entry[] =>
    newestFirst.filter((item) => item.rank === rank).map(({ entry }) => entry);
  const latest = contents.latest.map(({ entry }) => entry);
  const byOpening = (entry: Entry): number => entry.openingBytes;

  ledger.withShare(lead ? 0.25 : 0.5, () => ledger.grantUpTo(goal, WHOLE_BYTES, 3));
  if (lead) {
    const isConclusion = lead.entry.section === "Conclusion";
    const share = Math.max(LEAST_LEAD_BYTES, Math.floor(room * (isConclusion ? 0.35 : 0.2)));
    ledger.grantUpTo(lead.entry, isConclusion ? share : Math.min(share, WHOLE_BYTES), 3);
  }

  const essential = [ranked("constraint"), ranked("correction"), ranked("decision")];
  for (const entries of essential) ledger.grantEvenly(entries, WHOLE_BYTES);

  ledger.grantEach(planByWorth.slice(0, 1), () => WHOLE_BYTES / 2);
  const unsettled = ranked("unsettled");
  ledger.withShare(
    planByWorth.length > 1 ? 0.6 : 1,
    () => ledger.grantEvenly(unsettled, WHOLE_BYTES),
  );
  ledger.withShare(latest.length > 0 ? 0.7 : 1, () => ledger.grantEvenly(planByWorth, WHOLE_BYTES));

  // The very latest step gets about twice the room of the two before it.
  latest.forEach((entry, index) => {
    ledger.grantUpTo(
      entry,
      Math.max(WHOLE_BYTES / 2, Math.floor(room / (index === 0 ? 6 : 13))),
      LEAST_BYTES,
    );
  });

  // An unmarked chain states its task, and often its constraints, in its first step.
  const first = contents.steps.slice(0, 1).filter(({ step, rank }) =>
    step.step === 1 && rank === "plain"
  );
  const established = [...ranked("finding"), ...ranked("action")];
  const unmarked = [...ranked("plain"), ...ranked("folded")];
  if (ledger.grantEach(established, byOpening)) {
    ledger.withShare(
      0.25,
      () => ledger.grantEach(first.map(({ entry }) => entry), () => WHOLE_BYTES / 2),
    );
    ledger.grantEach(unmarked, byOpening);
  }

  // What is left over makes entries whole, in the same order.
  const everything = [
    goal,
    ...latest.slice(0, 1),
    ...essential.flat(),
    ...unsettled,
    ...planByWorth,
    ...latest,
    ...established,
    ...unmarked,
  ];
  const shown = everything.filter(({ allowance }) => allowance > 0);
  for (const most of [WHOLE_BYTES, Infinity]) {
    for (const entry of shown) if (ledger.room >= 8) ledger.grantUpTo(entry, most, entry.allowance);
  }
}
