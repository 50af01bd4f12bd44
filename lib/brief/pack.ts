/** Spends a number of bytes on entries, in the order that `order.ts` gives. */
import { asLines } from "../base/text/safe.ts";
import { byteLength } from "../base/text/shorten.ts";
import { type Entry, headingsOf } from "./entry.ts";
import { type Fitted, Fitting } from "./fitting.ts";
import { type Forms, GROUPS, LINE_BYTES, WORK_GROUP, WORK_SHARE } from "./order.ts";

/** What each entry shows. One that is not here is left out. */
export type Packed = ReadonlyMap<Entry, Fitted>;

/** In the first two groups the short forms shrink together, down to a least size, before any is left out. */
const ESSENTIAL_GROUPS = 2;
const LEAST_TEXT_BYTES = 60;

interface Claim extends Forms {
  entry: Entry;
  mustWait: boolean;
}

class Packing {
  readonly packed = new Map<Entry, Fitted>();
  readonly #fittings = new Map<Entry, Fitting>();
  readonly #headings = new Set<string>();

  constructor(public room: number) {}

  #fitting(entry: Entry): Fitting {
    const fitting = this.#fittings.get(entry) ?? new Fitting(entry);
    this.#fittings.set(entry, fitting);
    return fitting;
  }

  /** What the entry's headings would add. */
  #headingBytes(entry: Entry): number {
    return byteLength(asLines(headingsOf(entry).filter((heading) => !this.#headings.has(heading))));
  }

  /** Shows the entry with texts of up to this size, if that fits. Says whether it is shown. */
  #show(entry: Entry, textBytes: number): boolean {
    const before = this.packed.get(entry);
    if (before?.isWhole) return true;
    const fitted = this.#fitting(entry).at(textBytes);
    const price = fitted.bytes - (before?.bytes ?? 0) + this.#headingBytes(entry);
    // A second pass may ask for less than an entry has already, and takes nothing away.
    if (price <= 0 || price > this.room) return before !== undefined;
    this.room -= price;
    this.packed.set(entry, fitted);
    for (const heading of headingsOf(entry)) this.#headings.add(heading);
    return true;
  }

  /** The size of text at which all these entries would fit. */
  evenShare(claims: readonly Claim[]): number {
    if (claims.length * LEAST_TEXT_BYTES > this.room) return LEAST_TEXT_BYTES;
    const headings = new Set(claims.flatMap(({ entry }) => headingsOf(entry)));
    const fittings = claims.map(({ entry }) => this.#fitting(entry));
    const ownBytes = fittings.reduce(
      (sum, { ownBytes }) => sum + ownBytes,
      byteLength(asLines([...headings])),
    );
    const texts = fittings.reduce((sum, { textCount }) => sum + textCount, 0);
    return Math.max(LEAST_TEXT_BYTES, Math.floor((this.room - ownBytes) / texts));
  }

  /** Stops at the first entry that does not fit, so that no lesser one takes its place. Says whether all did. */
  giveShortForms(claims: readonly Claim[], mostBytes: number): boolean {
    return claims.every(({ entry, short }) => {
      const left = this.room - this.#fitting(entry).ownBytes - this.#headingBytes(entry);
      // It shrinks to what is left, but to less than a line only if it is the goal, which a brief must have.
      const available = entry.kind === "goal" ? left : Math.max(LINE_BYTES, left);
      return this.#show(entry, Math.min(short, mostBytes, available));
    });
  }

  lengthen(entry: Entry, mostBytes: number): void {
    const shown = this.packed.get(entry);
    if (!shown || shown.isWhole) return;
    const available = shown.bytes - this.#fitting(entry).ownBytes + this.room;
    this.#show(entry, Math.min(mostBytes, available));
  }
}

/** Each group's entries, in the order in which they get room. */
function claimsByGroup(entries: readonly Entry[]): Claim[][] {
  const byKind = Map.groupBy(entries, ({ kind }): string => kind);
  return GROUPS.map((group: Record<string, Forms>) =>
    Object.entries(group).flatMap(([kind, forms]) => {
      const ordered = byKind.get(kind)?.sort((a, b) => b.priority - a.priority) ?? [];
      return ordered.map((entry, place) => ({
        entry,
        ...forms,
        mustWait: place >= (forms.mostAtFirst ?? Infinity),
      }));
    })
  );
}

export function pack(entries: readonly Entry[], room: number): Packed {
  const packing = new Packing(room);
  const groups = claimsByGroup(entries);
  for (const [index, group] of groups.entries()) {
    const claims = group.filter(({ mustWait }) => !mustWait);
    const isEssential = index < ESSENTIAL_GROUPS;
    const mustShare = index === WORK_GROUP &&
      groups.slice(index + 1).some((later) => later.length > 0);
    const heldBack = mustShare ? Math.floor(packing.room * (1 - WORK_SHARE)) : 0;
    packing.room -= heldBack;
    const isAllShown = packing.giveShortForms(
      claims,
      isEssential ? packing.evenShare(claims) : Infinity,
    );
    for (const { entry, full } of claims) packing.lengthen(entry, full);
    packing.room += heldBack;
    if (isEssential && !isAllShown) return packing.packed;
  }
  // Room that is left goes to the entries that had to wait, and then makes texts whole.
  packing.giveShortForms(groups.flat(), Infinity);
  for (const { entry } of groups.flat()) packing.lengthen(entry, Infinity);
  return packing.packed;
}

/** Every entry whole, if they come to no more than `room`. */
export function packWhole(entries: readonly Entry[], room: number): Packed | undefined {
  const packed = new Map<Entry, Fitted>();
  let bytes = 0;
  for (const entry of entries) {
    const fitted = new Fitting(entry).at(Infinity);
    bytes += fitted.bytes;
    if (bytes > room) return undefined;
    packed.set(entry, fitted);
  }
  return packed;
}
