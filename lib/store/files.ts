/** Files that are private, whole and on disk before we say so. */
import { ThinkError } from "../base/error.ts";
import { LIMITS } from "../base/limits.ts";
import { pause } from "../platform/deadline.ts";
import { basename, dirname, join, sep } from "../platform/path.ts";
import { isMissing } from "./io_error.ts";

export const PRIVATE_FILE = 0o600;
const PRIVATE_FOLDER = 0o700;
const RETRY_MS = 20;
/** Windows' codes for a file that is open or locked elsewhere. */
const IN_USE = /os error (5|32|33)\)/;
export const IS_WINDOWS = Deno.build.os === "windows";

export function randomSuffix(): string {
  return Math.random().toString(36).slice(2, 10).padEnd(8, "0");
}

/** The result, or `undefined` if the path is not there. */
export function ifPresent<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

/** The result, or `undefined` on any failure: for what a command can do without. */
export function ignoringErrors<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** On Windows another process's lock or open handle makes a read or a rename fail for a moment. */
function retryOnWindows<T>(action: () => T): T {
  for (let tries = IS_WINDOWS ? LIMITS.lockWaitMs / RETRY_MS : 1;; tries--) {
    try {
      return action();
    } catch (error) {
      if (tries === 1 || !IN_USE.test(String(error))) throw error;
      pause(RETRY_MS);
    }
  }
}

/** Tells one file from another at the same path. Windows may give no inode, hence the birth time. */
export function identityOf(info: Deno.FileInfo): string {
  return `${info.dev}:${info.ino}:${info.birthtime?.getTime()}`;
}

export function namesIn(folder: string): string[] {
  return ifPresent(() => Array.from(Deno.readDirSync(folder), ({ name }) => name).sort()) ?? [];
}

export function readRange(file: Deno.FsFile, start: number, end: number): Uint8Array {
  const bytes = new Uint8Array(end - start);
  file.seekSync(start, Deno.SeekMode.Start);
  let filled = 0;
  while (filled < bytes.length) {
    const count = retryOnWindows(() => file.readSync(bytes.subarray(filled)));
    if (!count) break;
    filled += count;
  }
  return bytes.subarray(0, filled);
}

/** The bytes of a regular file of bounded size. A pipe or device is never opened: it could block. */
export function readSmallFile(path: string, maxBytes: number): Uint8Array | undefined {
  const info = ifPresent(() => Deno.statSync(path));
  return info?.isFile && info.size <= maxBytes ? Deno.readFileSync(path) : undefined;
}

export function readSmallText(path: string, maxBytes: number): string | undefined {
  const bytes = readSmallFile(path, maxBytes);
  return bytes && new TextDecoder().decode(bytes);
}

export function writeAll(file: Deno.FsFile, content: Uint8Array | string): void {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  for (let written = 0; written < bytes.length;) written += file.writeSync(bytes.subarray(written));
}

/** Makes a new name in the folder durable. Windows cannot open a folder, and has no need to. */
export function syncFolder(folder: string): void {
  const handle = IS_WINDOWS ? undefined : ignoringErrors(() => Deno.openSync(folder));
  if (!handle) return;
  // Some file systems refuse to sync a folder; the file's own data is already safe.
  ignoringErrors(() => handle.syncSync());
  handle.close();
}

export function makeFolder(folder: string, mode: number = PRIVATE_FOLDER): void {
  if (ifPresent(() => Deno.statSync(folder))?.isDirectory) return;
  const parent = dirname(folder);
  if (parent !== folder) makeFolder(parent, mode);
  Deno.mkdirSync(folder, { recursive: true, mode });
  syncFolder(parent);
}

export function removeFile(path: string): void {
  ifPresent(() => retryOnWindows(() => Deno.removeSync(path)));
}

/** Writes and syncs a file that must not exist yet. It is removed again if that fails. */
export function writeNewFile(
  path: string,
  content: Uint8Array | string,
  mode = PRIVATE_FILE,
): void {
  const file = Deno.openSync(path, { write: true, createNew: true, mode });
  try {
    try {
      writeAll(file, content);
      file.syncSync();
    } finally {
      file.close();
    }
  } catch (error) {
    removeFile(path);
    throw error;
  }
}

/** After a crash the path holds all of the old content or all of the new. */
export function replaceFile(path: string, content: Uint8Array | string, mode = PRIVATE_FILE): void {
  const temporary = `${path}.tmp-${randomSuffix()}`;
  writeNewFile(temporary, content, mode);
  try {
    if (mode !== PRIVATE_FILE && !IS_WINDOWS) Deno.chmodSync(temporary, mode);
    retryOnWindows(() => Deno.renameSync(temporary, path));
  } catch (error) {
    removeFile(temporary);
    if (!IS_WINDOWS || !IN_USE.test(String(error))) throw error;
    throw new ThinkError(
      `cannot replace ${path} while it is open, which NTFS allows but FAT and some network drives do not`,
      "keep it on a local NTFS drive, and close any program that has it open",
    );
  }
  syncFolder(dirname(path));
}

/** Where a write to `path` would land, links followed, even if the last parts do not exist yet. */
export function realTarget(path: string): string {
  const real = ifPresent(() => Deno.realPathSync(path));
  const parent = dirname(path);
  return real ?? (parent === path ? path : join(realTarget(parent), basename(path)));
}

/** The text of up to `bytes` bytes at one end of a regular file. */
export function readEdge(path: string, edge: "start" | "end", bytes: number): string | undefined {
  const info = ifPresent(() => Deno.statSync(path));
  if (!info?.isFile) return undefined;
  const file = Deno.openSync(path);
  try {
    const start = edge === "start" ? 0 : Math.max(0, info.size - bytes);
    return new TextDecoder().decode(readRange(file, start, Math.min(info.size, start + bytes)));
  } finally {
    file.close();
  }
}

export function exists(path: string): boolean {
  return ignoringErrors(() => Deno.lstatSync(path)) !== undefined;
}

/** Replaces a file whole but with no sync: for what may be lost in a crash. */
export function replaceLightly(path: string, content: Uint8Array | string): void {
  const temporary = `${path}.tmp-${randomSuffix()}`;
  makeFolder(dirname(path));
  try {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    Deno.writeFileSync(temporary, bytes, { mode: PRIVATE_FILE });
    Deno.renameSync(temporary, path);
  } catch (error) {
    removeFile(temporary);
    throw error;
  }
}

/** The paths in a folder, or none if it cannot be read. */
export function pathsIn(folder: string): string[] {
  return (ignoringErrors(() => namesIn(folder)) ?? []).map((name) => folder + sep + name);
}
