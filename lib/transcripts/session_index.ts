/** The index of a project's past sessions, brought up to date by reading only what was appended. */

import { digest } from "../base/hash.ts";
import type { TranscriptFormat } from "../hosts/transcript_format.ts";
import { join } from "../platform/path.ts";
import { type Talk, TALK_TYPES, talkId } from "../recall/talk.ts";
import { type Row, rowsOf, talkSegment } from "../recall/talk_index.ts";
import { eventsOfType, type SessionHistory } from "../session/events.ts";
import { Recorder } from "../session/recorder.ts";
import { dropSessionIndexes, sessionIndexFolder } from "../store/cache.ts";
import { ignoringErrors } from "../store/files.ts";
import { type Indexed, readIndex, writeIndex } from "../store/index_file.ts";
import { Workspace } from "../store/workspace.ts";
import { VERSION } from "../version.ts";
import { readsTranscripts } from "./known_paths.ts";
import { linesOf } from "./lines.ts";
import {
  candidateSessions,
  membershipIn,
  type SessionFile,
  sessionLabel,
} from "./project_sessions.ts";
import { firstRecord, SessionReader } from "./read_session.ts";
import { type TranscriptFile, withTranscriptFile } from "./transcript_file.ts";

/** What the index knows of a file besides its passages. */
interface Stamp {
  size: number;
  written: number;
  /** Where to carry on reading, and a digest of the bytes before there, which shows a rewrite. */
  resume: number;
  check: string;
  /** The session that this one undid the end of, and from which offset. */
  undoes?: [label: string, from: number];
}

export interface IndexedSession extends SessionFile {
  segment: Int32Array;
  stamp: Stamp;
}

/** In place of a stamp, for a session that is another project's or a subagent's. */
const NOT_OURS = "-";
const NOTHING = new Int32Array();

/** The talk in some of a file's records. The first record comes too, since it may set the scene. */
export function readTalk(
  file: TranscriptFile,
  format: TranscriptFormat,
  from: number,
  to: number,
): Recorder {
  const reader = new SessionReader([format], new Recorder({ types: TALK_TYPES }));
  reader.format = format;
  reader.recorder.folder = format.folderOf?.(file.path);
  if (from > 0 && format.baseOf) reader.take(firstRecord(file), 0);
  reader.takeLines(linesOf(file, from, to));
  return reader.finish();
}

export function talkIn({ events }: SessionHistory): Talk[] {
  return eventsOfType(events, ...TALK_TYPES);
}

function checkAt(file: TranscriptFile, offset: number): string {
  return digest(file.read(Math.max(0, offset - 128), Math.min(offset, file.size)).join());
}

function indexFile(
  file: TranscriptFile,
  format: TranscriptFormat,
  stat: Pick<Stamp, "size" | "written">,
  old?: Omit<IndexedSession, keyof SessionFile>,
): Omit<IndexedSession, keyof SessionFile> {
  const isAppended = old !== undefined && stat.size > old.stamp.size &&
    old.stamp.check === checkAt(file, old.stamp.resume);
  const start = isAppended ? old.stamp.resume : 0;
  const session = readTalk(file, format, start, file.size);
  if (start > 0 && session.needsEarlier) return indexFile(file, format, stat);
  const talk = talkIn(session);
  const before = start > 0 && old
    ? old.segment.subarray(0, rowsOf(old.segment, 0).find(({ to }) => to >= start)?.start)
    : NOTHING;
  const fresh = talkSegment(talk, stat.written);
  const segment = new Int32Array(before.length + fresh.length);
  segment.set(before);
  segment.set(fresh, before.length);
  // No call is waiting for its result when the agent speaks, so a reader can start afresh there.
  const resume = talk.findLast(({ type }) => type === "reply")?.from ?? start;
  const base = format.baseOf?.(firstRecord(file), file.path);
  return {
    segment,
    stamp: {
      ...stat,
      resume,
      check: checkAt(file, resume),
      undoes: base?.isRevert ? [sessionLabel(base.path), base.end] : undefined,
    },
  };
}

function withoutUndone(sessions: readonly IndexedSession[]): IndexedSession[] {
  const ends = new Map(sessions.flatMap(({ stamp: { undoes } }) => undoes ? [undoes] : []));
  return sessions.map((session) => {
    const end = ends.size > 0 ? ends.get(sessionLabel(session.path)) : undefined;
    if (end === undefined) return session;
    return {
      ...session,
      segment: session.segment.subarray(
        0,
        rowsOf(session.segment, 0).find(({ from }) => from >= end)?.start,
      ),
    };
  });
}

export type Progress = (done: number, total: number) => void;

export async function indexSessions(
  workspace: Workspace,
  progress?: Progress,
): Promise<IndexedSession[]> {
  const { places } = workspace;
  if (!readsTranscripts(places)) dropSessionIndexes(places);
  const candidates = await candidateSessions(workspace);
  const root = places.stores[0]?.root;
  const indexPath = root && join(sessionIndexFolder(root), digest(`${VERSION} ${places.project}`));
  const known = readIndex(indexPath);
  const isOurs = membershipIn(places);
  const index = new Map<string, Indexed>();
  const sessions: IndexedSession[] = [];
  let isChanged = false;
  for (const [done, candidate] of candidates.entries()) {
    const { path, format } = candidate;
    const key = digest(path);
    const entry = known.get(key);
    if (entry?.stamp === NOT_OURS) index.set(key, entry);
    const info = entry?.stamp === NOT_OURS ? undefined : ignoringErrors(() => Deno.statSync(path));
    if (!info?.isFile) continue;
    const stat = { size: info.size, written: Number(info.mtime) };
    const old = entry && { segment: entry.segment, stamp: JSON.parse(entry.stamp) as Stamp };
    let indexed: typeof old | false = old;
    if (old?.stamp.size !== stat.size || old.stamp.written !== stat.written) {
      progress?.(done, candidates.length);
      indexed = await withTranscriptFile(
        path,
        (file) =>
          ((old && stat.size > old.stamp.size) || isOurs(file, format)) &&
          indexFile(file, format, stat, old),
      ).catch(() => undefined);
      isChanged ||= indexed !== undefined;
    }
    if (indexed !== undefined) {
      index.set(
        key,
        indexed
          ? { stamp: JSON.stringify(indexed.stamp), segment: indexed.segment }
          : { stamp: NOT_OURS, segment: NOTHING },
      );
    }
    if (indexed) sessions.push({ ...candidate, ...indexed });
  }
  if (isChanged || index.size !== known.size) writeIndex(indexPath, index);
  return withoutUndone(sessions);
}

/** The event that a row stands for, read from the transcript, unless that has changed since. */
export function eventAt(
  { path, format }: SessionFile,
  { from, to, id }: Row,
): Promise<Talk | undefined> {
  return withTranscriptFile(
    path,
    (file) => talkIn(readTalk(file, format, from, to + 1)).find((event) => talkId(event) === id),
  ).catch(() => undefined);
}
