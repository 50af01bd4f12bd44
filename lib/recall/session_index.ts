/** The index of a project's past sessions, brought up to date by reading only what was appended. */

import { digest } from "../base/hash.ts";
import { withoutErased } from "../base/text/erased_words.ts";
import { isoTime } from "../base/time.ts";
import { join, pathWithin } from "../platform/path.ts";
import { eventsOfType } from "../session/events.ts";
import { dropSessionIndexes, sessionIndexFolder } from "../store/cache.ts";
import { erasedMarks } from "../store/erased_marks.ts";
import { ignoringErrors } from "../store/files.ts";
import { foldersOf, rememberFolders } from "../store/project_folders.ts";
import { sessionKey } from "../store/sessions.ts";
import type { Workspace } from "../store/workspace.ts";
import { readsTranscripts, transcriptOf } from "../transcripts/known_paths.ts";
import { projectSessions, sessionIdOf } from "../transcripts/project_sessions.ts";
import { firstRecord } from "../transcripts/read_session.ts";
import { type TranscriptFile, withTranscriptFile } from "../transcripts/transcript_file.ts";
import { VERSION } from "../version.ts";
import { type Indexed, readIndex, writeIndex } from "./index_file.ts";
import type { Locator, Passage } from "./passage.ts";
import { sessionLabel } from "./reference.ts";
import type { ReadableSource } from "./search.ts";
import { messageAt, nameMessage, type ReadableSession, readMessages } from "./session_messages.ts";
import { joinSegments, segmentBefore, segmentOf } from "./segment.ts";
import { isSkillCall, type Message, passagesOf, sessionPassages } from "./session_passages.ts";

interface FileState {
  size: number;
  written: number;
}

interface Outline {
  startedAt: string;
  endedAt: string;
  /** Absent if nothing was asked in it, but to learn. */
  askedBy?: "user" | "script";
}

/** What the index knows of a file besides its passages. */
interface Stamp extends FileState, Outline {
  /** Where to carry on reading, and a digest of the bytes before there, which shows a rewrite. */
  resume: number;
  check: string;
  /** The session that this one undid the end of, and from which offset. */
  undoes?: [label: string, from: number];
}

type Entry = Indexed<Stamp>;

export interface IndexedSession extends ReadableSession, Outline, ReadableSource<Passage> {
  /** Whether it is the caller's. */
  isOwn: boolean;
}

export type Progress = (done: number, total: number) => void;

export interface IndexRequest {
  /** Every project's, unless an agent is asking. */
  all?: boolean;
  /** Only these transcripts are wanted, so only these are brought up to date. */
  isWanted?: (path: string) => boolean;
  progress?: Progress;
  /** Once it is late, no more files are read. */
  isLate?: () => boolean;
}

const CHECKED_BYTES = 128;

function checkAt(file: TranscriptFile, offset: number): string {
  return digest(file.read(Math.max(0, offset - CHECKED_BYTES), Math.min(offset, file.size)).join());
}

/** `earlier` is the outline of what came before these messages. */
function outlineOf(
  messages: readonly Message[],
  written: number,
  earlier: Outline | undefined,
): Outline {
  // A host may stamp a name, or a branch, long after the work.
  const times = messages.flatMap(({ type, at }) =>
    type === "title" || type === "branch" ? [] : at ?? []
  );
  const fileTime = new Date(written).toISOString();
  const requests = eventsOfType(messages, "user", "plan").filter((request) =>
    !isSkillCall(request)
  );
  const isUsers = requests.some((request) => request.type === "plan" || !request.isScripted);
  const scriptAsked = requests.length > 0 ? "script" : undefined;
  return {
    startedAt: earlier?.startedAt ?? times[0] ?? fileTime,
    endedAt: times.at(-1) ?? earlier?.endedAt ?? fileTime,
    askedBy: isUsers ? "user" : earlier?.askedBy ?? scriptAsked,
  };
}

/** `old` is the file's entry from when it was shorter. */
function indexFile(
  file: TranscriptFile,
  session: ReadableSession,
  state: FileState,
  old?: Entry,
): Entry {
  const isAppended = old !== undefined && old.stamp.check === checkAt(file, old.stamp.resume);
  const start = isAppended ? old.stamp.resume : 0;
  const { messages, needsEarlier } = readMessages(file, session, start, file.size);
  if (start > 0 && needsEarlier) return indexFile(file, session, state);
  const kept = old && start > 0 ? old : undefined;
  const fresh = segmentOf(sessionPassages(messages, state.written));
  // No call is waiting for its result when the agent speaks, so a reader can start afresh there.
  const resume = messages.findLast(({ type }) => type === "reply")?.from ?? start;
  const outline = outlineOf(messages, state.written, kept?.stamp);
  const stamp: Stamp = { ...state, ...outline, resume, check: checkAt(file, resume) };
  const first = firstRecord(file);
  if (!kept) stamp.startedAt = isoTime(first.timestamp ?? first.startTime) ?? stamp.startedAt;
  const base = session.format.baseOf?.(first, file.path);
  if (base?.isRevert) stamp.undoes = [sessionLabel(base.path), base.end];
  return { segment: kept ? joinSegments(segmentBefore(kept.segment, start), fresh) : fresh, stamp };
}

