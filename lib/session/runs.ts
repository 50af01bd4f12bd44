/** What a session's commands add up to: what fails now, what still runs, and how the tests are run. */

import { maskCredentials } from "../base/text/credentials.ts";
import type { EventOfType, RunOutcome, SessionEvent } from "./events.ts";
import {
  type Check,
  checksIn,
  failureLine,
  lastLine,
  subjectWords,
  withoutHeredoc,
} from "./shell_commands.ts";

export interface RunSummary {
  /** Masked, and without its heredoc. */
  line: string;
  wasCut: boolean;
  folder?: string;
  outcome: RunOutcome;
  /** The line of output that shows a failure. */
  failure?: string;
  byUser?: true;
  isBeforeEdit: boolean;
  at: string | undefined;
}

export interface Runs {
  failing: RunSummary[];
  running: (RunSummary & { id?: string })[];
  tests?: RunSummary;
}

interface Run {
  event: EventOfType<"command">;
  checks: Check[];
  words: string[];
  hasFailed: boolean;
  /** How many edits and requests came before it. */
  edits: number;
  requests: number;
}

const MOST_RUNS = 400;
const MOST_FAILING = 3;

function runsIn(events: readonly SessionEvent[]): { runs: Run[]; edits: number; requests: number } {
  const latest = new Map<unknown, Pick<Run, "event" | "edits" | "requests">>();
  let [edits, requests] = [0, 0];
  for (const event of events) {
    if (event.type === "edit") edits++;
    if (event.type === "user") requests++;
    if (event.type !== "command") continue;
    // A background command saw the files as they were when it started.
    latest.set(event.id ?? event, { edits, requests, ...latest.get(event.id), event });
  }
  const runs = [...latest.values()].slice(-MOST_RUNS).map((run) => {
    const { line, outcome, output } = run.event;
    const checks = checksIn(line);
    const hasFailed = (typeof outcome === "number" && outcome !== 0) ||
      (checks.length > 0 && failureLine(output, false) !== undefined);
    return { ...run, checks, words: subjectWords(line), hasFailed };
  });
  return { runs, edits, requests };
}

/** Whether a later run has a newer word on the same thing, whatever its flags. */
function supersedes(later: Run, run: Run): boolean {
  if (later.event.outcome === "running") return false;
  const isIn = (words: string[], all: string[]): boolean =>
    words.length > 0 && words.every((word) => all.includes(word));
  const isSamePlace = later.event.folder === run.event.folder;
  if (
    isSamePlace && isIn(run.words, later.words) &&
    (later.edits > run.edits || later.words.length === run.words.length)
  ) return true;
  if (isSamePlace && isIn(later.words, run.words) && run.checks.length > 0) return true;
  if (later.hasFailed) return false;
  const [program, verb] = run.words;
  if (run.checks.length === 0) {
    return later.words.some((word, at) => word === program && later.words[at + 1] === verb);
  }
  // Tests that pass show that the code builds.
  const covers = (check: Check): boolean =>
    later.checks.includes(check) || (check === "build" && later.checks.length > 0);
  const namesOtherFile = [run, later].every(({ words }) =>
    words.some((word) => /[\w-]\.\w{1,4}$/.test(word))
  );
  return later.edits > run.edits && run.checks.every(covers) && !namesOtherFile;
}

export function runsOf(events: readonly SessionEvent[]): Runs {
  const { runs, edits, requests } = runsIn(events);
  function summary({ event, hasFailed, edits: before }: Run): RunSummary {
    const { text, wasCut } = withoutHeredoc(maskCredentials(event.line).text);
    const output = hasFailed ? maskCredentials(event.output).text : "";
    // The last line of a preview is from the middle of the output.
    const failure = failureLine(output, hasFailed) ??
      (event.outputFile ? undefined : lastLine(output));
    const { folder, outcome, byUser, at } = event;
    return {
      line: text,
      wasCut,
      folder,
      outcome,
      failure,
      byUser,
      at,
      isBeforeEdit: before < edits,
    };
  }
  // A failure that is several requests and edits back was seen to, or does not matter.
  const isRecent = (run: Run): boolean =>
    run.checks.length > 0
      ? run.edits === edits || requests - run.requests < 3
      : requests - run.requests < (run.edits === edits ? 3 : 1);
  const failing = runs.filter((run, index) =>
    run.hasFailed && isRecent(run) && !runs.slice(index + 1).some((later) => supersedes(later, run))
  ).slice(-MOST_FAILING);
  const testRuns = runs.filter(({ checks, hasFailed, event }) =>
    checks.includes("test") && !hasFailed && event.outcome === 0 && !event.line.includes("\n")
  );
  // The one with the fewest words is the likeliest to run them all.
  const tests = testRuns.toReversed().sort((a, b) => a.words.length - b.words.length)[0];
  return {
    failing: failing.reverse().map(summary),
    running: runs.filter(({ event }) => event.outcome === "running").map((run) => ({
      ...summary(run),
      id: run.event.id,
    })),
    tests: tests && !failing.some(({ event }) => event.line === tests.event.line)
      ? summary(tests)
      : undefined,
  };
}
