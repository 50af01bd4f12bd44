/** Dates as people type them. */
import { casual } from "chrono-node/en";
import { usageError } from "./error.ts";
import { quote } from "./text/wording.ts";

const UNITS: Record<string, string> = {
  h: "hours",
  d: "days",
  w: "weeks",
  m: "months",
  y: "years",
};

/** The first or last ms of what the words name, in local time: a moment, a day, a month or a year. */
export function timeNamed(words: string, edge: "start" | "end", now: Date): number {
  const typed = words.trim();
  const [, first = "", second = "", rest] =
    /^(\d\d?)[/.-](\d\d?)((?:[/.-]\d{2,4})?)$/.exec(typed) ?? [];
  if (
    rest !== undefined && Number(first) <= 12 && Number(second) <= 12 &&
    Number(first) !== Number(second)
  ) {
    throw usageError(
      `${quote(typed)} could have the day or the month first`,
      "write the year first, as in 2026-03-04, or name the month",
    );
  }
  if (/^\d{4}(?:[/-]\d\d?)?$/.test(typed)) {
    const [year = 0, month] = typed.split(/[/-]/).map(Number);
    return edge === "start"
      ? new Date(year, (month ?? 1) - 1).getTime()
      : new Date(year, month ?? 12).getTime() - 1;
  }
  const text = typed.replace(
    /^(\d+) ?([hdwmy])$/i,
    (_, count, unit) => `${count} ${UNITS[unit.toLowerCase()]}`,
  )
    .replace(/^\d+ (?:minute|hour|day|week|month|year)s?$/i, "$& ago").replace(
      /^(\d{4})[年.]?(\d\d)[月.]?(\d\d)日?$|^(\d{4})年(\d\d?)月(\d\d?)日$/,
      "$1$4-$2$5-$3$6",
    );
  const [{ start, text: read } = {}] = casual.parse(text, now);
  if (!start || (read?.length ?? 0) < text.length - 4) {
    throw usageError(
      `${quote(typed)} is not a date`,
      "write, for example, 2026-03-04, 'March 4', yesterday or '2 weeks ago'",
    );
  }
  const date = start.date();
  // With no year, or only a weekday, the past is meant.
  if (date > now && !start.isCertain("year") && !/today|now/i.test(text)) {
    if (start.isCertain("month")) date.setFullYear(date.getFullYear() - 1);
    else if (date.toDateString() !== now.toDateString()) date.setDate(date.getDate() - 7);
  }
  if (start.isCertain("hour") && !/(?:day|week|month|year)s? ago/i.test(text)) {
    return date.getTime();
  }
  const isMonth = !start.isCertain("day") && !start.isCertain("weekday") &&
    start.isCertain("month") && !/last|ago/i.test(text);
  const [year, month, day] = [date.getFullYear(), date.getMonth(), isMonth ? 1 : date.getDate()];
  return edge === "start"
    ? new Date(year, month, day).getTime()
    : new Date(year, month + Number(isMonth), day + Number(!isMonth)).getTime() - 1;
}
