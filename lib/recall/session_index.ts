/** The index of a project's past sessions, brought up to date by reading only what was appended. */

import { digest } from "../base/hash.ts";
import type { TranscriptFormat } from "../hosts/transcript_format.ts";
import { join } from "../platform/path.ts";
import { eventsOfType } from "../session/events.ts";
import { Recorder } from "../session/recorder.ts";
import { dropSessionIndexes, sessionIndexFolder } from "../store/cache.ts";
import { ignoringErrors } from "../store/files.ts";
import type { Workspace } from "../store/workspace.ts";
import { readsTranscripts } from "../transcripts/known_paths.ts";
import { linesOf } from "../transcripts/lines.ts";
import {
  candidateSessions,
  membershipIn,
  type SessionFile,
  sessionLabel,
} from "../transcripts/project_sessions.ts";
import { firstRecord, SessionReader } from "../transcripts/read_session.ts";
import { type TranscriptFile, withTranscriptFile } from "../transcripts/transcript_file.ts";
import { VERSION } from "../version.ts";
import { type Indexed, readIndex, writeIndex } from "./index_file.ts";
import type { Locator, Passage } from "./passage.ts";
import type { ReadableSource } from "./search.ts";
import { joinSegments, segmentBefore, segmentOf } from "./segment.ts";
import {
  type Message,
  MESSAGE_TYPES,
  messageId,
  passagesOf,
  sessionPassages,
} from "./session_passages.ts";

interface FileState {
  size: number;
  written: number;
}

/** What the index knows of a file besides its passages. */
interface Stamp extends FileState {
  /** Where to carry on reading, and a digest of the bytes before there, which shows a rewrite. */
  resume: number;
  check: string;
  /** The session that this one undid the end of, and from which offset. */
  undoes?: [label: string, from: number];
}

/** A session that is another project's or a subagent's has no stamp. */
type Entry = Indexed<Stamp | undefined>;

export interface IndexedSession extends SessionFile, ReadableSource<Passage> {}

export type Progress = (done: number, total: number) => void;

const NOT_OURS: Entry = { stamp: undefined, segment: new Int32Array() };
const CHECKED_BYTES = 128;

/** The messages in some of a file's records. The first record comes too, since it may set the scene. */
export function readMessages(
  file: TranscriptFile,
  format: TranscriptFormat,
  from: number,
  to: number,
): { messages: Message[]; needsEarlier: boolean } {
  const reader = new SessionReader([format], new Recorder({ types: MESSAGE_TYPES }));
  reader.format = format;
  reader.recorder.folder = format.folderOf?.(file.path);
  if (from > 0 && format.baseOf) reader.take(firstRecord(file), 0);
  reader.takeLines(linesOf(file, from, to));
  const { events, needsEarlier } = reader.finish();
  return { messages: eventsOfType(events, ...MESSAGE_TYPES), needsEarlier };
}

function checkAt(file: TranscriptFile, offset: number): string {
  return digest(file.read(Math.max(0, offset - CHECKED_BYTES), Math.min(offset, file.size)).join());
}

/** `old` is the file's entry from when it was shorter. */
function indexFile(
  file: TranscriptFile,
  format: TranscriptFormat,
  state: FileState,
  old?: Entry,
): Entry {
  const isAppended = old?.stamp !== undefined &&
    old.stamp.check === checkAt(file, old.stamp.resume);
  const start = isAppended ? old.stamp?.resume ?? 0 : 0;
  const { messages, needsEarlier } = readMessages(file, format, start, file.size);
  if (start > 0 && needsEarlier) return indexFile(file, format, state);
  const kept = segmentBefore((old ?? NOT_OURS).segment, start);
  const segment = joinSegments(kept, segmentOf(sessionPassages(messages, state.written)));
  // No call is waiting for its result when the agent speaks, so a reader can start afresh there.
  const resume = messages.findLast(({ type }) => type === "reply")?.from ?? start;
  const stamp: Stamp = { ...state, resume, check: checkAt(file, resume) };
  const base = format.baseOf?.(firstRecord(file), file.path);
  if (base?.isRevert) stamp.undoes = [sessionLabel(base.path), base.end];
  return { segment, stamp };
}

/** A session's entry as of now. `undefined` if the file cannot be read, or does not yet say whose it is. */
async function currentEntry(
  { path, format }: SessionFile,
  old: Entry | undefined,
  isOurs: ReturnType<typeof membershipIn>,
  onReading: () => void,
): Promise<Entry | undefined> {
  if (old && !old.stamp) return old;
  const info = ignoringErrors(() => Deno.statSync(path));
  if (!info?.isFile) return undefined;
  const state = { size: info.size, written: Number(info.mtime) };
  if (old?.stamp?.size === state.size && old.stamp.written === state.written) return old;
  onReading();
  return await withTranscriptFile(path, (file) => {
    const hasGrown = state.size > (old?.stamp?.size ?? Infinity);
    if (hasGrown) return indexFile(file, format, state, old);
    const isMember = isOurs(file, format);
    if (isMember === undefined) return undefined;
    return isMember ? indexFile(file, format, state) : NOT_OURS;
  }).catch(() => undefined);
}

/** `undefined` if the transcript has changed since it was indexed. */
export function messageAt(
  { path, format }: SessionFile,
  { from, to, id }: Required<Locator>,
): Promise<Message | undefined> {
  return withTranscriptFile(path, (file) => {
    const { messages } = readMessages(file, format, from, to + 1);
    return messages.find((message) => messageId(message) === id);
  }).catch(() => undefined);
}

async function passageAt(
  session: SessionFile,
  locator: Required<Locator>,
): Promise<Passage | undefined> {
  const message = await messageAt(session, locator);
  return message && passagesOf(message, Date.parse(message.at ?? ""))[locator.piece];
}

export async function indexSessions(
  workspace: Workspace,
  progress?: Progress,
): Promise<IndexedSession[]> {
  const { places } = workspace;
  if (!readsTranscripts(places)) dropSessionIndexes(places);
  const candidates = await candidateSessions(workspace);
  const root = places.stores[0]?.root;
  const indexPath = root && join(sessionIndexFolder(root), digest(`${VERSION} ${places.project}`));
  const known = readIndex<Stamp | undefined>(indexPath);
  const isOurs = membershipIn(places);
  const index = new Map<string, Entry>();
  for (const [done, candidate] of candidates.entries()) {
    const key = digest(candidate.path);
    const entry = await currentEntry(
      candidate,
      known.get(key),
      isOurs,
      () => progress?.(done, candidates.length),
    );
    if (entry) index.set(key, entry);
  }
  const isChanged = index.size !== known.size ||
    [...index].some(([key, entry]) => entry !== known.get(key));
  if (isChanged) writeIndex(indexPath, index);
  const undoneFrom = new Map(
    [...index.values()].flatMap(({ stamp }) => stamp?.undoes ? [stamp.undoes] : []),
  );
  return candidates.flatMap((session) => {
    const entry = index.get(digest(session.path));
    if (!entry?.stamp) return [];
    const end = undoneFrom.size > 0 ? undoneFrom.get(sessionLabel(session.path)) : undefined;
    const segment = end === undefined ? entry.segment : segmentBefore(entry.segment, end);
    return {
      ...session,
      segment,
      read: (locator: Required<Locator>) => passageAt(session, locator),
    };
  });
}
