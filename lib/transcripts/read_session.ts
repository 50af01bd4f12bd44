/** A transcript to the events of its session, through its host's reader. Nothing in it is kept. */

import type { Fields } from "../hosts/records.ts";
import type { RecordReader, TranscriptFormat } from "../hosts/transcript_format.ts";
import { Recorder } from "../session/recorder.ts";
import { linesOf, recordsOnLine } from "./lines.ts";
import type { TranscriptFile } from "./transcript_file.ts";

/** Feeds records to the reader of whichever host's format they turn out to be in. */
export class SessionReader {
  format: TranscriptFormat | undefined;
  #reader: RecordReader | undefined;

  constructor(readonly formats: readonly TranscriptFormat[], readonly recorder = new Recorder()) {}

  /** Says whether the format is known by now. */
  take(record: Fields, offset: number): boolean {
    this.format ??= this.formats.find(({ recognises }) => recognises(record));
    this.#reader ??= this.format?.reader(this.recorder);
    this.recorder.offset = offset;
    this.recorder.time = record.timestamp;
    this.#reader?.take(record);
    return this.format !== undefined;
  }

  /** `shift` is added to the offsets, for a session that spans several files. */
  takeLines(lines: Iterable<[string, number]>, shift = 0): void {
    for (const [line, offset] of lines) {
      for (const record of recordsOnLine(line)) this.take(record, shift + offset);
    }
  }

  finish(): Recorder {
    this.#reader?.finish?.();
    return this.recorder;
  }
}

export function firstRecord(file: TranscriptFile): Fields {
  const [[line = ""] = []] = linesOf(file, 0, 1);
  return recordsOnLine(line)[0] ?? {};
}
