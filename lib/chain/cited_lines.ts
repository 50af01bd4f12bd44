/** Whether cited lines are still there, told from lines that look the same by what is around them. */
import type { Evidence } from "../log/event.ts";
import { fingerprintOf, type RunFinder } from "./fingerprint.ts";

type Around = NonNullable<Evidence["around"]>;
type Cited = Required<Pick<Evidence, "from" | "to" | "fingerprint">> & Pick<Evidence, "around">;

/** How many lines on each side are tried, until they tell the cited lines from their copies. */
const REACHES = [3, 8, 16] as const;
const NOTHING = "0".repeat(16);

function sidesAt(
  { lines, count }: RunFinder,
  from: number,
  length: number,
  reach: number,
): Pick<Around, "above" | "below"> {
  return {
    above: fingerprintOf(lines, Math.max(1, from - reach), from - 1),
    below: fingerprintOf(lines, from + length, Math.min(count, from + length + reach - 1)),
  };
}

function holdsAt(file: RunFinder, start: number, { from, to, fingerprint }: Cited): boolean {
  return start + to - from <= file.count &&
    fingerprintOf(file.lines, start, start + to - from) === fingerprint;
}

/** The places that have the citation's surroundings, whatever is between them now. */
function framesOf(file: RunFinder, { from, to }: Cited, { reach, above, below }: Around): number[] {
  const length = to - from + 1;
  const starts = [from, ...file.startsOf(above, reach, 64).map((start) => start + reach)];
  return [...new Set(starts)].filter((start) => {
    const sides = start + length - 1 <= file.count
      ? sidesAt(file, start, length, reach)
      : undefined;
    return sides?.above === above && sides.below === below;
  });
}

export function citeLines(file: RunFinder, from: number, to: number): Cited {
  const length = to - from + 1;
  const cited = { from, to, fingerprint: fingerprintOf(file.lines, from, to) };
  const copies = file.startsOf(cited.fingerprint, length).length;
  const aroundAt = (reach: number): Around => ({
    copies,
    reach,
    ...sidesAt(file, from, length, reach),
  });
  // The nearer the surroundings, the fewer edits disturb them, such as one to the copy itself.
  if (copies > 1 && framesOf(file, cited, aroundAt(1)).length === 1) {
    return { ...cited, around: aroundAt(1) };
  }
  const arounds = REACHES.map(aroundAt);
  const isDistinctive = (around: Around): boolean =>
    framesOf(file, cited, around).filter((start) => holdsAt(file, start, cited)).length === 1;
  return { ...cited, around: arounds.find(isDistinctive) ?? arounds.at(-1) };
}

/** Where the cited lines start now, or `undefined` if they have changed. */
export function locateLines(file: RunFinder, cited: Cited): number | undefined {
  const { from, to, fingerprint, around } = cited;
  const length = to - from + 1;
  const isInPlace = holdsAt(file, from, cited);
  // Format 1 kept no surroundings: the same lines anywhere in the file count.
  if (!around) return isInPlace ? from : file.startsOf(fingerprint, length, 1)[0];
  if (isInPlace && around.copies === 1) return from;
  const frames = framesOf(file, cited, around);
  const framed = frames.find((start) => holdsAt(file, start, cited));
  if (framed && around.reach !== REACHES.at(-1)) return framed;
  if (!framed && frames.length > 0) return undefined;
  // With nothing around them to go by, a copy that has gone may have been this one.
  const starts = file.startsOf(fingerprint, length, around.copies);
  if (starts.length < around.copies) return undefined;
  return framed ??
    (isInPlace ? from : starts.sort((a, b) => Math.abs(a - from) - Math.abs(b - from))[0]);
}

/** For lines that have changed: whether what now has their numbers is what they became. */
export function changedInPlace(file: RunFinder, { from, to, around }: Cited): boolean {
  if (!around || to > file.count) return false;
  const { above, below } = sidesAt(file, from, to - from + 1, around.reach);
  const [sameAbove, sameBelow] = [above === around.above, below === around.below];
  return (sameAbove && sameBelow) || (sameAbove && above !== NOTHING) ||
    (sameBelow && below !== NOTHING);
}

/** For lines that have changed and moved: where they seem to be, if their surroundings show it. */
export function likelyStart(file: RunFinder, cited: Cited): number | undefined {
  return cited.around && framesOf(file, cited, cited.around)[0];
}
