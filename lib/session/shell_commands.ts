/** What a command line did: whether it only looked, and which programs it ran on what. */

import { isAbsolute, join } from "../platform/path.ts";
import { parseShell, programWords, type ShellCommand, withInnerCommands } from "./shell_syntax.ts";

/** Commands that change nothing. Our own count too, since the record says what they did. */
const LOOKING = new RegExp(
  "^(?:" + [
    "(?:\\S*/)?think(?:\\.exe)?",
    "cat|bat|head|tail|less|more|nl|wc|od|xxd|strings|file|stat|diff|cmp|jq|sort|uniq|cut|tr|column|awk",
    "ls|tree|du|df|pwd|cd|pushd|popd|basename|dirname|realpath|readlink|rg|grep|egrep|ag|fd",
    "echo|printf|which|type|printenv|date|whoami|uname|ps|man|sleep|true|test|set|export|\\[\\[?|for|done|fi|\\}|$",
    "sed(?!.* (?:-\\w*i|--in-place))|find(?!.* -(?:delete|exec(?! (?:cat|grep|wc|ls|head))))",
    "git(?: -[cC] \\S+| --no-pager)* (?:status|diff|log|show|blame|grep|ls-\\w+|rev-\\w+|describe|shortlog|reflog|cat-file|merge-base" +
    "|(?:stash|worktree) list|(?:branch|remote|tag)(?: -[avr]+| --(?:list|show-current))*$)",
    "gh (?:\\w+ (?:view|diff|list|status)|search|api(?!.* (?:-X|--method|-[fF]|--field) ))",
    "(?:Get|Select|Test|Measure)-\\w+|dir",
  ].join("|") + ")(?:\\s|$)",
);

/** Flags that say how to run or to report. The value of any other flag may name what to run on. */
const MANNER_FLAG = /^-[\w-]+$|^-[\w-]+=\d+[a-z]?$|^--(?:reporter|format|colou?r|tb|log-?level)=/;
/** With one of these a program does not do its job. */
const NOT_A_RUN = /^--(?:version|help|dry-run|collect-only|list\w*|no-run)$/;
const TEST_RUNNER = /^(?:\S*\/)?(?:pytest|jest|vitest|mocha|rspec|tox|ctest)$/;
const TEST_TASK = /^(?:test(?::\S+)?|pytest|unittest|jest|vitest|mocha|rspec)$/;
/** A test task is named by then, as in `npm run test`. */
const TASK_WORDS = 2;

/** One program that a command line runs. */
export interface Invocation {
  folder: string;
  program: string;
  targets: string[];
  /** Whether the line exits with 0 only if this does. A pipe or a later command hides its code. */
  decidesExitCode: boolean;
  /** It runs only if the command before it fails. */
  isFallback: boolean;
}

function textsOf(command: ShellCommand): string[] {
  return programWords(command).map(({ text }) => text);
}

function isLooking(command: ShellCommand): boolean {
  return LOOKING.test(textsOf(command).join(" "));
}

export function isMereLooking(line: string): boolean {
  return withInnerCommands(parseShell(line)).every((command) =>
    isLooking(command) && !command.writesFile
  );
}

function invocationsOf(commands: readonly ShellCommand[], start: string): Invocation[] {
  let folder = start;
  return commands.flatMap((command, index) => {
    const [program = "", ...words] = textsOf(command);
    const targets = words.filter((word) => !MANNER_FLAG.test(word) || NOT_A_RUN.test(word)).concat(
      command.heredoc ?? [],
    );
    const decidesExitCode = commands.slice(index, -1).every(({ operator }) => operator === "&&");
    if (program === "cd" || program === "pushd") {
      const [path = "~"] = targets;
      folder = isAbsolute(path) ? join(path, ".") : join(folder, path, ".");
    }
    if (program === "") {
      const inSubshell = invocationsOf(command.inner, folder);
      return inSubshell.map((inner) => decidesExitCode ? inner : { ...inner, decidesExitCode });
    }
    if (isLooking(command) || program === "tee") return [];
    return {
      folder,
      program,
      targets,
      decidesExitCode,
      isFallback: commands[index - 1]?.operator === "||",
    };
  });
}

export function invocationsIn(line: string, folder = "."): Invocation[] {
  return invocationsOf(parseShell(line), join(folder, "."));
}

export function runsTests({ program, targets }: Invocation): boolean {
  if (/^(?:git|gh|rm|mv|cp|mkdir|touch|chmod)$/.test(program)) return false;
  if (/^(?:i|install|add)$/.test(targets[0] ?? "")) return false;
  if (targets.some((word) => NOT_A_RUN.test(word))) return false;
  return TEST_RUNNER.test(program) ||
    targets.slice(0, TASK_WORDS).some((word) => TEST_TASK.test(word));
}

/** Whether the line ends by searching its own output. A search that finds nothing exits with 1. */
export function endsInSearch(line: string): boolean {
  const [before, last] = parseShell(line).slice(-2);
  return before?.operator === "|" && last !== undefined &&
    /^(?:e?grep|rg)$/.test(textsOf(last)[0] ?? "");
}
