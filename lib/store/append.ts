/** Appending to a log whose lock is held. Only once the bytes are synced may we acknowledge. */
import { concatBytes } from "../base/bytes.ts";
import { LIMITS } from "../base/limits.ts";
import type { ChainHead } from "../chain/chain.ts";
import { type Event, FORMAT_VERSION } from "../log/event.ts";
import { encodeLines } from "../log/lines.ts";
import { ignoringErrors, writeAll } from "./files.ts";
import { withLock } from "./lock.ts";
import { logTooLarge } from "./log_file.ts";
import { readChainEnds } from "./first_and_last_line.ts";

export function withinLogLimit(
  path: string,
  offset: number,
  parts: readonly Uint8Array[],
): Uint8Array {
  const size = parts.reduce((sum, part) => sum + part.length, offset);
  if (size > LIMITS.logBytes) throw logTooLarge(path);
  return concatBytes(parts);
}

/** Writes at `offset` in a file of `size` bytes. It finishes the write or takes it back. */
export function writeAt(file: Deno.FsFile, size: number, offset: number, bytes: Uint8Array): void {
  try {
    if (offset < size) file.truncateSync(offset);
    file.seekSync(offset, Deno.SeekMode.Start);
    writeAll(file, bytes);
    file.syncDataSync();
  } catch (error) {
    ignoringErrors(() => file.truncateSync(offset));
    throw error;
  }
}

/** Appends what `decide` makes of the head. `undefined` if it, or the log, needs a full read first. */
export function appendUnread<E extends Event>(
  path: string,
  decide: (chainHead: ChainHead) => E | undefined,
): Promise<{ chainHead: ChainHead; event: E } | undefined> {
  return withLock(path, false, (file) => {
    const { size } = file.statSync();
    const chainHead = readChainEnds(file, size);
    const event = chainHead?.header.version === FORMAT_VERSION ? decide(chainHead) : undefined;
    if (!chainHead || !event) return undefined;
    writeAt(file, size, size, withinLogLimit(path, size, encodeLines([event], size)));
    return { chainHead, event };
  });
}
