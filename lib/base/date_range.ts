/** Dates as people type them, each as the span of local time that it names. */
import { casual } from "chrono-node/en";
import { type ThinkError, usageError } from "./error.ts";
import { quote } from "./text/wording.ts";

/** In ms. A moment starts and ends at once. */
export interface Span {
  start: number;
  end: number;
}

type Unit = "day" | "week" | "month" | "year";

const MONTHS_IN_YEAR = 12;
const DAYS_IN_WEEK = 7;
/** The words may be this much longer than the date that is read from them, as by "on ". */
const MOST_UNREAD_CHARACTERS = 4;
const SHORT_UNITS: Record<string, string> = {
  h: "hours",
  d: "days",
  w: "weeks",
  mo: "months",
  y: "years",
  min: "minutes",
};

const DAY_AND_MONTH = /^(\d\d?)[/.-](\d\d?)(?:[/.-]\d{2,4})?$/;
/** A year, with or without a month and a day, as in 2026-03, 20260304 or 2026年3月4日. */
const YEAR_FIRST = /^(\d{4})(?:[/.年-](\d\d?)(?:[/.月-](\d\d?))?[月日]?|(\d\d)(\d\d))?年?$/;
const NAMED_PERIOD = /^(this|last) (week|month|year)$/i;

function notADate(typed: string): ThinkError {
  return usageError(
    `${quote(typed)} is not a date`,
    "write, for example, 2026-03-04, 'March 4', yesterday or '2 weeks ago'",
  );
}

/** The whole day, week, month or year that holds a date, or one that lies so many before it. */
function periodAround(date: Date, unit: Unit, back = 0): Span {
  const [year, month, day] = [date.getFullYear(), date.getMonth(), date.getDate()];
  const monday = day - (date.getDay() + DAYS_IN_WEEK - 1) % DAYS_IN_WEEK;
  const startOf: Record<Unit, (later: number) => Date> = {
    day: (later) => new Date(year, month, day + later),
    week: (later) => new Date(year, month, monday + later * DAYS_IN_WEEK),
    month: (later) => new Date(year, month + later),
    year: (later) => new Date(year + later, 0),
  };
  return { start: startOf[unit](-back).getTime(), end: startOf[unit](1 - back).getTime() - 1 };
}

function yearFirstSpan(typed: string): Span | undefined {
  const match = YEAR_FIRST.exec(typed);
  if (!match) return undefined;
  const [year = 0, month, day] = match.slice(1).filter(Boolean).map(Number);
  const date = new Date(year, (month ?? 1) - 1, day ?? 1);
  // `Date` would carry a thirteenth month, or a 31 February, over into the next.
  if (date.getMonth() + 1 !== (month ?? 1) || date.getDate() !== (day ?? 1)) throw notADate(typed);
  if (day) return periodAround(date, "day");
  return periodAround(date, month ? "month" : "year");
}

function refuseAmbiguous(typed: string): void {
  const [first = Infinity, second = Infinity] = DAY_AND_MONTH.exec(typed)?.slice(1).map(Number) ??
    [];
  if (first !== second && Math.max(first, second) <= MONTHS_IN_YEAR) {
    throw usageError(
      `${quote(typed)} could have the day or the month first`,
      "write the year first, as in 2026-03-04, or name the month",
    );
  }
  const [, count] = /^(\d+) ?m(?: ago)?$/i.exec(typed) ?? [];
  if (count) {
    throw usageError(
      `${quote(typed)} could be minutes or months`,
      `write '${count} minutes' or '${count} months'`,
    );
  }
}

/** An age such as `3d` or `2 weeks` is that long ago. */
function withAgeSpeltOut(typed: string): string {
  const [, count, unit = ""] = /^(\d+) ?([a-z]+)$/i.exec(typed) ?? [];
  const long = SHORT_UNITS[unit.toLowerCase()] ??
    /^(?:minute|hour|day|week|month|year)s?$/i.exec(unit)?.[0];
  return long ? `${count} ${long} ago` : typed;
}

function spanInWords(typed: string, now: Date): Span {
  const text = withAgeSpeltOut(typed);
  const [{ start, text: read = "" } = {}] = casual.parse(text, now);
  if (!start || read.length < text.length - MOST_UNREAD_CHARACTERS) throw notADate(typed);
  const date = start.date();
  // With no year, or only a weekday, the past is meant.
  if (periodAround(date, "day").start > now.getTime() && !start.isCertain("year")) {
    if (start.isCertain("month")) date.setFullYear(date.getFullYear() - 1);
    else date.setDate(date.getDate() - DAYS_IN_WEEK);
  }
  const isMoment = start.isCertain("hour") && !/(?:day|week|month|year)s? ago/i.test(text);
  if (isMoment) return { start: date.getTime(), end: date.getTime() };
  const namesDay = start.isCertain("day") || start.isCertain("weekday") ||
    /ago|past|last \d/i.test(text);
  return periodAround(date, namesDay ? "day" : "month");
}

export function spanNamed(words: string, now: Date): Span {
  const typed = words.trim().replace(/\s+/g, " ");
  refuseAmbiguous(typed);
  const [, which, unit] = NAMED_PERIOD.exec(typed.toLowerCase()) ?? [];
  if (unit) return periodAround(now, unit as Unit, which === "last" ? 1 : 0);
  return yearFirstSpan(typed) ?? spanInWords(typed, now);
}
