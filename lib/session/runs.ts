/** What a session's commands add up to: what failed, what still runs, and how the tests are run. */

import { maskCredentials } from "../base/text/credentials.ts";
import type { EventOfType, RunOutcome, SessionEvent } from "./events.ts";
import { reportedFailure, tellingLine } from "./output_lines.ts";
import { endsInSearch, type Invocation, invocationsIn, runsTests } from "./shell_commands.ts";

/** Every text in it is masked. */
export interface RunSummary {
  id?: string;
  line: string;
  folder?: string;
  outcome: RunOutcome;
  /** A line of its output. */
  quoted?: string;
  byUser?: true;
  isBeforeEdit: boolean;
  requestsSince: number;
  at: string | undefined;
  /** A later command that ran the same program on other targets, and did not fail. */
  laterLine?: string;
}

export interface Runs {
  /** The latest comes first in this list and the next. */
  failing: RunSummary[];
  /** Their own exit code was not recorded, and their output reports a failure. */
  unclear: RunSummary[];
  tests?: RunSummary;
}

interface Run {
  event: EventOfType<"command">;
  invocations: Invocation[];
  editsSince: number;
  requestsSince: number;
}

const MOST_RUNS = 400;
const MOST_LISTED = 3;
/** The work has left a run behind once there have been an edit and this many requests since. */
const RECENT_REQUESTS = 3;

/** The latest runs, in the order in which they started. */
function runsIn(events: readonly SessionEvent[]): Run[] {
  const started = new Map<unknown, { event: Run["event"]; edits: number; requests: number }>();
  let [edits, requests] = [0, 0];
  for (const event of events) {
    if (event.type === "edit") edits++;
    if (event.type === "user") requests++;
    if (event.type !== "command") continue;
    // A later event says how a background command ended, but it saw the files as they were at its start.
    const start = started.get(event.id) ?? { edits, requests };
    started.set(event.id ?? event, { ...start, event });
  }
  return [...started.values()].slice(-MOST_RUNS).map((run) => ({
    event: run.event,
    invocations: invocationsIn(run.event.line, run.event.folder),
    editsSince: edits - run.edits,
    requestsSince: requests - run.requests,
  }));
}

function hasFailed({ event: { outcome, line } }: Run): boolean {
  if (typeof outcome !== "number" || outcome === 0) return false;
  return outcome !== 1 || !endsInSearch(line);
}

function hasPassed({ event, invocations }: Run): boolean {
  return event.outcome === 0 && invocations.every(({ decidesExitCode }) => decidesExitCode);
}

function isUnclear(run: Run): boolean {
  return !hasFailed(run) && !hasPassed(run) && reportedFailure(run.event.output) !== undefined;
}

function isSameProgram(one: Invocation, other: Invocation): boolean {
  return one.folder === other.folder && one.program === other.program;
}

function isSameJob(one: Invocation, other: Invocation): boolean {
  return isSameProgram(one, other) &&
    String(one.targets.toSorted()) === String(other.targets.toSorted());
}

/** Whether a later run finished what stopped at a conflict, as `git rebase --continue` does. */
function finishesInGit(job: Invocation, later: Run): boolean {
  const [, verb] =
    /\bgit (rebase|merge|cherry-pick|revert) --(?:continue|abort|skip)/.exec(later.event.line) ??
      [];
  const isSamePlace = later.invocations.some((other) => isSameProgram(job, other));
  return verb !== undefined && job.program === "git" && job.targets[0] === verb && isSamePlace;
}

/** Of a line that failed, only the first program is sure to have run. */
function surelyRun(run: Run): Invocation[] {
  return hasFailed(run)
    ? run.invocations.slice(0, 1)
    : run.invocations.filter(({ isFallback }) => !isFallback);
}

/** Whether each program of the run has since been run on the same targets in the same folder. */
function wasRunAgain({ event, invocations }: Run, laterRuns: readonly Run[]): boolean {
  const ended = laterRuns.filter((later) => later.event.outcome !== "running");
  if (
    ended.some((later) => later.event.line === event.line && later.event.folder === event.folder)
  ) return true;
  const last = invocations.at(-1);
  if (!last) return false;
  if (ended.some((later) => finishesInGit(last, later))) return true;
  const laterJobs = ended.flatMap(surelyRun);
  return invocations.every((job) => laterJobs.some((later) => isSameJob(job, later)));
}

/** The last run of the same program and subcommand, if it exited 0. It is shown beside the failure. */
function laterRelative(run: Run, laterRuns: readonly Run[]): Run | undefined {
  const isRelated = (later: Invocation): boolean =>
    run.invocations.some((job) =>
      isSameProgram(job, later) &&
      (later.targets.length === 0 || later.targets[0] === job.targets[0])
    );
  const last = laterRuns.findLast(({ invocations }) => invocations.some(isRelated));
  return last?.event.outcome === 0 && !isUnclear(last) ? last : undefined;
}

function summaryOf(run: Run, later?: Run): RunSummary {
  const { id, line, folder, outcome, output, outputFile, byUser, at } = run.event;
  const masked = maskCredentials(output).text;
  return {
    id,
    line: maskCredentials(line).text,
    folder,
    outcome,
    quoted: hasFailed(run)
      ? tellingLine(masked, outputFile !== undefined)
      : reportedFailure(masked),
    byUser,
    isBeforeEdit: run.editsSince > 0,
    requestsSince: run.requestsSince,
    at,
    laterLine: later && maskCredentials(later.event.line).text,
  };
}

/** The latest of the wanted runs that nothing has repeated, the last first. */
function standingRuns(runs: readonly Run[], isWanted: (run: Run) => boolean): RunSummary[] {
  const standing = runs.flatMap((run, index) => {
    const isRecent = run.editsSince === 0 || run.requestsSince < RECENT_REQUESTS;
    if (!isRecent || !isWanted(run)) return [];
    const laterRuns = runs.slice(index + 1);
    return wasRunAgain(run, laterRuns) ? [] : { run, later: laterRelative(run, laterRuns) };
  });
  return standing.slice(-MOST_LISTED).reverse().map(({ run, later }) => summaryOf(run, later));
}

/** Only a run that passed shows how to test. The one with the fewest targets likely runs them all. */
function usualTestRun(runs: readonly Run[]): Run | undefined {
  const targetCount = (run: Run): number =>
    run.invocations.flatMap(({ targets }) => targets).length;
  const passed = runs.filter((run) =>
    hasPassed(run) && run.invocations.some(runsTests) && !run.event.line.includes("\n")
  );
  return passed.reverse().sort((a, b) => targetCount(a) - targetCount(b))[0];
}

export function runsOf(events: readonly SessionEvent[]): Runs {
  const runs = runsIn(events);
  const failing = standingRuns(runs, hasFailed);
  const testRun = usualTestRun(runs);
  const tests = testRun && summaryOf(testRun);
  return {
    failing,
    unclear: standingRuns(runs, isUnclear),
    // A command that is listed as failing need not be given again.
    tests: failing.some(({ line }) => line === tests?.line) ? undefined : tests,
  };
}

export function runningIn(events: readonly SessionEvent[]): RunSummary[] {
  const runs = runsIn(events);
  // A second start that fails, as at a port in use, is no sign that the first has ended.
  const hasEnded = (run: Run, index: number): boolean =>
    wasRunAgain(run, runs.slice(index + 1).filter(({ event }) => event.outcome === 0));
  const running = runs.filter((run, index) =>
    run.event.outcome === "running" && !hasEnded(run, index)
  );
  return running.slice(-MOST_LISTED).map((run) => summaryOf(run));
}
