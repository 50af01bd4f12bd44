/**
 * `usage`: the command line is wrong. `absent`: no log is there. `foreign`: some other file is.
 * `newer`: a log in a format that we cannot read is.
 */
type Category = "usage" | "absent" | "foreign" | "newer" | "refused";

/** A refusal that the caller can act on: what went wrong, and what to run next. */
export class ThinkError extends Error {
  override readonly name = "ThinkError";

  constructor(
    cause: string,
    readonly hint: string,
    readonly category: Category = "refused",
  ) {
    super(cause);
  }
}

export function usageError(cause: string, hint: string): ThinkError {
  return new ThinkError(cause, hint, "usage");
}

/** Goes by name: each bundle has its own copy of the class, so `instanceof` would fail. */
export function isThinkError(error: unknown): error is ThinkError {
  return error instanceof Error && error.name === "ThinkError";
}

export function isA(category: Category, error: unknown): boolean {
  return isThinkError(error) && error.category === category;
}

/** Anything thrown, as a cause and a hint. What is not a refusal is our own fault. */
export function asThinkError(error: unknown): ThinkError {
  if (isThinkError(error)) return error;
  const cause = error instanceof Error ? error.message : String(error);
  return new ThinkError(
    `unexpected failure: ${cause.split("\n", 1)[0]}`,
    "`think doctor` checks the store; if it finds nothing, this is a bug in think",
  );
}
