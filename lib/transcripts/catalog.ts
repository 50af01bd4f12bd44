/** Every session that the hosts keep, with what its opening says of it. That is cached, since it never changes. */

import { isRecord, parseJson } from "../base/json.ts";
import { digest } from "../base/hash.ts";
import { MIB } from "../base/limits.ts";
import { HOSTS } from "../hosts/mod.ts";
import type { Identity, TranscriptFormat } from "../hosts/transcript_format.ts";
import { join } from "../platform/path.ts";
import { Recorder } from "../session/recorder.ts";
import { sessionIndexFolder } from "../store/cache.ts";
import { ignoringErrors, readSmallText, replaceLightly } from "../store/files.ts";
import { homeFolder } from "../store/places.ts";
import type { Workspace } from "../store/workspace.ts";
import { VERSION } from "../version.ts";
import { readsTranscripts } from "./known_paths.ts";
import { linesOf } from "./lines.ts";
import { firstRecord, SessionReader } from "./read_session.ts";
import { type TranscriptFile, withTranscriptFile } from "./transcript_file.ts";

interface Opening extends Identity {
  /** The folder that it started in. */
  folder: string;
  /** When its file was made, in ms. */
  createdAt: number;
  /** For a session that may have moved down into a project: its folders, as of this size of the file. */
  visited?: { size: number; folders: string[] };
}

export interface SessionFile extends Opening {
  path: string;
  host: string;
  format: TranscriptFormat;
}

/** A session says where it ran within this many bytes, if it does at all. */
const OPENING_BYTES = 4 * MIB;
const MOST_CACHE_BYTES = 256 * MIB;

function openingOf(file: TranscriptFile, format: TranscriptFormat): Opening | undefined {
  const reader = new SessionReader([format], new Recorder({ types: [] }));
  reader.recorder.folder = format.folderOf?.(file.path);
  for (const line of linesOf(file, 0, OPENING_BYTES, "sparingly")) {
    if (reader.recorder.folder !== undefined) break;
    reader.takeLines([line]);
  }
  const { folder } = reader.recorder;
  const identity = format.history?.identify(file.path, firstRecord(file));
  if (folder === undefined || !identity) return undefined;
  const { birthtime, mtime } = Deno.statSync(file.path);
  return { ...identity, folder, createdAt: Number(birthtime) || Number(mtime) };
}

function visitedIn(
  file: TranscriptFile,
  format: TranscriptFormat,
  known: Opening["visited"],
): Opening["visited"] {
  const reader = new SessionReader([format], new Recorder({ types: [] }));
  reader.takeLines(linesOf(file, known?.size ?? 0, file.size));
  return {
    size: file.size,
    folders: [...new Set([...known?.folders ?? [], ...reader.recorder.folders])],
  };
}

/** The session in a file that may lie anywhere. */
export async function sessionAt(path: string): Promise<SessionFile | undefined> {
  for (const { title: host, transcripts } of HOSTS) {
    const format = await transcripts?.();
    const opening = format &&
      await withTranscriptFile(path, (file) => openingOf(file, format)).catch(() => undefined);
    if (format && opening) return { ...opening, path, host, format };
  }
  return undefined;
}

/** `mayHaveMoved` says of a starting folder whether it matters where the session went from there. */
export async function catalogSessions(
  { context, places }: Workspace,
  mayHaveMoved: (folder: string) => boolean,
): Promise<SessionFile[]> {
  if (!readsTranscripts(places) || homeFolder(context) === undefined) return [];
  const root = places.stores[0]?.root;
  const cachePath = root && join(sessionIndexFolder(root), `catalog-${VERSION}`);
  const cachedText = cachePath && ignoringErrors(() => readSmallText(cachePath, MOST_CACHE_BYTES));
  const cached = parseJson(cachedText ?? "");
  const known = (isRecord(cached) ? cached : {}) as Record<string, Opening | undefined>;
  const openings: Record<string, Opening> = {};
  const sessions: SessionFile[] = [];
  for (const { title: host, transcripts } of HOSTS) {
    const format = await transcripts?.();
    if (!format?.history) continue;
    for (const path of format.history.filesIn(context)) {
      const read = <T>(use: (file: TranscriptFile) => T): Promise<T | undefined> =>
        withTranscriptFile(path, use).catch(() => undefined);
      const key = digest(path);
      const opening = known[key] ?? await read((file) => openingOf(file, format));
      if (!opening) continue;
      if (mayHaveMoved(opening.folder)) {
        opening.visited = await read((file) => visitedIn(file, format, opening.visited));
      }
      openings[key] = opening;
      if (!opening.isHostsOwn) sessions.push({ ...opening, path, host, format });
    }
  }
  const text = JSON.stringify(openings);
  if (cachePath && text !== (cachedText ?? "{}")) {
    ignoringErrors(() => replaceLightly(cachePath, text));
  }
  return sessions;
}
