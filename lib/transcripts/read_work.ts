/** The work so far, from a session's transcript and those of the sessions that had its chain before. */

import type { Fields } from "../hosts/records.ts";
import { eventsOfType, type SessionEvent } from "../session/events.ts";
import { ownWords } from "../session/user_words.ts";
import { type Work, workOf } from "../session/work.ts";
import { reasonOf } from "../store/io_error.ts";
import type { EarlierTranscript } from "./known_paths.ts";
import {
  type ReadingLimits,
  readRecords,
  readWholeSession,
  type WholeSession,
} from "./read_whole.ts";

export interface WorkRequest extends ReadingLimits {
  /** Oldest first. */
  earlier: readonly EarlierTranscript[];
  /** The reader's own session: its transcript, or its records. */
  own?: string | readonly Fields[];
  /** What is known of a summary that the reader has just been given, and the transcript may lack. */
  pendingSummary?: string;
  /** A hook gives the work, so it must be new to the reader. */
  isUnasked?: boolean;
  /** The reader takes over another session, and has seen none of it. */
  isHandover?: boolean;
  /** What has been recorded since about some of a transcript's events, a sentence each. */
  correctionsOf?: (events: readonly SessionEvent[], path: string) => string[];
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

function withSummary(events: SessionEvent[], text: string | undefined): SessionEvent[] {
  const last = eventsOfType(events, "summary", "reply", "toolCall", "user").at(-1);
  if (text === undefined || (last?.type === "summary" && text === "")) return events;
  return [...events, { type: "summary", text, from: Infinity, to: Infinity }];
}

export async function readWork(
  request: WorkRequest,
  checkout: string | undefined,
): Promise<WorkReading> {
  const { earlier, own, pendingSummary, isUnasked, isHandover, isLate } = request;
  const faults: string[] = [];
  const corrections: string[] = [];
  async function read(path: string): Promise<WholeSession | undefined> {
    try {
      const session = await readWholeSession(path, request);
      corrections.push(...request.correctionsOf?.(session.events, path) ?? []);
      return session;
    } catch (error) {
      faults.push(`cannot read the work so far from ${path}: ${reasonOf(error)}`);
      return undefined;
    }
  }
  const latest = typeof own === "string" ? await read(own) : own && await readRecords(own);
  if (!latest && isLate?.()) return { faults };
  const sessions: WholeSession[] = [];
  for (const { path, since } of earlier) {
    const session = await read(path);
    if (session) sessions.push({ ...session, events: sinceRequestAt(session.events, since) });
  }
  const before = sessions.flatMap(({ events }) => events);
  const events = withSummary(latest?.events ?? [], pendingSummary);
  const folder = (latest ?? sessions.at(-1))?.folder ?? checkout;
  const reader = {
    ownFrom: before.length,
    keepsPrompts: latest?.keepsPrompts ?? false,
    hasLastSummary: events.some(({ type }) => type === "summary"),
    wantsState: !isUnasked,
    isHandover,
  };
  const isCut = [...sessions, latest].some((session) => session?.isCut);
  const cautions = isCut ? ["Only the last 64 MiB of it were read."] : [];
  return {
    work: workOf({ folder, events: before.concat(events) }, reader, cautions.concat(corrections)),
    faults,
  };
}
