/** What think must know of a host's transcripts. */

import type { SessionHistory } from "../session/events.ts";
import { Recorder } from "../session/recorder.ts";
import type { Fields } from "./records.ts";

export interface RecordReader {
  /** Takes each record in turn. What it does not know, it skips. */
  take(record: Fields): void;
  finish?(): void;
}

export interface TranscriptFormat {
  recognises(record: Fields): boolean;
  reader(recorder: Recorder): RecordReader;
  /** Whether the host itself keeps the user's messages through a compaction. */
  keepsPrompts?: true;
  /** For a file that carries on from another, given its first record: that file, and how much of it. */
  baseOf?(first: Fields, path: string): { path: string; end: number } | undefined;
  /** The transcripts of a session's subagents, by id. */
  subagentsOf?(path: string, session: SessionHistory): Map<string, string>;
}
