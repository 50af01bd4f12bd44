/**
 * Another tool's timestamp in the log's form, or `undefined` if it is not an ISO date. One with no
 * zone is local time, which is how Python's `datetime.now()` writes it.
 */
export function isoTime(value: unknown): string | undefined {
  if (typeof value !== "string" || !/^\s*\d{4}(?:-\d\d-\d\d|\d{4}T)/.test(value)) return undefined;
  // `Date` reads neither the form without separators, nor a decimal comma, nor an offset in hours alone.
  const time = new Date(
    value.trim().replace(/^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)/, "$1-$2-$3T$4:$5:$6")
      .replace(",", ".").replace(/(:\d\d(?:\.\d+)?[+-]\d\d)$/, "$1:00"),
  );
  const year = time.getUTCFullYear();
  return year >= 0 && year <= 9999 ? time.toISOString() : undefined;
}
