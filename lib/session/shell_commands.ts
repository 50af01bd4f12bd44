/** Telling the commands that did something from those that only looked, and what their output came to. */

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

export function isTestOrBuild(line: string): boolean {
  return simpleCommands(line).some((command) =>
    !LOOKING.test(command) && !/^(?:git|gh|rm|mv|cp|mkdir|touch|chmod)\b/.test(command) &&
    CHECKING.test(command)
  );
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
  /^(?:--- FAIL|FAILED\b|not ok\b|[✗✖×●] )|\bpanic(?:ked at|:)|^\w*(?:Error|Exception)\b.*: |\berror(?:\[\w+\]| \w+)?: /,
  /^FAIL\b|\b[1-9]\d* (?:failed|failing|failures?|errors?|problems?)\b|^[#ℹ] fail [1-9]/,
];
const HINTS_OF_FAILURE = [
  /^[^ ]*(?:\] )?\S+\.\w+:\d+:\d+: \S/,
  /\b(?:error|fatal|failed|cannot|not found|denied)\b/i,
];
const TALLY =
  /\b\d+ (?:passed|passing|tests?|issues|examples)\b|^(?:ok|OK|PASS)\b|^test result|^[#ℹ] pass \d/;
// deno-lint-ignore no-control-regex
const COLOUR = /\x1b\[[\d;?]*[A-Za-z]/g;

/** Near enough, and `\p{L}` is slow to compile. */
const LETTER_OR_DIGIT = /[A-Za-z\d\xc0-\u1fff\u3040-\ud7ff]/;

export function showsFailure(line: string): boolean {
  return FAILURES.some((sign) => sign.test(line));
}

/** The line that says most of how a run ended. A failure shows even where the exit code hides it. */
export function resultLine(output: string, hasFailed: boolean): string | undefined {
  const lines = output.replace(COLOUR, "").split(/[\r\n]+/).map((line) => line.trim().slice(0, 400))
    .filter((line) => LETTER_OR_DIGIT.test(line));
  for (const sign of hasFailed ? [...FAILURES, ...HINTS_OF_FAILURE] : FAILURES) {
    const line = lines.find((line) => sign.test(line));
    if (line) return line;
  }
  return lines.findLast((line) => TALLY.test(line)) ?? lines.at(-1);
}
