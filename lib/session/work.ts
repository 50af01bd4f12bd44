/** What the events of a session add up to, for a reader who has lost them. Every text here is masked. */

import { maskCredentials } from "../base/text/credentials.ts";
import { type EarlierSummaries, earlierSummariesOf } from "./earlier_summaries.ts";
import { eventsOfType, type SessionEvent, type SessionHistory } from "./events.ts";
import { lastingNotesIn } from "./lasting_notes.ts";
import {
  type OpenRequest,
  openRequestOf,
  type Quotation,
  quotationsOf,
  WORD_TYPES,
  type Words,
} from "./requests.ts";
import { runningIn, type Runs, runsOf, type RunSummary } from "./runs.ts";

export interface Dated {
  text: string;
  at: string | undefined;
}

/** How the work stands. A summary with lasting notes says all of this itself. */
export interface WorkState extends Runs {
  openRequest?: OpenRequest;
  /** In a subagent's session, what its parent last asked of it. */
  assignment?: Dated;
  plan?: Dated;
  /** The commits' subjects and the changed files, newest first. */
  commits: Dated[];
  files: Dated[];
  todos: string[];
  lastReply?: Dated;
}

export interface Work extends EarlierSummaries {
  quotations: Quotation[];
  running: RunSummary[];
  subagents: { id: string; task: string }[];
  state?: WorkState;
  /** What the reader must know of how much was read. */
  cautions: string[];
}

/** What the reader still has in its context. */
export interface ReaderContext {
  /** The index of the first event of its own session. */
  ownFrom: number;
  /** Whether its host keeps prompts through a compaction. */
  keepsPrompts: boolean;
  /** Whether it has the last summary among the events, rather than a newer one or none. */
  hasLastSummary: boolean;
  /** Whether it asked for the work, and so gets the state even if its summary has that. */
  wantsState: boolean;
}

function masked(text: string): string {
  return maskCredentials(text).text;
}

function dated(event: (SessionEvent & { text: string }) | undefined): Dated | undefined {
  return event && { text: masked(event.text), at: event.at };
}

/** A path as the reader would type it: from the working folder, where it is inside it. */
function shortPath(path: string, folder: string | undefined): string {
  const base = folder?.replace(/[/\\]$/, "");
  return masked(
    base && path.startsWith(base) && /[/\\]/.test(path[base.length] ?? "")
      ? path.slice(base.length + 1)
      : path,
  );
}

function filesOf({ events, folder }: SessionHistory): Dated[] {
  const latest = new Map<string, Dated>();
  for (const { path, isDeleted, at } of eventsOfType(events, "edit").reverse()) {
    if (!latest.has(path)) {
      latest.set(path, { text: shortPath(path, folder) + (isDeleted ? " (deleted)" : ""), at });
    }
  }
  return [...latest.values()];
}

function commitsOf(events: readonly SessionEvent[]): Dated[] {
  const commits: Dated[] = [];
  for (const { text, amends, at } of eventsOfType(events, "commit")) {
    if (amends) commits.shift();
    const [subject = ""] = masked(text).split("\n", 1);
    if (!commits.some((commit) => commit.text === subject)) commits.unshift({ text: subject, at });
  }
  return commits;
}

function openTodos(events: readonly SessionEvent[]): string[] {
  let items = new Map<string, { title?: string; isOpen?: boolean }>();
  for (const event of eventsOfType(events, "todos", "todo")) {
    if (event.type === "todos") {
      items = new Map(event.open.map((title) => [title, { title, isOpen: true }]));
    } else {
      const { title, isOpen } = items.get(event.id) ?? {};
      items.set(event.id, { title: event.title ?? title, isOpen: event.isOpen ?? isOpen });
    }
  }
  return [...items.values()].flatMap(({ title, isOpen }) => title && isOpen ? masked(title) : []);
}

function runningSubagents(events: readonly SessionEvent[]): Work["subagents"] {
  const running = new Map<string, string>();
  for (const { id, task = "", isRunning } of eventsOfType(events, "subagent")) {
    if (isRunning) running.set(id, masked(task));
    else running.delete(id);
  }
  return [...running].map(([id, task]) => ({ id, task }));
}

/** A run's folder is named only if it is not the session's. */
function withShortFolder(run: RunSummary, sessionFolder: string | undefined): RunSummary {
  const { folder } = run;
  const isElsewhere = folder !== undefined && folder !== sessionFolder;
  return { ...run, folder: isElsewhere ? shortPath(folder, sessionFolder) : undefined };
}

function stateOf(session: SessionHistory, own: readonly SessionEvent[]): WorkState {
  const { events, folder } = session;
  const { failing, unclear, tests } = runsOf(events);
  return {
    failing: failing.map((run) => withShortFolder(run, folder)),
    unclear: unclear.map((run) => withShortFolder(run, folder)),
    tests: tests && withShortFolder(tests, folder),
    assignment: dated(eventsOfType(own, "assignment").at(-1)),
    plan: dated(eventsOfType(events, "plan").at(-1)),
    commits: commitsOf(events),
    files: filesOf(session),
    todos: openTodos(events),
    lastReply: dated(eventsOfType(events, "reply").at(-1)),
  };
}

/** The events that a summary with lasting notes sums up. */
function coveredByNotes(events: readonly SessionEvent[], ownFrom: number): Set<SessionEvent> {
  const covered = new Set<SessionEvent>();
  let hasNotes = false;
  events.toReversed().forEach((event, fromEnd) => {
    const isEarlierSessionsLast = events.length - fromEnd === ownFrom;
    if (isEarlierSessionsLast) hasNotes = false;
    if (event.type === "summary") hasNotes = lastingNotesIn(event.text).length > 0;
    if (hasNotes) covered.add(event);
  });
  return covered;
}

export function workOf(session: SessionHistory, reader: ReaderContext, cautions: string[]): Work {
  const { events, folder } = session;
  const own = events.slice(reader.ownFrom);
  const summaries = eventsOfType(events, "summary");
  const newest = reader.hasLastSummary ? summaries.pop() : undefined;
  const indexes = new Map(events.map((event, index) => [event, index]));
  const indexOf = (event: SessionEvent | undefined): number => (event && indexes.get(event)) ?? -1;
  const lastWindowStart = Math.max(reader.ownFrom, indexOf(summaries.at(-1)));
  const covered = coveredByNotes(events, reader.ownFrom);
  const isSummaryEnough = !reader.wantsState && newest !== undefined && covered.has(newest);

  function isInContext(event: Words): boolean {
    if (indexOf(event) < reader.ownFrom) return false;
    const isSinceSummary = indexOf(event) > indexOf(newest);
    if (isSummaryEnough) return isSinceSummary || covered.has(event);
    if (!reader.keepsPrompts || event.type !== "user") return false;
    return isSinceSummary || (newest?.kept?.includes(event.text) ?? true);
  }

  const request = openRequestOf(events);
  const openRequest = request && !isInContext(request.event) ? request : undefined;
  const words = eventsOfType(events, ...WORD_TYPES).filter((event) =>
    event !== request?.event && !isInContext(event)
  );
  return {
    ...earlierSummariesOf(summaries.map(({ text }) => text), newest?.text),
    quotations: quotationsOf(words, (event) => indexOf(event) < lastWindowStart),
    // What another session started ended with it.
    running: runningIn(own).map((run) => withShortFolder(run, folder)),
    subagents: runningSubagents(own),
    state: isSummaryEnough ? undefined : { ...stateOf(session, own), openRequest },
    cautions,
  };
}