/** A session's entry as of now. `undefined` if the file cannot be read. */
async function currentEntry(
  session: ReadableSession,
  old: Entry | undefined,
  onReading: () => void,
): Promise<Entry | undefined> {
  const info = ignoringErrors(() => Deno.statSync(session.path));
  if (!info?.isFile) return undefined;
  const state = { size: info.size, written: Number(info.mtime) };
  if (old?.stamp.size === state.size && old.stamp.written === state.written) return old;
  onReading();
  const shorter = old && state.size > old.stamp.size ? old : undefined;
  return await withTranscriptFile(session.path, (file) => indexFile(file, session, state, shorter))
    .catch(() => undefined);
}

/** An edit's path goes from the root of the innermost of these folders that holds it. */
async function passageAt(
  session: ReadableSession,
  locator: Required<Locator>,
  roots: readonly string[],
): Promise<Passage | undefined> {
  const message = await messageAt(session, locator);
  if (message?.type === "edit") {
    const [shortest] = roots.flatMap((root) => pathWithin(root, message.path) ?? []).sort((a, b) =>
      a.length - b.length
    );
    message.path = shortest ?? pathWithin(session.folder, message.path) ?? message.path;
  }
  return message && passagesOf(message, Date.parse(message.at ?? ""))[locator.piece];
}

/** The entries of these files, by the digests of their paths. */
async function updatedIndex(
  { places, isAgent }: Workspace,
  files: readonly ReadableSession[],
  request: IndexRequest,
): Promise<Map<string, Entry>> {
  const root = places.stores[0]?.root;
  const name = digest(`${VERSION} ${request.all && !isAgent ? "all" : places.project}`);
  const indexPath = root && join(sessionIndexFolder(root), name);
  const known = readIndex<Stamp>(indexPath);
  const index = new Map<string, Entry>();
  for (const [done, file] of files.entries()) {
    const key = digest(file.path);
    const onReading = (): void => request.progress?.(done, files.length);
    const isWanted = (request.isWanted?.(file.path) ?? true) && !request.isLate?.();
    const entry = isWanted ? await currentEntry(file, known.get(key), onReading) : known.get(key);
    if (entry) index.set(key, entry);
  }
  const isChanged = index.size !== known.size ||
    [...index].some(([key, entry]) => entry !== known.get(key));
  if (isChanged) writeIndex(indexPath, index);
  return index;
}

export async function indexSessions(
  workspace: Workspace,
  request: IndexRequest = {},
): Promise<IndexedSession[]> {
  const { places, context, session: caller } = workspace;
  if (!readsTranscripts(places)) dropSessionIndexes(places);
  const found = await projectSessions(workspace, request);
  if (found.length === 0) return [];
  const erased = erasedMarks(places);
  const files = found.map((file) => ({ ...file, erased }));
  const index = await updatedIndex(workspace, files, request);
  const undoneFrom = new Map(
    [...index.values()].flatMap(({ stamp }) => stamp.undoes ? [stamp.undoes] : []),
  );
  const formats = new Set(files.map(({ format }) => format));
  const names = new Map(
    [...formats].flatMap(({ history }) => [...history?.names?.(context) ?? []]),
  );
  const ownPath = transcriptOf(places, caller.key);
  const ownId = files.find(({ path }) => path === ownPath)?.id;
  rememberFolders(places);
  const roots = foldersOf(places);
  return files.flatMap((file) => {
    const entry = index.get(digest(file.path));
    if (!entry || request.isWanted?.(file.path) === false) return [];
    const { startedAt, endedAt, askedBy } = entry.stamp;
    const end = undoneFrom.size > 0 ? undoneFrom.get(sessionLabel(file.path)) : undefined;
    const standing = end === undefined ? entry.segment : segmentBefore(entry.segment, end);
    const name = withoutErased(names.get(file.id) ?? "", erased) || undefined;
    const owner = sessionIdOf(file);
    const session: IndexedSession = {
      ...file,
      startedAt,
      endedAt,
      askedBy,
      name,
      undoneFrom: end,
      owner,
      isOwn: owner === ownId || sessionKey(owner) === caller.key,
      segment: name
        ? joinSegments(segmentOf(passagesOf(nameMessage(name), Date.parse(startedAt))), standing)
        : standing,
      read: (locator) => passageAt(session, locator, roots),
    };
    return session;
  });
}
