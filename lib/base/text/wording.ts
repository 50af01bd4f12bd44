import { maskCredentials } from "./credentials.ts";
import { cutEnd } from "./shorten.ts";

export const REDACTED = "[redacted]";

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A caller's value inside a message: bounded, and on one line. A token that is cut could not be masked later. */
export function quote(value: string, maxBytes = 120): string {
  return JSON.stringify(cutEnd(maskCredentials(value).text, maxBytes));
}

/** "1, 2, 3 and 7 more" */
export function someOf(items: readonly (string | number)[], most = 10): string {
  const rest = items.length - most;
  return items.slice(0, most).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

/** A value inside a command that we suggest, safe to paste into a POSIX shell. */
export function shellWord(value: string): string {
  return /^[\w./:@+,-]+$/.test(value) ? value : `'${value.replaceAll("'", `'\\''`)}'`;
}

/** "2026-03-04", in local time, which is how dates in flags are read too. */
export function dayOf(time: string | number): string {
  const date = new Date(time);
  const parts = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

/** "2026-03-04 14:05 UTC" */
export function minuteOf(isoTime: string): string {
  return `${isoTime.slice(0, 10)} ${isoTime.slice(11, 16)} UTC`;
}

/** One of our keywords as people type it: `Dead End` and `dead_end` are `dead-end`. */
export function asKeyword(typed: string): string {
  return typed.trim().toLowerCase().replace(/[ _]/g, "-");
}
