/**
 * Another tool's timestamp in the log's form, or `undefined` if it is not an ISO date. One with no
 * zone is local time, which is how Python's `datetime.now()` writes it.
 */
export function isoTime(value: unknown): string | undefined {
  if (typeof value !== "string" || !/^\s*\d{4}-\d\d-\d\d/.test(value)) return undefined;
  const time = new Date(value.trim());
  const year = time.getUTCFullYear();
  return year >= 0 && year <= 9999 ? time.toISOString() : undefined;
}
