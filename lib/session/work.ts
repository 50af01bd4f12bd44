/** What the events of a session add up to, for a reader who has lost them. Every text here is masked. */

import { maskCredentials } from "../base/text/credentials.ts";
import { type EarlierSummaries, earlierSummariesOf } from "./earlier_summaries.ts";
import { eventsOfType, type SessionEvent, type SessionHistory } from "./events.ts";
import { type OpenRequest, openRequestOf, type Quotation, quotationsOf } from "./requests.ts";
import { type Runs, runsOf, type RunSummary } from "./runs.ts";

export interface Dated {
  text: string;
  at: string | undefined;
}

export interface Work extends Runs, EarlierSummaries {
  quotations: Quotation[];
  openRequest?: OpenRequest;
  /** In a subagent's session, what its parent last asked of it. */
  assignment?: Dated;
  plan?: Dated;
  /** Their subjects, and the files, newest first. */
  commits: Dated[];
  files: Dated[];
  subagents: { id: string; task: string }[];
  todos: string[];
  lastReply?: Dated;
  /** What the reader must know of how much was read. */
  cautions: string[];
}

/** What the reader still has in its context. */
export interface Memory {
  /** The index of the first event of its own session. */
  ownFrom: number;
  /** Whether its host keeps prompts through a compaction. */
  keepsPrompts: boolean;
  /** Whether it has the last summary among the events, rather than a newer one or none. */
  hasLastSummary: boolean;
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
    const subject = masked(text.split("\n", 1)[0] ?? "");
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

export function workOf(session: SessionHistory, memory: Memory, cautions: string[] = []): Work {
  const { events, folder } = session;
  const own = events.slice(memory.ownFrom);
  const places = new Map(events.map((event, index) => [event, index]));
  const placeOf = (event: SessionEvent | undefined): number => (event && places.get(event)) ?? -1;
  const summaries = eventsOfType(events, "summary");
  const current = memory.hasLastSummary ? summaries.pop() : undefined;
  const oldUpTo = Math.max(memory.ownFrom, placeOf(summaries.at(-1)));

  const keptPrompts = new Set(current?.kept?.map((text) => text.trim()));
  const isInContext = (event: SessionEvent): boolean =>
    memory.keepsPrompts && event.type === "user" && placeOf(event) >= memory.ownFrom &&
    (placeOf(event) > placeOf(current) || !current?.kept || keptPrompts.has(event.text));
  const open = openRequestOf(events);
  const words = eventsOfType(events, "user", "remark", "answer", "rejection");

  const { failing, running, tests } = runsOf(events);
  const placed = <T extends RunSummary>(run: T): T => ({
    ...run,
    folder: run.folder === undefined || run.folder === folder
      ? undefined
      : shortPath(run.folder, folder),
  });
  const earlier = earlierSummariesOf(events, current !== undefined);
  const quoted = new Set(
    earlier.notes.filter(({ isVerbatim }) => isVerbatim).map(({ text }) => text),
  );
  const isShownElsewhere = (event: SessionEvent): boolean =>
    event === open?.event || isInContext(event);
  return {
    ...earlier,
    quotations: quotationsOf(words, (event) => placeOf(event) < oldUpTo, isShownElsewhere).filter((
      { text },
    ) => !quoted.has(text)),
    openRequest: open && !isInContext(open.event) ? open : undefined,
    assignment: dated(eventsOfType(own, "assignment").at(-1)),
    plan: dated(eventsOfType(events, "plan").at(-1)),
    commits: commitsOf(events),
    files: filesOf(session),
    failing: failing.map(placed),
    tests: tests && placed(tests),
    // What another session started ended with it.
    running: (memory.ownFrom === 0 ? running : runsOf(own).running).map(placed),
    subagents: runningSubagents(own),
    todos: openTodos(events),
    lastReply: dated(eventsOfType(events, "reply").at(-1)),
    cautions,
  };
}
