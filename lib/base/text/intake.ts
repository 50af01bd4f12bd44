/** The one way in for a caller's words: the CLI, MCP and imports all store what this returns. */
import { ThinkError, usageError } from "../error.ts";
import { LIMITS } from "../limits.ts";
import type { Warning } from "../remedy.ts";
import { maskCredentials } from "./credentials.ts";
import { fitsIn } from "./shorten.ts";
import { quote } from "./wording.ts";

export function textTooLong(): ThinkError {
  return new ThinkError(
    "the text is over the limit of 1 MiB",
    { do: "citeInstead" },
  );
}

function masked(text: string, warnings: Warning[]): string {
  const result = maskCredentials(text);
  if (result.found.length > 0) {
    warnings.push(`masked a credential before storing (${result.found.join(", ")})`);
  }
  return result.text;
}

/** Text as it is stored: no BOM or outer blank space, LF line ends, credentials masked. */
export function acceptText(raw: string, warnings: Warning[]): string {
  const text = raw.trim().replaceAll("\r\n", "\n").toWellFormed();
  if (text === "") {
    throw usageError(
      "the text is empty",
      { do: "giveText" },
    );
  }
  if (!fitsIn(text, LIMITS.textBytes)) throw textTooLong();
  return masked(text, warnings);
}

function nameFault(name: string): string | undefined {
  if (name === "") return "is empty";
  const limit = LIMITS.nameCharacters;
  if (name.length > limit * 2 || [...name].length > limit) {
    return `is over the limit of ${limit} characters`;
  }
  // deno-lint-ignore no-control-regex
  return /[\x00-\x1f\x7f-\x9f\u2028\u2029]/.test(name) ? "has a control character" : undefined;
}

/** A branch name or thought id that the caller chose. */
export function acceptName(raw: string, what: string, warnings: Warning[]): string {
  const name = raw.trim().toWellFormed();
  const fault = nameFault(name);
  if (fault) {
    const shown = quote(name, 40);
    throw usageError(`the ${what} ${shown} ${fault}`, "choose a short name, in any script");
  }
  return masked(name, warnings);
}
