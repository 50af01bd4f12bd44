/** Choosing the line of a command's output to quote. */

/** How test runners and compilers report a failure, from the most telling form to the least. */
const REPORTS = [
  /^(?:--- FAIL|FAILED\b|test \S+ \.\.\. FAILED|not ok\b|[✗✖×●] |panic: |error\[\w+\]: )|\berror TS\d+: /,
  /^FAIL\b|\b[1-9]\d* (?:failed|failing|failures?)\b|^[#ℹ] fail [1-9]/,
];
/** A program that works may log these too, so they are quoted only from a run that failed. */
const ERROR = /\bpanicked at|^\w*(?:Error|Exception)\b.*: |\berror(?: \w+)?: /;
const PLACE_IN_FILE = /^[^ ]*(?:\] )?\S+\.\w+:\d+:\d+: \S/;
const COMPLAINT = /\b(?:error|fatal|failed|cannot|not found|denied)\b/i;

// deno-lint-ignore no-control-regex
const COLOUR = /\x1b\[[\d;?]*[A-Za-z]/g;
/** These ranges are near enough, and `\p{L}` is slow to compile. */
const LETTER_OR_DIGIT = /[A-Za-z\d\xc0-\u1fff\u3040-\ud7ff]/;

function linesOf(output: string): string[] {
  const lines = output.replace(COLOUR, "").split(/[\r\n]+/);
  return lines.map((line) => line.trim()).filter((line) => LETTER_OR_DIGIT.test(line));
}

function firstMatch(lines: readonly string[], patterns: readonly RegExp[]): string | undefined {
  for (const pattern of patterns) {
    const line = lines.find((line) => pattern.test(line));
    if (line) return line;
  }
  return undefined;
}

/** The line in which a test runner or a compiler reports a failure. */
export function reportedFailure(output: string): string | undefined {
  return firstMatch(linesOf(output), REPORTS);
}

/** For a run that failed, the line that is likeliest to say why. A preview lacks the last line. */
export function tellingLine(output: string, isPreview: boolean): string | undefined {
  const lines = linesOf(output);
  const telling = firstMatch(lines, [...REPORTS.toSpliced(1, 0, ERROR), PLACE_IN_FILE, COMPLAINT]);
  return telling ?? (isPreview ? undefined : lines.at(-1));
}
