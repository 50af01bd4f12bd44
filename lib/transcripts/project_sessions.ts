/** Finding a project's past sessions among all that the hosts keep. */

import { digest } from "../base/hash.ts";
import { MIB } from "../base/limits.ts";
import { plural } from "../base/text/wording.ts";
import { HOSTS } from "../hosts/mod.ts";
import type { TranscriptFormat } from "../hosts/transcript_format.ts";
import { basename, dirname, isAbsolute } from "../platform/path.ts";
import { Recorder } from "../session/recorder.ts";
import { homeFolder, type Places, placesOf } from "../store/places.ts";
import { worktreesOf } from "../store/repository.ts";
import { Workspace } from "../store/workspace.ts";
import { readsTranscripts } from "./known_paths.ts";
import { linesOf, recordsOnLine } from "./lines.ts";
import { SessionReader } from "./read_session.ts";
import { type TranscriptFile, withTranscriptFile } from "./transcript_file.ts";

export interface SessionFile {
  path: string;
  host: string;
  format: TranscriptFormat;
}

/** A session says where it ran within this many bytes, if it does at all. */
const OPENING_BYTES = 4 * MIB;

/** A project's own folders, in all its worktrees. */
function foldersOf({ checkout, project, repository }: Places): string[] {
  return [...new Set([checkout, project, ...repository ? worktreesOf(repository) : []])].filter((
    folder,
  ) => folder !== undefined);
}

/** Any of these may yet be another project's: the names of a host's folders can collide. */
export async function candidateSessions({ context, places }: Workspace): Promise<SessionFile[]> {
  if (!readsTranscripts(places) || homeFolder(context) === undefined) return [];
  const found = await Promise.all(HOSTS.map(async ({ title: host, transcripts }) => {
    const format = await transcripts?.();
    return format?.sessionsIn?.(context, foldersOf(places)).map((path) => ({
      path,
      host,
      format,
    })) ?? [];
  }));
  return found.flat();
}

/** Returns a test of whether a session is the project's, which is `undefined` if the file does not say yet. */
export function membershipIn(
  places: Places,
): (file: TranscriptFile, format: TranscriptFormat) => boolean | undefined {
  const projects = new Map<string, string | undefined>();
  return (file, format) => {
    const reader = new SessionReader([format], new Recorder({ types: [] }));
    reader.recorder.folder = format.folderOf?.(file.path);
    for (const line of linesOf(file, 0, OPENING_BYTES, "sparingly")) {
      if (line[1] === 0 && recordsOnLine(line[0]).some((record) => format.isSubagent?.(record))) {
        return false;
      }
      if (reader.recorder.folder === undefined) reader.takeLines([line]);
      if (reader.recorder.folder !== undefined) break;
    }
    const { folder } = reader.recorder;
    if (folder === undefined) return undefined;
    if (!projects.has(folder)) {
      projects.set(folder, isAbsolute(folder) ? placesOf(folder, undefined).project : undefined);
    }
    return projects.get(folder) === places.project;
  };
}

/** How many sessions recall can see, by host. */
export async function countSessions(workspace: Workspace): Promise<Record<string, number>> {
  const isOurs = membershipIn(workspace.places);
  const counts: Record<string, number> = {};
  for (const { path, host, format } of await candidateSessions(workspace)) {
    if (await withTranscriptFile(path, (file) => isOurs(file, format)).catch(() => false)) {
      counts[host] = (counts[host] ?? 0) + 1;
    }
  }
  return counts;
}

/** What a reference calls a session. It outlasts archiving and compression. */
export function sessionLabel(path: string): string {
  const name = basename(path) === "events.jsonl" ? basename(dirname(path)) : basename(path);
  return digest(name.replace(/\.zst$/, "")).slice(0, 6);
}

export function sessionCountLine(counts: Record<string, number>): string {
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const byHost = Object.entries(counts).map(([host, count]) => `${count} in ${host}`).join(", ");
  return `recall sees ${plural(total, "session")} of this project${byHost && ` (${byHost})`}`;
}
