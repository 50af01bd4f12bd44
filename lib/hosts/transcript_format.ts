/** What think must know of a host's transcripts. */

import type { Context } from "../platform/context.ts";
import type { SessionHistory } from "../session/events.ts";
import { Recorder } from "../session/recorder.ts";
import type { Fields } from "./records.ts";

export interface RecordReader {
  /** Takes each record in turn. What it does not know, it skips. */
  take(record: Fields): void;
  finish?(): void;
}

export interface Base {
  path: string;
  end: number;
  /** The rest of that file was undone, as opposed to going its own way in a fork. */
  isRevert: boolean;
}

export interface Identity {
  /** The host's own id for the session. */
  id: string;
  /** For a subagent, the id of the session that started it. */
  parent?: string;
  /** The host ran it for ends of its own, such as reviewing an approval. */
  isHostsOwn?: boolean;
  /** A digest of where its repository was cloned from. */
  origin?: string;
}

export interface Retention {
  days: number;
  /** The name of the setting that changes it. */
  setting: string;
}

/** How a host keeps its past sessions. */
export interface History {
  /** Every project's transcripts, and those of their subagents. */
  filesIn(context: Context): string[];
  identify(path: string, first: Fields): Identity;
  /** The host's command that opens the session again. */
  reopen(id: string): string;
  /** The sessions' names by id, where they are kept apart from the transcripts. */
  names?(context: Context): Map<string, string>;
  /** `undefined` if it keeps them for good. */
  retention?(context: Context): Retention | undefined;
}

export interface TranscriptFormat {
  recognises(record: Fields): boolean;
  reader(recorder: Recorder): RecordReader;
  /** Absent for a host whose past sessions cannot be read. */
  history?: History;
  /** The folder that a session ran in, where its records may not say. */
  folderOf?(path: string): string | undefined;
  /** Whether the host itself keeps the user's messages through a compaction. */
  keepsPrompts?: true;
  /** For a file that carries on from another, given its first record: that file, and how much of it. */
  baseOf?(first: Fields, path: string): Base | undefined;
  /** The transcripts of a session's subagents, by id. */
  subagentsOf?(path: string, session: SessionHistory): Map<string, string>;
}
