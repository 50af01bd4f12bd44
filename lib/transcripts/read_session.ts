/** Reading the work so far from transcripts, in bounded time and memory. Nothing in them is kept. */
import { concatBytes } from "../base/bytes.ts";
import { ThinkError } from "../base/error.ts";
import { isRecord } from "../base/json.ts";
import { MIB } from "../base/limits.ts";
import { LINE_FEED, parseLine } from "../log/lines.ts";
import { exists, readRange } from "../store/files.ts";
import { reasonOf } from "../store/io_error.ts";
import { isRegularFile } from "../store/log_file.ts";
import { Journal } from "../session/work.ts";
import { claudeTranscript } from "../hosts/claude/transcript.ts";
import { codexTranscript } from "../hosts/codex/transcript.ts";
import { copilotTranscript } from "../hosts/copilot/transcript.ts";
import { geminiTranscript } from "../hosts/gemini/transcript.ts";
import type { Fields, TranscriptFormat } from "../hosts/records.ts";

const FORMATS = [claudeTranscript, codexTranscript, geminiTranscript, copilotTranscript];

/** Of a longer transcript, only its first line and this much of its end are read. */
const MOST_BYTES = 64 * MIB;
const BLOCK_BYTES = MIB;
const MOST_LINE_BYTES = 12 * MIB;

export interface WorkRequest {
  /** Oldest first. Each is one that a hook was given, or that the caller named. */
  paths: readonly string[];
  /** The reader's own, whose user's words it may still have. */
  own?: string;
  isLate?: () => boolean;
}

export interface WorkReading {
  work: Journal;
  /** Why a transcript gave nothing. */
  faults: string[];
}

function* linesOf(file: Deno.FsFile, start: number, end: number): Generator<Uint8Array> {
  let parts: Uint8Array[] = [];
  let held = 0;
  for (let offset = start; offset < end; offset += BLOCK_BYTES) {
    const block = readRange(file, offset, Math.min(end, offset + BLOCK_BYTES));
    let from = 0;
    for (let feed = block.indexOf(LINE_FEED); feed >= 0; feed = block.indexOf(LINE_FEED, from)) {
      const line = block.subarray(from, feed);
      from = feed + 1;
      if (held <= MOST_LINE_BYTES) yield held === 0 ? line : concatBytes([...parts, line]);
      if (held > 0) [parts, held] = [[], 0];
    }
    held += block.length - from;
    parts = held > MOST_LINE_BYTES ? [] : [...parts, block.subarray(from)];
  }
  yield concatBytes(parts);
}

/** Returns the format, if any record was in one. */
function readInto(
  work: Journal,
  file: Deno.FsFile,
  isLate: WorkRequest["isLate"],
): TranscriptFormat | undefined {
  const { size } = file.statSync();
  const decoder = new TextDecoder();
  let format: TranscriptFormat | undefined;
  let take: ((record: Fields) => void) | undefined;
  const takeLine = (line: Uint8Array | undefined): void => {
    const record = parseLine(decoder.decode(line));
    if (!isRecord(record)) return;
    format ??= FORMATS.find(({ recognises }) => recognises(record));
    take ??= format?.reader(work);
    work.at = record.timestamp;
    take?.(record);
  };
  if (size > MOST_BYTES) {
    work.cautions.push(`Only the last ${MOST_BYTES / MIB} MiB of it were read.`);
    takeLine(linesOf(file, 0, BLOCK_BYTES).next().value);
  }
  for (const line of linesOf(file, Math.max(0, size - MOST_BYTES), size)) {
    // The early part alone would pass off old runs as the latest.
    if (isLate?.()) throw new ThinkError("there was no time to read it", "");
    takeLine(line);
  }
  return format;
}

function readTranscript(
  work: Journal,
  path: string,
  isLate: WorkRequest["isLate"],
): TranscriptFormat {
  if (!isRegularFile(path)) {
    throw new ThinkError(
      exists(`${path}.zst`) ? "it has been compressed" : "it does not exist",
      "",
    );
  }
  const file = Deno.openSync(path);
  try {
    const format = readInto(work, file, isLate);
    if (format) return format;
    const [first] = readRange(file, 0, 1);
    if (first === undefined) throw new ThinkError("it is empty", "");
    // The first bytes of gzip and of Zstandard.
    throw new ThinkError(
      first === 0x1f || first === 0x28 ? "it is compressed" : "it is in no format that think knows",
      "",
    );
  } finally {
    file.close();
  }
}

/** Paths as the reader would type them: from the working folder where they are inside it. */
function shortenPaths(work: Journal, fallback: string | undefined): void {
  const folder = (work.folder ?? fallback)?.replace(/[/\\]$/, "");
  const shown = (path: string): string =>
    folder && path.startsWith(folder) && /[/\\]/.test(path[folder.length] ?? "")
      ? path.slice(folder.length + 1)
      : path;
  for (const file of work.files.values()) file.path = shown(file.path);
  for (const run of work.runs.values()) run.folder &&= shown(run.folder);
}

export function readWork(
  { paths, own, isLate }: WorkRequest,
  checkout: string | undefined,
): WorkReading {
  const work = new Journal();
  const faults: string[] = [];
  for (const path of paths) {
    const earlierWords = new Map(work.userWords);
    try {
      if (!readTranscript(work, path, isLate).keepsUserWords || path !== own) continue;
      work.userWords.clear();
      earlierWords.forEach((message, text) => work.userWords.set(text, message));
    } catch (error) {
      faults.push(`cannot read the work so far from ${path}: ${reasonOf(error)}`);
      if (isLate?.()) return { work: new Journal(), faults };
    }
  }
  shortenPaths(work, checkout);
  return { work, faults };
}
