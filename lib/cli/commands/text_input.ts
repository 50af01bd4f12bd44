import { ThinkError, usageError } from "../../base/error.ts";
import { LIMITS } from "../../base/limits.ts";
import { textTooLong } from "../../base/text/intake.ts";
import type { Input } from "../../platform/context.ts";
import { readInput } from "../../platform/stdin.ts";
import { reasonOf } from "../../store/io_error.ts";

/** UTF-16 with CRLF can take four bytes for each one that is stored. */
const MOST_STDIN_BYTES = 4 * LIMITS.textBytes + 1024;

/**
 * The text argument, or stdin if that is `-` or missing. An agent must never hang, so only `-`
 * waits for as long as it takes.
 */
export async function textOrStdin(
  given: string | undefined,
  stdin: Input,
  command: string,
): Promise<string> {
  if (given !== undefined && given !== "-") return given;
  const hint = `give it in single quotes, as in \`think ${command} 'TEXT'\`, or pipe it in`;
  if (given === undefined && stdin.isTerminal()) throw usageError("no text was given", hint);
  const limits = given === "-" ? {} : { firstMs: 2000, laterMs: 10_000 };
  const { bytes, ending } = await readInput(stdin, { ...limits, maxBytes: MOST_STDIN_BYTES })
    .catch((error) => {
      throw new ThinkError(`cannot read stdin: ${reasonOf(error)}`, hint);
    });
  if (ending === "too long") throw textTooLong();
  if (ending === "silent") {
    throw usageError("no text was given, and none came on stdin within 2 seconds", hint);
  }
  if (ending === "stalled") {
    throw usageError(
      "stdin fell silent for 10 seconds without ending",
      `\`think ${command} -\` waits for as long as it takes`,
    );
  }
  const { decodeText } = await import("../../base/text/decode.ts");
  const text = decodeText(bytes, "stdin");
  if (text.trim() === "") throw usageError("the text is empty", hint);
  return text;
}
