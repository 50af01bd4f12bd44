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
  editsSinceTodos: number;
  lastReply?: Dated;
  /** The host's word on why the last turn ended early. */
  stop?: Dated;
}

export interface Work extends EarlierSummaries {
  quotations: Quotation[];
  running: RunSummary[];
  subagents: { id: string; task: string }[];
  state?: WorkState;
  /** Set for a reader who takes over another session: the request that it began with. */
  handover?: { firstRequest?: Quotation };
  /** Whether the reader's own session has been compacted. */
  wasCompacted: boolean;
  /** What the reader must know of how much was read. */
  cautions: string[];
}

/** What the reader still has in its context. */
export interface ReaderContext {
  /** The index of the first event of its own session. */
  ownFrom: number;
  /** Whether its host keeps prompts through a compaction. */
  keepsPrompts: boolean;
  /** Whether the last summary among the events is its own session's, and so is in its context. */
  hasLastSummary: boolean;
  /** Whether it asked for the work, and so gets the state even if its summary has that. */
  wantsState: boolean;
  isHandover?: boolean;
}

function masked(text: string): string {
  return maskCredentials(text).text;
}

function dated(event: (SessionEvent & { text: string }) | undefined): Dated | undefined {
  return event && { text: masked(event.text), at: event.at };
}

/** Windows takes either slash and either letter case, and hosts use them all. */
const WINDOWS_PATH = /^(?:[a-z]:[/\\]|\\\\)/i;

function withForwardSlashes(path: string): string {
  return WINDOWS_PATH.test(path) ? path.replaceAll("\\", "/") : path;
}

function comparable(path: string): string {
  return WINDOWS_PATH.test(path) ? withForwardSlashes(path).toLowerCase() : path;
}

/** A path as the reader would type it: from the working folder, where it is inside it. */
function shortPath(path: string, folder: string | undefined): string {
  const base = folder && comparable(folder).replace(/\/?$/, "/");
  const isInside = base && comparable(path).startsWith(base);
  return masked(isInside ? withForwardSlashes(path).slice(base.length) : path);
}

function filesOf({ events, folder }: SessionHistory): Dated[] {
  const latest = new Map<string, Dated>();
  for (const { path, isDeleted, at } of eventsOfType(events, "edit").reverse()) {
    const text = shortPath(path, folder) + (isDeleted ? " (deleted)" : "");
    if (!latest.has(comparable(path))) latest.set(comparable(path), { text, at });
  }
  return [...latest.values()];
}

function commitsOf(events: readonly SessionEvent[]): Dated[] {
  const commits: Dated[] = [];
  for (const { text, amends, at } of eventsOfType(events, "commit")) {
    if (amends) commits.shift();
    const [subject = ""] = masked(text).split("\n", 1);
    commits.unshift({ text: subject, at });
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
  const isElsewhere = folder !== undefined &&
    comparable(folder) !== comparable(sessionFolder ?? "");
  return { ...run, folder: isElsewhere ? shortPath(folder, sessionFolder) : undefined };
}

function stateOf(session: SessionHistory, own: readonly SessionEvent[]): WorkState {
  const { events, folder } = session;
  const { failing, unclear, tests } = runsOf(events);
  const ending = eventsOfType(events, "user", "reply", "stop").at(-1);
  const lastTodo = events.findLastIndex(({ type }) => type === "todos" || type === "todo");
  return {
    failing: failing.map((run) => withShortFolder(run, folder)),
    unclear: unclear.map((run) => withShortFolder(run, folder)),
    tests: tests && withShortFolder(tests, folder),
    assignment: dated(eventsOfType(own, "assignment").at(-1)),
    plan: dated(eventsOfType(events, "plan").at(-1)),
    commits: commitsOf(events),
    files: filesOf(session),
    todos: openTodos(events),
    editsSinceTodos: eventsOfType(events.slice(lastTodo + 1), "edit").length,
    lastReply: dated(eventsOfType(events, "reply").at(-1)),
    stop: ending?.type === "stop" ? dated(ending) : undefined,
  };
}

/** The events of one session that a summary with lasting notes sums up, with that summary. */
function coveredByNotes(events: readonly SessionEvent[]): SessionEvent[] {
  let hasNotes = false;
  return events.toReversed().filter((event) => {
    if (event.type === "summary") hasNotes = lastingNotesIn(event.text).length > 0;
    return hasNotes;
  });
}

export function workOf(session: SessionHistory, reader: ReaderContext, cautions: string[]): Work {
  const { events, folder } = session;
  const own = events.slice(reader.ownFrom);
  const summaries = eventsOfType(events, "summary");
  const newest = reader.hasLastSummary ? summaries.at(-1) : undefined;
  const earlier = summaries.filter((summary) => summary !== newest);
  const indexes = new Map(events.map((event, index) => [event, index]));
  const indexOf = (event: SessionEvent | undefined): number => (event && indexes.get(event)) ?? -1;
  const lastWindowStart = Math.max(reader.ownFrom, indexOf(earlier.at(-1)));
  const covered = new Set(coveredByNotes(own));
  const isSummaryEnough = !reader.wantsState && newest !== undefined && covered.has(newest);

  /** Whether the reader has these words, or lasting notes in their place. */
  function isKnown(event: Words): boolean {
    const isEarlierSessions = indexOf(event) < reader.ownFrom;
    if (isEarlierSessions) return false;
    const isSinceSummary = indexOf(event) > indexOf(newest);
    if (isSummaryEnough) return isSinceSummary || covered.has(event);
    if (newest && isSinceSummary) return true;
    if (!reader.keepsPrompts || event.type !== "user") return false;
    // A host that does not list the prompts that it kept has kept them all.
    return isSinceSummary || newest?.kept === undefined || newest.kept.includes(event.text);
  }

  const request = isSummaryEnough ? undefined : openRequestOf(events);
  const openRequest = request && !isKnown(request.event) ? request : undefined;
  const words = eventsOfType(events, ...WORD_TYPES).filter((event) =>
    event !== request?.event && !isKnown(event)
  );
  const quotations = quotationsOf(words, (event) => indexOf(event) < lastWindowStart);
  const [opening] = eventsOfType(events, "user", "plan");
  const firstRequest = reader.isHandover && opening === words[0] ? quotations[0] : undefined;
  return {
    ...earlierSummariesOf(earlier.map(({ text }) => text), newest?.text),
    quotations: quotations.filter((quotation) => quotation !== firstRequest),
    handover: reader.isHandover ? { firstRequest } : undefined,
    wasCompacted: reader.hasLastSummary,
    // What another session started ended with it.
    running: runningIn(own).map((run) => withShortFolder(run, folder)),
    subagents: runningSubagents(own),
    state: isSummaryEnough ? undefined : { ...stateOf(session, own), openRequest },
    cautions,
  };
}
