/** Runs of step numbers, written as "21-35" or "1-5,8". */

export type Range = [from: number, to: number];

/** `undefined` unless the words are a number or an ascending range, such as `#7` or `7-8`. */
export function parseRange(word: string): Range | undefined {
  const [, from, to = from] =
    /^#?(\d{1,9})(?:\s*(?:[-–]|\.\.)\s*#?(\d{1,9}))?$/.exec(word.trim()) ?? [];
  return Number(from) >= 1 && Number(to) >= Number(from) ? [Number(from), Number(to)] : undefined;
}

/** Ranges as the log holds them. */
export function rangesIn(text: string): Range[] {
  return text.split(",").map(parseRange).filter((range) => range !== undefined);
}

export function formatRanges(ranges: readonly Range[], separator = ","): string {
  return ranges.map(([from, to]) => from === to ? `${from}` : `${from}-${to}`).join(separator);
}

/** Ascending numbers as at most `most` ranges. Where there are more, the narrowest gaps close. */
export function asRanges(numbers: readonly number[], most = Infinity): Range[] {
  if (numbers.length === 0) return [];
  const gapBefore = (index: number): number => (numbers[index] ?? 0) - (numbers[index - 1] ?? 0);
  const gaps: number[] = [];
  for (let index = 1; index < numbers.length; index++) if (gapBefore(index) > 1) gaps.push(index);
  const widest = gaps.sort((a, b) => gapBefore(b) - gapBefore(a)).slice(0, most - 1);
  return [0, ...widest.sort((a, b) => a - b)].map((start, place, starts) => [
    numbers[start] ?? 0,
    numbers[(starts[place + 1] ?? numbers.length) - 1] ?? 0,
  ]);
}

/** The numbers in the ranges, up to `last`. */
export function numbersIn(ranges: readonly Range[], last: number): number[] {
  const numbers: number[] = [];
  for (const [from, to] of ranges) {
    for (let number = from; number <= to && number <= last; number++) numbers.push(number);
  }
  return numbers;
}
