/** Reading a log. Readers take no lock and repair nothing: they may be seeing a write in flight. */
import { isA, ThinkError } from "../base/error.ts";
import { LIMITS } from "../base/limits.ts";
import type { Tip } from "../chain/chain.ts";
import { continueLog, decodeLog, type Log } from "./codec.ts";
import { identityOf, ifPresent, readRange } from "./files.ts";
import { readFailure } from "./io_error.ts";
import { readTip } from "./tip.ts";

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

export function noChainAt(path: string): ThinkError {
  return new ThinkError(
    `there is no chain in ${path}`,
    { do: "startInFile", path },
    "absent",
  );
}

export function logTooLarge(path: string): ThinkError {
  return new ThinkError(
    `${path} would be over the limit of 256 MiB for one chain`,
    { do: "startAnother" },
  );
}

function stampOf(info: Deno.FileInfo): string {
  return `${identityOf(info)}:${info.size}:${info.mtime?.getTime()}`;
}

/** Opening a pipe could block for ever, so the path is looked at first. */
export function isRegularFile(path: string): boolean {
  const info = ifPresent(() => Deno.statSync(path));
  if (!info || info.isFile) return info !== undefined;
  throw new ThinkError(
    `${path} is ${info.isDirectory ? "a folder" : "not a regular file"}`,
    { do: "nameLogFile" },
  );
}

function endingOf(file: Deno.FsFile, end: number): string {
  return String.fromCharCode(...readRange(file, Math.max(0, end - 256), end));
}

export function remember(memory: LogMemory, file: Deno.FsFile, log: LoadedLog): void {
  const info = file.statSync();
  if (log.size === info.size) log.stamp = stampOf(info);
  memory.delete(log.path);
  if (log.unterminated || log.conversion) return;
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
    const decoded = decodeLog(bytes, path, keepsEvents);
    const content = decoded === "foreign"
      ? await (await import("./tree_file.ts")).readTreeFile(bytes, path, info.mtime)
      : decoded;
    if (content === undefined || content === "empty") return undefined;
    log = { ...content, path, size: info.size, stamp: stampOf(info) };
  }
  if (memory) remember(memory, file, log);
  return log;
}

async function withOpenLog<T>(
  path: string,
  read: (file: Deno.FsFile) => Promise<T | undefined>,
): Promise<T> {
  try {
    const file = isRegularFile(path) ? ifPresent(() => Deno.openSync(path)) : undefined;
    try {
      const result = file && await read(file);
      if (result === undefined) throw noChainAt(path);
      return result;
    } finally {
      file?.close();
    }
  } catch (error) {
    throw readFailure(error, path);
  }
}

export function readLog(path: string, memory?: LogMemory): Promise<LoadedLog> {
  return withOpenLog(path, (file) => loadLog(file, path, memory));
}

/** The state alone. A log that is remembered keeps its events, since a write may use it next. */
export function readState(path: string, memory?: LogMemory): Promise<LogState> {
  return withOpenLog(path, (file) => loadLog(file, path, memory, memory !== undefined));
}

export function peekLog(path: string): Promise<Tip> {
  return withOpenLog(
    path,
    async (file) => readTip(file, file.statSync().size) ?? (await loadLog(file, path))?.chain,
  );
}

/** The result, or `undefined` if there is no chain there. */
export async function unlessAbsent<T>(reading: Promise<T>): Promise<T | undefined> {
  try {
    return await reading;
  } catch (error) {
    if (isA("absent", error)) return undefined;
    throw error;
  }
}
