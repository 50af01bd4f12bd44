/** The commit or the pull request that a shell command made. */

import type { CommandRun, Commit } from "./events.ts";
import { parseShell, programWords, withInnerCommands } from "./shell_syntax.ts";

/** What git prints for a new commit, as in `[main 1a2b3c4] Fix it`. */
const NEW_COMMIT = /^\[([^\]\n]+) ([\da-f]{7,40})\] (.+)/m;
const TRAILER = /^\s*(?:Co-Authored-By|Signed-off-by):.*|^.*Generated with \[.*/gim;
/** Git joins a subject that was typed on several lines, so only its opening is compared. */
const COMPARED_CHARACTERS = 20;

function messageIn(words: readonly string[]): string {
  const paragraphs = words.flatMap((word, index) => {
    if (/^(?:-[a-z]*m|--message)$/.test(word)) return words[index + 1] ?? [];
    return /^(?:-m|--message=)([^]+)/.exec(word)?.[1] ?? [];
  });
  return paragraphs.join("\n\n");
}

export function commitIn({ line, outcome, output }: Omit<CommandRun, "type">): Commit | undefined {
  if (!line.includes("commit")) return undefined;
  for (const command of withInnerCommands(parseShell(line))) {
    const words = programWords(command).map(({ text }) => text);
    if (!/^git(?: -[cC] \S+)* commit\b/.test(words.join(" "))) continue;
    const [, place = "", hash, subject] = NEW_COMMIT.exec(output) ?? [];
    const isQuiet = words.some((word) => /^(?:-[a-z]*q[a-z]*|--quiet)$/.test(word));
    if (subject === undefined && !(isQuiet && outcome === 0)) return undefined;
    const typed = (command.heredoc ?? messageIn(words)).replace(TRAILER, "").trim();
    const isAsTyped = subject === undefined ||
      typed.startsWith(subject.slice(0, COMPARED_CHARACTERS));
    const text = isAsTyped ? typed : subject;
    // A line that changes folder may commit in another repository.
    const branch = /\s/.test(place) || /\bcd |-C /.test(line) ? undefined : place;
    return text === ""
      ? undefined
      : { type: "commit", text, hash, branch, amends: words.includes("--amend") };
  }
  return undefined;
}

/** The address of a new pull request, as GitHub's and GitLab's commands print it. */
export function pullRequestIn(
  { line, outcome, output }: Omit<CommandRun, "type">,
): string | undefined {
  if (outcome !== 0 || !/\b(?:gh pr|glab mr) create\b/.test(line)) return undefined;
  return /^\s*(https:\/\/\S+\/(?:pull|merge_requests)\/\d+)\s*$/m.exec(output)?.[1];
}
