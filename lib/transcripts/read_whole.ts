/** All that one session did, for a brief: with the files that it carries on from, and its subagents' work. */

import { ThinkError } from "../base/error.ts";
import { MIB } from "../base/limits.ts";
import { HOSTS, transcriptFormats } from "../hosts/mod.ts";
import type { Fields } from "../hosts/records.ts";
import type { TranscriptFormat } from "../hosts/transcript_format.ts";
import { dirname, pathWithin } from "../platform/path.ts";
import type { SessionEvent, SessionHistory } from "../session/events.ts";
import { Recorder } from "../session/recorder.ts";
import { ignoringErrors, readEdge, realTarget } from "../store/files.ts";
import { linesOf, startWithin } from "./lines.ts";
import { firstRecord, SessionReader } from "./read_session.ts";
import { withTranscriptFile } from "./transcript_file.ts";

/** Of a longer transcript, only this much of its end is read in full. */
const MOST_BYTES = 64 * MIB;
const MOST_BASES = 20;
const SUBAGENT_DEEDS = ["edit", "command", "commit", "todo"] as const;

export interface WholeSession extends SessionHistory {
  keepsPrompts: boolean;
  /** Whether its early part went unread, apart from the summaries in it. */
  isCut: boolean;
}

type IsLate = (() => boolean) | undefined;

export interface ReadingLimits {
  isLate?: IsLate;
  /** Says of a host's id whether the user asked never to see that session again. */
  isForgotten?: (id: string) => boolean;
}

function* inTime(lines: Iterable<[string, number]>, isLate: IsLate): Generator<[string, number]> {
  for (const line of lines) {
    // The early part alone would pass off old runs as the latest.
    if (isLate?.()) throw new ThinkError("there was no time to read it", "");
    yield line;
  }
}

function* summariesAmong(lines: Iterable<[string, number]>): Generator<[string, number]> {
  const marks = HOSTS.flatMap(({ hooks }) => hooks?.compaction?.source ?? []);
  const mark = new RegExp(marks.join("|"));
  for (const line of lines) if (line[1] === 0 || mark.test(line[0])) yield line;
}

/** Returns how many bytes the session has up to here, and whether any were skipped. */
function readFile(
  reader: SessionReader,
  path: string,
  limit: number,
  limits: ReadingLimits,
  depth = 0,
): Promise<{ size: number; isCut: boolean }> {
  return withTranscriptFile(path, async (file) => {
    const first = firstRecord(file);
    const { isLate, isForgotten } = limits;
    const format = reader.formats.find(({ recognises }) => recognises(first));
    const ids = (format ? [format] : reader.formats).flatMap(({ history }) =>
      history?.identify(file.path, first).id ?? []
    );
    if (isForgotten && ids.some(isForgotten)) return { size: 0, isCut: false };
    const base = format?.baseOf?.(first, file.path);
    const before = base && depth < MOST_BASES
      ? await readFile(reader, base.path, base.end, limits, depth + 1)
      : { size: 0, isCut: false };
    const end = Math.min(limit, file.size);
    const start = startWithin(file, end, MOST_BYTES);
    reader.takeLines(summariesAmong(inTime(linesOf(file, 0, start), isLate)), before.size);
    reader.takeLines(inTime(linesOf(file, start, end), isLate), before.size);
    if (!reader.format) {
      throw new ThinkError(
        file.size === 0 ? "it is empty" : "it is in no format that think knows",
        "",
      );
    }
    return { size: before.size + end, isCut: before.isCut || start > 0 };
  });
}

async function subagentDeeds(
  format: TranscriptFormat,
  path: string,
  session: Recorder,
  limits: ReadingLimits,
): Promise<SessionEvent[]> {
  const deeds: SessionEvent[] = [];
  for (const [id, file] of format.subagentsOf?.(path, session) ?? []) {
    if (session.rewoundSubagents.has(id)) continue;
    const reader = new SessionReader([format], new Recorder({ types: SUBAGENT_DEEDS }));
    reader.recorder.folder = session.folder;
    if (!await readFile(reader, file, Infinity, limits).catch(() => undefined)) continue;
    for (const event of reader.finish().events) {
      // What a subagent left running is not its parent's to wait for.
      if (event.type !== "command" || event.outcome !== "running") {
        deeds.push({ ...event, subagent: id });
      }
    }
  }
  return deeds.sort((a, b) => (a.at ?? "") < (b.at ?? "") ? -1 : 1);
}

/** The parent's own order stands, whatever its clock did. */
function interleaved(own: readonly SessionEvent[], deeds: readonly SessionEvent[]): SessionEvent[] {
  let next = 0;
  return own.flatMap((event) => {
    const from = next;
    while (next < deeds.length && (deeds[next]?.at ?? "") < (event.at ?? "")) next++;
    return [...deeds.slice(from, next), event];
  }).concat(deeds.slice(next));
}

/** Only a file that the host keeps beside the transcript is opened: a record can name any path. */
function withSavedOutput(event: SessionEvent, transcript: string): SessionEvent {
  if (event.type !== "command" || !event.outputFile) return event;
  const { outputFile } = event;
  const end = ignoringErrors(() =>
    pathWithin(realTarget(dirname(transcript)), realTarget(outputFile)) &&
    readEdge(outputFile, "end", 6000)
  );
  return end
    ? { ...event, output: event.output + end.replace(/^.*/, ""), outputFile: undefined }
    : event;
}

export async function readWholeSession(
  path: string,
  limits: ReadingLimits = {},
): Promise<WholeSession> {
  const reader = new SessionReader(await transcriptFormats());
  const { isCut } = await readFile(reader, path, Infinity, limits);
  const session = reader.finish();
  const deeds = reader.format ? await subagentDeeds(reader.format, path, session, limits) : [];
  return {
    folder: session.folder,
    events: interleaved(session.events, deeds).map((event) => withSavedOutput(event, path)),
    keepsPrompts: reader.format?.keepsPrompts === true,
    isCut,
  };
}

/** For a host that hands over its records, and has no file. */
export async function readRecords(records: readonly Fields[]): Promise<WholeSession> {
  const reader = new SessionReader(await transcriptFormats());
  records.forEach((record, index) => reader.take(record, index));
  const { folder, events } = reader.finish();
  return { folder, events, keepsPrompts: false, isCut: false };
}
