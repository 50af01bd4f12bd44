/** The write lock: the operating system's, on the log itself, so that a crash releases it. */
import { ThinkError } from "../base/error.ts";
import { LIMITS } from "../base/limits.ts";
import { TIMED_OUT, within } from "../platform/deadline.ts";
import { identityOf, ifPresent, PRIVATE_FILE } from "./files.ts";
import { writeFailure } from "./io_error.ts";
import { isRegularFile, noChainAt } from "./log_file.ts";

function lockTimeout(path: string): ThinkError {
  return new ThinkError(
    `another process has held the lock on ${path} for the limit of 10 seconds`,
    "nothing was written: end or resume that process, then run the command again",
  );
}

/** Takes the lock or throws, and in that case sees to closing the file. */
async function lock(file: Deno.FsFile, path: string, waitMs: number): Promise<void> {
  const giveUp = (): void => file.close();
  try {
    // Deno 1 has no `tryLockSync`. Where it exists it spares the start-up cost of a timer.
    if (file.tryLockSync?.(true)) return;
    const locking = file.lock(true);
    if (await within(waitMs, locking) !== TIMED_OUT) return;
    locking.then(giveUp, giveUp);
  } catch (error) {
    giveUp();
    throw error;
  }
  throw lockTimeout(path);
}

/**
 * Opens the log with its lock held; closing the file releases it. While we waited, the file may
 * have been replaced or removed, and a write to the old one would be lost: then we start over.
 */
async function openLocked(path: string, create: boolean): Promise<Deno.FsFile> {
  const deadline = performance.now() + LIMITS.lockWaitMs;
  do {
    // Not in append mode: Windows cannot lock or truncate through such a handle.
    const options = { read: true, write: true, create, mode: PRIVATE_FILE };
    const exists = isRegularFile(path);
    const file = create
      ? Deno.openSync(path, options)
      : exists && ifPresent(() => Deno.openSync(path, options));
    if (!file) throw noChainAt(path);
    await lock(file, path, Math.max(0, deadline - performance.now()));
    let isCurrent = false;
    try {
      const named = ifPresent(() => Deno.statSync(path));
      isCurrent = named !== undefined && identityOf(named) === identityOf(file.statSync());
      if (isCurrent) return file;
    } finally {
      if (!isCurrent) file.close();
    }
  } while (performance.now() < deadline);
  throw lockTimeout(path);
}

export async function withLock<T>(
  path: string,
  create: boolean,
  work: (file: Deno.FsFile) => T | Promise<T>,
): Promise<T> {
  let file: Deno.FsFile | undefined;
  try {
    file = await openLocked(path, create);
    return await work(file);
  } catch (error) {
    throw writeFailure(error, path);
  } finally {
    file?.close();
  }
}
