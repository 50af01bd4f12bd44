/** Telling the commands that did something from those that only looked, and what their output came to. */

import type { CommandRun } from "./events.ts";

const HEREDOC = /(?<!<)<<-?\s*(['"]?)(\w+)\1([^\n]*)\n[^]*?(?:(?<=\n)\s*\2(?!\w)|$)/g;
const QUOTED = /'[^']*'|"(?:[^"\\]|\\[^])*"|\\[^]/g;
const PREAMBLE =
  /^(?:(?:[({!]\s*|(?:do|then|else|if|while|time|sudo|command|xargs(?: -\S+)*|timeout \S+|\w+=\S*)(?:\s+|$)))+/;
const WRITES_FILE = /(?<![<=-])>>?\s*(?!&|\/dev\/null|>)\S/;

const LOOKING = new RegExp(
  "^(?:" + [
    "(?:\\S*/)?think(?:\\.exe)?",
    "cat|bat|head|tail|less|more|nl|wc|od|xxd|strings|file|stat|diff|cmp|jq|sort|uniq|cut|tr|column|awk",
    "ls|tree|du|df|pwd|cd|pushd|popd|basename|dirname|realpath|readlink|rg|grep|egrep|ag|fd",
    "echo|printf|which|type|printenv|env$|date|whoami|uname|ps|man|sleep|true|test|\\[\\[?|for|done|fi|[})]|#.*",
    "sed(?!.* (?:-\\w*i|--in-place))|find(?!.* -(?:delete|exec(?! (?:cat|grep|wc|ls|head))))",
    "git(?: -[cC] \\S+| --no-pager)* (?:status|diff|log|show|blame|grep|ls-\\w+|rev-\\w+|describe|shortlog|reflog|cat-file|merge-base" +
    "|(?:stash|worktree) list|(?:branch|remote|tag)(?: -[avr]+| --(?:list|show-current))*$)",
    "gh (?:\\w+ (?:view|diff|list|status)|search|api(?!.* (?:-X|--method|-[fF]|--field) ))",
    "(?:Get|Select|Test|Measure)-\\w+|dir",
  ].join("|") + ")(?:\\s|$)",
);

const CHECKING =
  /\b(?:tests?|spec|pytest|unittest|jest|vitest|mocha|rspec|tox|ctest|lint|eslint|clippy|vet|(?:type)?check|mypy|tsc|build|compile|make|mvn|gradlew?)\b|[_.]test\./i;

/** The simple commands in a command line, with quoted text and heredocs blanked. */
function simpleCommands(line: string): string[] {
  return line.slice(0, 20_000).replace(HEREDOC, "$3").replace(QUOTED, "Q").split(/&&|\|\|?|[;\n]/)
    .map((command) => command.trim().replace(PREAMBLE, "")).filter((command) => command !== "");
}

function doesSomething(command: string): boolean {
  return !LOOKING.test(command) || WRITES_FILE.test(command);
}

/** Our own calls count as looking: the record says what they did. */
export function isMereLooking(line: string): boolean {
  return !simpleCommands(line).some(doesSomething);
}

function isCheck(command: string): boolean {
  return !LOOKING.test(command) && CHECKING.test(command) &&
    !/^(?:git|gh|rm|mv|cp|mkdir|touch|chmod|(?:npm|pnpm|yarn|pip|brew|apt-get) (?:i|install|add))\b/
      .test(command);
}

export type Check = "test" | "lint" | "build";

/** What kinds of check a command line runs. */
export function checksIn(line: string): Check[] {
  return simpleCommands(line).filter(isCheck).map((command) =>
    /\b(?:lint|eslint|clippy|vet|mypy|tsc|typecheck)\b/i.test(command)
      ? "lint"
      : /test|spec|jest|mocha|tox/i.test(command)
      ? "test"
      : "build"
  );
}

/** The words that say what a command line does, without its flags and redirections. */
export function subjectWords(line: string): string[] {
  return simpleCommands(line).filter((command) => !LOOKING.test(command))
    .flatMap((command) => command.split(/\s+/)).filter((word) =>
      !/^(?:-|\d?[<>]|Q$|run$)/.test(word)
    );
}

/** The command line with quoted text and heredocs blanked, and every other character in its place. */
export function withTextBlanked(line: string): string {
  const blank = (text: string): string => "_".repeat(text.length);
  return line.replace(
    new RegExp(`${QUOTED.source}|${HEREDOC.source}`, "g"),
    (text, _quote, tag, rest) =>
      tag === undefined
        ? blank(text)
        : text.replace(/\n[^]*/, (body) => blank(body)).replace(/^<<\S*/, blank).replace(
          rest,
          () => withTextBlanked(rest),
        ),
  );
}

/** The commit that a command made, if it made one. */
export function commitIn(
  { line, outcome, output }: Pick<CommandRun, "line" | "outcome" | "output">,
): { text: string; amends: boolean } | undefined {
  const start = line.includes("commit")
    ? withTextBlanked(line).search(/\bgit(?: -[cC] \S+)* commit\b/)
    : -1;
  if (start < 0) return undefined;
  const subject = /^\[[^\]\n]+ [\da-f]{7,40}\] (.+)/m.exec(output)?.[1];
  if (subject === undefined && (outcome !== 0 || !/ -\w*q|--quiet/.test(line))) return undefined;
  const rest = line.slice(start);
  const body = /<<-?\s*(['"]?)(\w+)\1[^\n]*\n([^]*?)\n\s*\2(?!\w)/.exec(rest)?.[3] ??
    [...rest.matchAll(/ (?:-\w*m|--message)[ =]?(?:'([^']*)'|"((?:[^"\\]|\\[^])*)")/g)]
      .map(([, single, double]) => single ?? double).join("\n\n");
  const typed = body.replace(
    /^\s*(?:Co-Authored-By|Signed-off-by):.*|^.*Generated with \[.*/gim,
    "",
  ).trim();
  const text = subject === undefined || typed.startsWith(subject.slice(0, 20)) ? typed : subject;
  return text === ""
    ? undefined
    : { text, amends: / --amend\b/.test(rest.split("\n", 1)[0] ?? "") };
}

/** The command up to the end of the line on which a heredoc starts, if one does. */
export function withoutHeredoc(line: string): { text: string; wasCut: boolean } {
  const start = line.search(HEREDOC);
  return start < 0
    ? { text: line, wasCut: false }
    : { text: line.slice(0, line.indexOf("\n", start)), wasCut: true };
}

/** From the most telling sign of failure to the least. */
const FAILURES = [
  /^(?:--- FAIL|FAILED\b|test \S+ \.\.\. FAILED|not ok\b|[✗✖×●] )|\bpanic(?:ked at|:)|^\w*(?:Error|Exception)\b.*: |\berror(?:\[\w+\]| \w+)?: /,
  /^FAIL\b|\b[1-9]\d* (?:failed|failing|failures?|errors?|problems?)\b|^[#ℹ] fail [1-9]/,
];
const HINTS_OF_FAILURE = [
  /^[^ ]*(?:\] )?\S+\.\w+:\d+:\d+: \S/,
  /\b(?:error|fatal|failed|cannot|not found|denied)\b/i,
];
// deno-lint-ignore no-control-regex
const COLOUR = /\x1b\[[\d;?]*[A-Za-z]/g;

/** Near enough, and `\p{L}` is slow to compile. */
const LETTER_OR_DIGIT = /[A-Za-z\d\xc0-\u1fff\u3040-\ud7ff]/;

function linesOf(output: string): string[] {
  return output.replace(COLOUR, "").split(/[\r\n]+/).map((line) => line.trim().slice(0, 400))
    .filter((line) => LETTER_OR_DIGIT.test(line));
}

/** The line that shows a failure. A pipe can hide one behind exit code 0, so weak signs need `hasFailed`. */
export function failureLine(output: string, hasFailed: boolean): string | undefined {
  const lines = linesOf(output);
  for (const sign of hasFailed ? [...FAILURES, ...HINTS_OF_FAILURE] : FAILURES) {
    const line = lines.find((line) => sign.test(line));
    if (line) return line;
  }
  return undefined;
}

export function lastLine(output: string): string | undefined {
  return linesOf(output).at(-1);
}
