/** Writing a log. Lock, read, decide, append and sync are one unit; only then may we acknowledge. */
import { ThinkError } from "../base/error.ts";
import type { ChainHead } from "../chain/chain.ts";
import { type Event, FORMAT_VERSION, type Header } from "../log/event.ts";
import { identified } from "../log/identity.ts";
import { encodeLines, LINE_FEED, withLineFeeds } from "../log/lines.ts";
import { basename, dirname, join } from "../platform/path.ts";
import { withinLogLimit, writeAt } from "./append.ts";
import type { Log } from "./codec.ts";
import { ifPresent, makeFolder, readRange, realTarget, replaceFile } from "./files.ts";
import { readChainEnds } from "./first_and_last_line.ts";
import { writeFailure } from "./io_error.ts";
import { withLock } from "./lock.ts";
import { isRegularFile, noChainAt } from "./log_file.ts";
import { type Places, requireStore, RULE_LOGS } from "./places.ts";
import { recordProject } from "./project.ts";
import { type LoadedLog, loadLog, type LogMemory, remember } from "./reader.ts";
import { type Rewrite, rewriteLog } from "./rewrite.ts";
import { saveSidecar } from "./sidecars.ts";

export function encodeLog(path: string, header: Header, events: readonly Event[]): Uint8Array {
  return withinLogLimit(path, 0, encodeLines([header, ...identified(events)], 0));
}

/** Whether the next write must put the whole file in order. */
export function needsRewriting({ chain, doubled }: Log): boolean {
  return chain.header.version < FORMAT_VERSION || doubled.some(({ now }) => now !== undefined);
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

  /** The head, when it can be had without reading the whole log. */
  chainHead(): ChainHead | undefined {
    return readChainEnds(this.#file, this.#size);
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

  /**
   * Stores events that `log.chain` already holds, all or none: several go in by a rename, so that
   * no reader needs to know of unfinished groups. Returns what the caller should be warned of.
   */
  commit(log: LoadedLog, events: readonly Event[]): string[] {
    this.#memory?.delete(this.path);
    const [only] = events;
    if (log.conversion) {
      const content = encodeLog(this.path, log.chain.header, log.events.concat(events));
      const original = saveSidecar(this.realPath(), "orig", this.bytes());
      this.replace(content);
      return [...log.conversion, `converted the tree to a think log; the original is ${original}`];
    }
    if (events.length > 1 || !only?.uid || needsRewriting(log)) {
      const content = this.rewritten(log, {
        header: log.chain.header,
        events: log.events.concat(events),
      });
      this.saveTornTail(log);
      this.replace(content);
      return [];
    }
    const lines = encodeLines(
      log.unterminated ? [Uint8Array.of(LINE_FEED), only] : [only],
      log.end,
    );
    const bytes = withinLogLimit(this.path, log.end, lines);
    this.saveTornTail(log);
    writeAt(this.#file, this.#size, log.end, bytes);
    log.events.push(only);
    log.lines += log.unterminated ? 2 : 1;
    log.size = log.end += bytes.length;
    log.unterminated = false;
    if (this.#memory) remember(this.#memory, this.#file, log);
    return [];
  }

  rewritten(log: Log, rewrite: Rewrite): Uint8Array {
    return withinLogLimit(this.path, 0, rewriteLog(log, withLineFeeds(this.bytes()), rewrite));
  }

  replace(content: Uint8Array): void {
    this.#memory?.delete(this.path);
    replaceFile(this.realPath(), content);
  }

  /** A log behind a link is replaced where it really is, and its sidecars lie there. */
  realPath(): string {
    return realTarget(this.path);
  }

  saveTornTail(log: Log): void {
    if (log.end < this.#size) saveSidecar(this.realPath(), "torn", this.bytes(log.end));
  }
}

/** Users pre-approve our commands, so a chain may not be started in, say, a shell's start-up file. */
export function requireLogName(path: string): void {
  // No path that a caller gives can have this name.
  if (RULE_LOGS.includes(basename(path))) return;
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
  try {
    if (create && !isRegularFile(path)) {
      requireLogName(path);
      makeFolder(dirname(path));
    }
  } catch (error) {
    throw writeFailure(error, path);
  }
  return await withLock(path, create, (file) => work(new HeldLog(path, file, memory)));
}

/** Writes a whole new chain into the project's store, and returns its path. */
export function createInStore(places: Places, header: Header, events: readonly Event[]): string {
  const folder = requireStore(places).chains;
  const path = join(folder, `${header.chain}.jsonl`);
  try {
    const content = encodeLog(path, header, events);
    makeFolder(folder);
    replaceFile(path, content);
  } catch (error) {
    throw writeFailure(error, folder);
  }
  recordProject(places);
  return path;
}
