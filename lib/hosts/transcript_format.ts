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

export interface TranscriptFormat {
  recognises(record: Fields): boolean;
  reader(recorder: Recorder): RecordReader;
  /** The files that may be sessions in or under these folders. Their records have the last word. */
  sessionsIn?(context: Context, folders: readonly string[]): string[];
  /** The folder that a session ran in, where its records may not say. */
  folderOf?(path: string): string | undefined;
  /** Whether a file with this first record is a subagent's. */
  isSubagent?(first: Fields): boolean;
  /** Whether the host itself keeps the user's messages through a compaction. */
  keepsPrompts?: true;
  /** For a file that carries on from another, given its first record: that file, and how much of it. */
  baseOf?(first: Fields, path: string): Base | undefined;
  /** The transcripts of a session's subagents, by id. */
  subagentsOf?(path: string, session: SessionHistory): Map<string, string>;
}
