/** The work so far, from the session's transcript. All of it is masked, and none of it is ours to vouch for. */
import { maskCredentials } from "../../base/text/credentials.ts";
import { oneLine, printable, toJson } from "../../base/text/safe.ts";
import { cutEnd } from "../../base/text/shorten.ts";
import {
  isTestOrBuild,
  resultLine,
  showsFailure,
  withoutHeredoc,
} from "../../session/shell_commands.ts";
import type { Message, Moment, Run } from "../../session/work.ts";
import type { Entry, Part, Section } from "../entry.ts";
import type { Purpose } from "../key_sentences.ts";
import type { Material } from "../material.ts";

const OUTPUT_BYTES = 130;
const COMMAND_BYTES = 700;

/** For each list: how many of its first items come before the rest of any list, and how many come second. */
const SHARES: Partial<Record<Section, [first: number, second: number]>> = {
  "Files changed": [14, 30],
  "Commands": [3, 7],
  "The user's words": [3, 14],
  "Open to-do items": [4, 10],
  "The agent's last message": [0, 1],
  "The parent agent's last request": [1, 1],
};

function masked(text: string): string {
  return maskCredentials(text).text;
}

function commandText(command: string): string {
  const { text, wasCut } = withoutHeredoc(masked(command));
  const kept = cutEnd(text, COMMAND_BYTES);
  // A line break must be kept for it to run again, and must not start a line of the brief.
  const shown = kept.includes("\n") ? toJson(kept) : `\`${printable(kept)}\``;
  return wasCut ? `${shown} (heredoc cut)` : kept === text ? shown : `${shown} (cut)`;
}

function runLine(run: Run & Moment, lastChange: number): string {
  const { exitCode, folder, order } = run;
  const hasFailed = Boolean(exitCode);
  const line = hasFailed || isTestOrBuild(run.command)
    ? resultLine(masked(run.output), hasFailed)
    : undefined;
  return [
    commandText(run.command),
    folder === undefined ? "" : ` in ${oneLine(masked(folder))}`,
    exitCode === undefined ? ": no exit code" : `: exit ${exitCode}`,
    (hasFailed || showsFailure(line ?? "")) && order < lastChange ? ", before the last edit" : "",
    line === undefined ? "" : `, output ${toJson(cutEnd(line.replace(/\s+/g, " "), OUTPUT_BYTES))}`,
  ].join("");
}

function newestFirst<T>(items: Map<string, T>): T[] {
  return [...items.values()].reverse();
}

export function workEntries({ view, work }: Material): Entry[] {
  if (!work) return [];
  const lastStep = view?.chain.steps.findLast(Boolean);
  const isLater = (moment?: Moment): boolean =>
    lastStep !== undefined && (moment?.at ?? "") > lastStep.at;
  const files = newestFirst(work.files);
  const runs = newestFirst(work.runs);
  const words = newestFirst(work.userWords);
  const mark = `after #${lastStep?.step}`;
  const legend = [files[0], runs[0], words[0], work.lastReply].some(isLater)
    ? ` "${mark}" marks what came after the last step, which the record does not know of.`
    : "";
  const intro = ["Work so far, from the transcript, newest first." + legend, ...work.cautions].join(
    " ",
  );

  function list<T>(
    section: Section,
    items: readonly T[],
    describe: (item: T) => [Part[], Moment?],
  ): Entry[] {
    const [first = 0, second = 0] = SHARES[section] ?? [];
    const headings = [intro, section];
    return items.map((item, index) => ({
      section,
      headings,
      tier: "work",
      worth: index < first
        ? -index / first
        : index < second
        ? -1 - index / second
        : -2 - index / (second + 1),
      parts(): Part[] {
        const [parts, moment] = describe(item);
        return [isLater(moment) ? `- (${mark}) ` : "- ", ...parts];
      },
    }));
  }
  const quoted = (purpose: Purpose) => (message: Message): [Part[], Moment] => [
    ['"', { text: masked(message.text.trim()), purpose, mayCut: true }, '"'],
    message,
  ];
  const isDistinctive = (run: Run): boolean => Boolean(run.exitCode) || isTestOrBuild(run.command);
  return [
    list(
      "Files changed",
      files,
      (file) => [[oneLine(masked(file.path)) + (file.isDeleted ? " (deleted)" : "")], file],
    ),
    list(
      "Commands",
      [...runs.filter(isDistinctive), ...runs.filter((run) => !isDistinctive(run))],
      (run) => [[runLine(run, files[0]?.order ?? 0)], run],
    ),
    list("The user's words", words, quoted("rule")),
    list(
      "The parent agent's last request",
      work.assignment ? [work.assignment] : [],
      quoted("statement"),
    ),
    list(
      "Open to-do items",
      work.openTodos,
      (text) => [[{ text: masked(text), purpose: "statement", mayCut: true }]],
    ),
    list("The agent's last message", work.lastReply ? [work.lastReply] : [], quoted("statement")),
  ].flat();
}
