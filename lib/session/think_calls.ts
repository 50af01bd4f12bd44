/** Finding the calls of `think` in a shell command line. */

import { shellWord } from "../base/text/wording.ts";
import { parseShell, programWords, withInnerCommands, type Word } from "./shell_syntax.ts";

const THINK = /(?:^|[/\\])think(?:\.exe|\.cmd)?$/;

/** The arguments of each call. Text that only quotes a call, as a heredoc may, holds none. */
export function thinkCallsIn(line: string): Word[][] {
  if (!line.includes("think")) return [];
  return withInnerCommands(parseShell(line)).map(programWords)
    .filter(([program]) => THINK.test(program?.text ?? ""))
    .map((words) => words.slice(1));
}

/** The word that ends the command's name, in a call that depends on who makes it. */
function nameToMark(words: readonly Word[]): Word | undefined {
  const texts = words.map(({ text }) => text);
  // An approval may name a whole call, such as `think export --help`, and a flag would void it.
  if (texts.at(-1) === "--help" || texts.includes("--agent")) return undefined;
  let index = 0;
  if (/^--(?:chain|file)\b/.test(texts[0] ?? "")) index += texts[0]?.includes("=") ? 1 : 2;
  if (texts[index] === "fractal") index++;
  return /^(?!help$|rules$)[a-z]+$/.test(texts[index] ?? "") ? words[index] : undefined;
}

/** PowerShell's here-strings, block comments and escapes. */
const OPAQUE_IN_POWERSHELL = /'[^'\n]*'(?!@)|@(['"])\r?\n[^]*?\n\1@|<#[^]*?#>|`[^]/g;

/** A PowerShell line of the same length, whose strings a POSIX shell would end in the same places. */
function withPosixQuoting(line: string): string {
  return line.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replaceAll("\\", "/")
    .replace(OPAQUE_IN_POWERSHELL, (part) => part.startsWith("'") ? part : "x".repeat(part.length));
}

/** The line with each call that depends on its caller marked as a subagent's. */
export function asSubagent(line: string, id: string, shell?: "PowerShell"): string {
  const ends = thinkCallsIn(shell ? withPosixQuoting(line) : line).flatMap((words) =>
    nameToMark(words)?.end ?? []
  );
  // The last is marked first, so that the others keep their offsets.
  return ends.sort((a, b) => b - a).reduce(
    (text, end) => `${text.slice(0, end)} --agent ${shellWord(id)}${text.slice(end)}`,
    line,
  );
}
