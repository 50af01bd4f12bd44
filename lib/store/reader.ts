/** Reading a log. Readers take no lock and repair nothing: they may be seeing a write in flight. */
import { LIMITS } from "../base/limits.ts";
import { withLineFeeds } from "../log/lines.ts";
import { continueLog, decodeLog, type Log } from "./codec.ts";
import { identityOf, readRange } from "./files.ts";
import { logTooLarge, withOpenLog } from "./log_file.ts";

export interface LoadedLog extends Log {
  path: string;
  /** Changes whenever the file does. */
  stamp: string;
  size: number;
  /** Set when the file holds a JSON tree and no log yet: what converting it has to say. */
  conversion?: string[];
}

export type LogState = Omit<LoadedLog, "events">;

interface Remembered {
  log: LoadedLog;
  identity: string;
  /** The last bytes that were read, to tell an append from a rewrite in place. */
  ending: string;
}

/** Logs that a long-lived process has read, so that it need only read what was appended since. */
export type LogMemory = Map<string, Remembered>;

const REMEMBERED_LOGS = 32;

export function stampOf(info: Deno.FileInfo): string {
  return `${identityOf(info)}:${info.size}:${info.mtime?.getTime()}`;
}

function endingOf(file: Deno.FsFile, end: number): string {
  return String.fromCharCode(...readRange(file, Math.max(0, end - 256), end));
}

export function remember(memory: LogMemory, file: Deno.FsFile, log: LoadedLog): void {
  const info = file.statSync();
  if (log.size === info.size) log.stamp = stampOf(info);
  memory.delete(log.path);
  if (log.unterminated || log.conversion || log.doubled.length > 0) return;
  memory.set(log.path, { log, identity: identityOf(info), ending: endingOf(file, log.end) });
  for (const oldest of memory.keys()) {
    if (memory.size <= REMEMBERED_LOGS) break;
    memory.delete(oldest);
  }
}

function catchUp(known: Remembered, file: Deno.FsFile, info: Deno.FileInfo): LoadedLog | undefined {
  const { log } = known;
  const isSameOrLonger = log.stamp === stampOf(info) || info.size > log.size;
  if (known.identity !== identityOf(info) || !isSameOrLonger) return undefined;
  if (endingOf(file, log.end) !== known.ending) return undefined;
  if (info.size > log.end) continueLog(log, readRange(file, log.end, info.size));
  return Object.assign(log, { size: info.size, stamp: stampOf(info) });
}

/** The log in an open file, or `undefined` if the file is empty. */
export async function loadLog(
  file: Deno.FsFile,
  path: string,
  memory?: LogMemory,
  keepsEvents = true,
): Promise<LoadedLog | undefined> {
  const info = file.statSync();
  if (info.size > LIMITS.logBytes) throw logTooLarge(path);
  const known = memory?.get(path);
  let log = known && catchUp(known, file, info);
  if (!log) {
    memory?.delete(path);
    const bytes = readRange(file, 0, info.size);
    const decoded = decodeLog(
      bytes.includes(0x0d) ? withLineFeeds(bytes.slice()) : bytes,
      path,
      keepsEvents,
    );
    const content = decoded === "foreign"
      ? await (await import("./tree_file.ts")).readTreeFile(bytes, path, info.mtime)
      : decoded;
    if (content === undefined || content === "empty") return undefined;
    log = { ...content, path, size: info.size, stamp: stampOf(info) };
  }
  if (memory) remember(memory, file, log);
  return log;
}

export function readLog(path: string, memory?: LogMemory): Promise<LoadedLog> {
  return withOpenLog(path, (file) => loadLog(file, path, memory));
}

/** The state alone. A log that is remembered keeps its events, since a write may use it next. */
export function readState(path: string, memory?: LogMemory): Promise<LogState> {
  return withOpenLog(path, (file) => loadLog(file, path, memory, memory !== undefined));
}
