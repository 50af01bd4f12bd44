/** Failures of the file system, as a cause and a hint. */
import { ThinkError } from "../base/error.ts";

export function isMissing(error: unknown): boolean {
  return error instanceof Error && (error.name === "NotFound" || error.name === "NotADirectory" ||
    ("code" in error && error.code === "ENOTDIR"));
}

/** The system's own words, such as "permission denied", without the call that failed. */
export function reasonOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  if (error instanceof Error && error.name === "NotCapable") return "the runtime may not open it";
  const reason = message.split(/ \(os error|\n|: \w+ '/, 1)[0] ?? message;
  return reason.charAt(0).toLowerCase() + reason.slice(1);
}

const STORE_HINT =
  "`think setup` lets an agent's sandbox write there; `think init` keeps chains in the project";

export function readFailure(error: unknown, path: string): ThinkError {
  if (error instanceof ThinkError) return error;
  return new ThinkError(
    `cannot read ${path}: ${reasonOf(error)}`,
    "check the path and its permissions; `think doctor` checks the store",
  );
}

export function writeFailure(error: unknown, path: string, hint: string = STORE_HINT): ThinkError {
  if (error instanceof ThinkError) return error;
  const reason = reasonOf(error);
  const isFull = /space|quota|too large/.test(reason);
  return new ThinkError(
    `cannot write ${path}: ${reason}`,
    isFull ? `free some space and run the command again, or: ${hint}` : hint,
  );
}
