import type { Hint } from "./remedy.ts";

/**
 * `usage`: the command line is wrong. `absent`: no log is there. `foreign`: some other file is.
 * `newer`: a log in a format that we cannot read is.
 */
type Category = "usage" | "absent" | "foreign" | "newer" | "refused";

/** A refusal that the caller can act on: what went wrong, and what to run next. */
export class ThinkError extends Error {
  constructor(
    cause: string,
    readonly hint: Hint,
    readonly category: Category = "refused",
  ) {
    super(cause);
  }
}

export function usageError(cause: string, hint: Hint): ThinkError {
  return new ThinkError(cause, hint, "usage");
}

export function isA(category: Category, error: unknown): boolean {
  return error instanceof ThinkError && error.category === category;
}

/** Anything thrown, as a cause and a hint. What is not a refusal is our own fault. */
export function asThinkError(error: unknown): ThinkError {
  if (error instanceof ThinkError) return error;
  const cause = error instanceof Error ? error.message : String(error);
  return new ThinkError(
    `unexpected failure: ${cause.split("\n", 1)[0]}`,
    { do: "reportBug" },
  );
}
