/** The work so far, from a session's transcript and those of the sessions that had its chain before. */

import type { Fields } from "../hosts/records.ts";
import { eventsOfType, type SessionEvent } from "../session/events.ts";
import { ownWords } from "../session/user_words.ts";
import { type Work, workOf } from "../session/work.ts";
import { reasonOf } from "../store/io_error.ts";
import type { EarlierTranscript } from "./known_paths.ts";
import { readRecords, readWholeSession, type WholeSession } from "./read_whole.ts";

export interface WorkRequest {
  /** Oldest first. */
  earlier: readonly EarlierTranscript[];
  /** The reader's own session: its transcript, or its records. */
  own?: string | readonly Fields[];
  /** The reader has just been given a summary that the transcript may not hold yet. */
  isSummaryPending?: boolean;
  isLate?: () => boolean;
}

export interface WorkReading {
  work?: Work;
  /** Why a transcript gave nothing. */
  faults: string[];
}

/** From the request that was being worked on at that time. What came before was another task. */
function sinceRequestAt(events: readonly SessionEvent[], time: string | undefined): SessionEvent[] {
  const start = events.findLastIndex((event) =>
    event.type === "user" && event.at !== undefined && event.at <= (time ?? "") &&
    ownWords(event.text) !== undefined
  );
  return events.slice(Math.max(0, start));
}

export async function readWork(
  { earlier, own, isSummaryPending, isLate }: WorkRequest,
  checkout: string | undefined,
): Promise<WorkReading> {
  const faults: string[] = [];
  const read = (path: string): Promise<WholeSession | undefined> =>
    readWholeSession(path, isLate).catch((error) =>
      void faults.push(`cannot read the work so far from ${path}: ${reasonOf(error)}`)
    );
  const latest = typeof own === "string" ? await read(own) : own && await readRecords(own);
  if (!latest && isLate?.()) return { faults };
  const sessions: WholeSession[] = [];
  for (const { path, since } of earlier) {
    const session = await read(path);
    if (session) sessions.push({ ...session, events: sinceRequestAt(session.events, since) });
  }
  const before = sessions.flatMap(({ events }) => events);
  const { events = [], keepsPrompts = false } = latest ?? {};
  const last = eventsOfType(events, "summary", "reply", "toolCall", "user").at(-1);
  const hasLastSummary = isSummaryPending
    ? last?.type === "summary"
    : events.some(({ type }) => type === "summary");
  const work = workOf(
    { folder: (latest ?? sessions.at(-1))?.folder ?? checkout, events: before.concat(events) },
    { ownFrom: before.length, keepsPrompts, hasLastSummary },
    [...sessions, latest].some((session) => session?.isCut)
      ? [`Only the last 64 MiB of it were read.`]
      : [],
  );
  return { work, faults };
}
