/** Finding the calls of `think` in a shell command line. */

import { shellWord } from "../base/text/wording.ts";
import { withTextBlanked } from "./shell_commands.ts";

export interface ThinkCall {
  /** Its arguments, as typed. */
  words: string;
  /** The command that it names, such as `add` or `fractal done`, and where in the line that ends. */
  command: string;
  commandEnd: number;
}

const CALL =
  /(?<=(?:^|[;&|({\n`]|\b(?:do|then|else|if|time|command|exec|env|timeout \S+) )\s{0,20}(?:\w+=\S{0,200} +){0,5})(?:[\w./~-]*\/)?think(?:\.exe)? +((?:--(?:chain|file)[ =]\S+ +)?((?:fractal +)?[\w-]+))[^;&|)\n`<>]*/dg;

export function thinkCallsIn(line: string): ThinkCall[] {
  if (!line.includes("think")) return [];
  return [...withTextBlanked(line).matchAll(CALL)].map(
    ({ 0: whole, 2: command = "", index, indices }) => {
      const [start, commandEnd] = indices?.[1] ?? [0, 0];
      return { words: line.slice(start, index + whole.length), command, commandEnd };
    },
  );
}

/** The line with each call that depends on its caller marked as a subagent's. */
export function asSubagent(line: string, id: string): string {
  // An approval may name a whole call, such as `think export --help`, and a flag would void it.
  const calls = thinkCallsIn(line).filter(({ command, words }) =>
    !/^(?:-|help$|rules$|fractal$)/.test(command) &&
    !/ --(?:help$|agent )/.test(withTextBlanked(words).trimEnd())
  );
  return calls.reduceRight(
    (text, { commandEnd }) =>
      `${text.slice(0, commandEnd)} --agent ${shellWord(id)}${text.slice(commandEnd)}`,
    line,
  );
}
