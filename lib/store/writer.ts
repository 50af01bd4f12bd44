/** Writing a log. Lock, read, decide, append and sync are one unit; only then may we acknowledge. */
import { concatBytes } from "../base/bytes.ts";
import { ThinkError } from "../base/error.ts";
import { LIMITS } from "../base/limits.ts";
import type { Tip } from "../chain/chain.ts";
import type { Event, Header } from "../log/event.ts";
import { dirname } from "../platform/path.ts";
import { encodeLines, LINE_FEED, takeEvent } from "./codec.ts";
import {
  ifPossible,
  ifPresent,
  makeFolder,
  readRange,
  realTarget,
  replaceFile,
  writeAll,
} from "./files.ts";
import { writeFailure } from "./io_error.ts";
import { openLocked } from "./lock.ts";
import {
  isRegularFile,
  type LoadedLog,
  loadLog,
  type LogMemory,
  logTooLarge,
  noChainAt,
  remember,
} from "./reader.ts";
import { saveSidecar } from "./sidecars.ts";
import { readTip } from "./tip.ts";

function bounded(path: string, offset: number, parts: readonly Uint8Array[]): Uint8Array {
  const size = parts.reduce((sum, part) => sum + part.length, offset);
  if (size > LIMITS.logBytes) throw logTooLarge(path);
  return concatBytes(parts);
}

export function encodeLog(path: string, header: Header, events: readonly Event[]): Uint8Array {
  return bounded(path, 0, encodeLines([header, ...events], 0));
}

/** A log whose lock this process holds. After `replace`, the lock guards nothing: write no more. */
export class HeldLog {
  readonly #file: Deno.FsFile;
  readonly #memory: LogMemory | undefined;
  readonly #size: number;

  constructor(readonly path: string, file: Deno.FsFile, memory: LogMemory | undefined) {
    this.#file = file;
    this.#memory = memory;
    this.#size = file.statSync().size;
  }

  /** The tip, when it can be had without reading the whole log. */
  tip(): Tip | undefined {
    return readTip(this.#file, this.#size);
  }

  loadIfAny(): Promise<LoadedLog | undefined> {
    return loadLog(this.#file, this.path, this.#memory);
  }

  async load(): Promise<LoadedLog> {
    const log = await this.loadIfAny();
    if (!log) throw noChainAt(this.path);
    return log;
  }

  bytes(start = 0): Uint8Array {
    return readRange(this.#file, start, this.#size);
  }

  /** Appends to a log whose `tip()` was found, and which therefore ends cleanly. */
  appendAtTip(event: Event): void {
    this.#write(this.#size, bounded(this.path, this.#size, encodeLines([event], this.#size)));
  }

  /** Appends, and brings `log` up to date. Returns what the caller should be warned of. */
  append(log: LoadedLog, event: Event): string[] {
    if (log.conversion) {
      const content = encodeLog(this.path, log.chain.header, [...log.events, event]);
      const original = saveSidecar(this.realPath(), "orig", this.bytes());
      this.replace(content);
      takeEvent(log, event);
      return [...log.conversion, `converted the tree to a think log; the original is ${original}`];
    }
    const bytes = bounded(this.path, log.end, this.#linesAfter(log, [event]));
    this.#saveTornTail(log);
    this.#write(log.end, bytes);
    takeEvent(log, event);
    log.lines += log.unterminated ? 2 : 1;
    log.size = log.end += bytes.length;
    log.unterminated = false;
    if (this.#memory) remember(this.#memory, this.#file, log);
    return [];
  }

  /** Appends several events, all or none. */
  extend(log: LoadedLog, events: readonly Event[]): void {
    const kept = this.bytes().subarray(0, log.end);
    const content = bounded(this.path, 0, [kept, ...this.#linesAfter(log, events)]);
    this.#saveTornTail(log);
    this.replace(content);
  }

  replace(content: Uint8Array): void {
    this.#memory?.delete(this.path);
    replaceFile(this.realPath(), content);
  }

  /** A log behind a link is replaced where it really is, and its sidecars lie there. */
  realPath(): string {
    return realTarget(this.path);
  }

  #linesAfter(log: LoadedLog, events: readonly Event[]): Uint8Array[] {
    if (!log.unterminated) return encodeLines(events, log.end);
    return [Uint8Array.of(LINE_FEED), ...encodeLines(events, log.end + 1)];
  }

  #saveTornTail(log: LoadedLog): void {
    if (log.end < this.#size) saveSidecar(this.realPath(), "torn", this.bytes(log.end));
  }

  /** Finishes the write or takes it back. */
  #write(offset: number, bytes: Uint8Array): void {
    try {
      if (offset < this.#size) this.#file.truncateSync(offset);
      this.#file.seekSync(offset, Deno.SeekMode.Start);
      writeAll(this.#file, bytes);
      this.#file.syncDataSync();
    } catch (error) {
      ifPossible(() => this.#file.truncateSync(offset));
      throw error;
    }
  }
}

/** Users pre-approve our commands, so a chain may not be started in, say, a shell's start-up file. */
export function requireLogName(path: string): void {
  const isDanglingLink = ifPresent(() => Deno.lstatSync(path))?.isSymlink && !isRegularFile(path);
  if (/\.jsonl?$/i.test(realTarget(path)) && !isDanglingLink) return;
  throw new ThinkError(
    isDanglingLink
      ? `${path} is a link to a file that does not exist`
      : `cannot start a chain in ${path}: the file's name must end in .jsonl or .json`,
    { do: "nameLogFile" },
  );
}

export interface HoldOptions {
  /** Makes the file, and any missing folder above it, if it is not there. */
  create?: boolean;
  memory?: LogMemory;
}

export async function withHeldLog<T>(
  path: string,
  { create = false, memory }: HoldOptions,
  work: (held: HeldLog) => T | Promise<T>,
): Promise<T> {
  let file: Deno.FsFile | undefined;
  try {
    if (create && !isRegularFile(path)) {
      requireLogName(path);
      makeFolder(dirname(path));
    }
    file = await openLocked(path, create);
    return await work(new HeldLog(path, file, memory));
  } catch (error) {
    throw writeFailure(error, path);
  } finally {
    file?.close();
  }
}
