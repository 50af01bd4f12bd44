/** Failures of the file system, as a cause and a hint. */
import { ThinkError } from "../base/error.ts";
import type { Hint } from "../base/remedy.ts";

export function isMissing(error: unknown): boolean {
  return error instanceof Error && (error.name === "NotFound" || error.name === "NotADirectory" ||
    ("code" in error && error.code === "ENOTDIR"));
}

/** Deno 2 opens such paths only for a program that may do anything, and we may not. */
function isOffLimits(error: unknown): boolean {
  return error instanceof Error && error.name === "NotCapable";
}

/** The system's own words, such as "permission denied", without the call that failed. */
export function reasonOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  if (isOffLimits(error)) {
    return "the runtime allows no special paths, such as /dev, /proc or a network share";
  }
  const reason = message.split(/ \(os error|\n|: \w+ '/, 1)[0] ?? message;
  return reason.charAt(0).toLowerCase() + reason.slice(1);
}

export function readFailure(error: unknown, path: string): ThinkError {
  if (error instanceof ThinkError) return error;
  return new ThinkError(
    `cannot read ${path}: ${reasonOf(error)}`,
    isOffLimits(error) ? { do: "useOrdinaryPath" } : { do: "checkPath" },
  );
}

export function writeFailure(
  error: unknown,
  path: string,
  hint: Hint = { do: "allowStore" },
): ThinkError {
  if (error instanceof ThinkError) return error;
  const reason = reasonOf(error);
  const isFull = /space|quota|too large/.test(reason);
  return new ThinkError(
    `cannot write ${path}: ${reason}`,
    isOffLimits(error) ? { do: "useOrdinaryPath" } : isFull ? { do: "freeSpace" } : hint,
  );
}
