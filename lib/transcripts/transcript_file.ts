/** A transcript's bytes, whether or not its host has compressed it since. */

import { concatBytes } from "../base/bytes.ts";
import { ThinkError } from "../base/error.ts";
import { MIB } from "../base/limits.ts";
import { exists, readRange } from "../store/files.ts";
import { reasonOf } from "../store/io_error.ts";
import { isRegularFile } from "../store/log_file.ts";

export interface TranscriptFile {
  path: string;
  size: number;
  read(start: number, end: number): Uint8Array;
}

const MOST_UNPACKED_BYTES = 512 * MIB;
const ZSTANDARD_MARK = "40,181,47,253";

/** Where the transcript is now: Codex replaces an old one with a compressed copy. */
export function transcriptAt(path: string): string | undefined {
  return [path, `${path}.zst`].find(exists);
}

async function unpacked(packed: Uint8Array): Promise<Uint8Array> {
  const { Decompress } = await import("fzstd");
  const parts: Uint8Array[] = [];
  let size = 0;
  new Decompress((part) => {
    if ((size += part.length) > MOST_UNPACKED_BYTES) {
      throw new ThinkError("it unpacks to over 512 MiB", "");
    }
    parts.push(part);
  }).push(packed, true);
  return concatBytes(parts);
}

export async function withTranscriptFile<T>(
  named: string,
  use: (file: TranscriptFile) => T | Promise<T>,
): Promise<T> {
  const path = transcriptAt(named);
  if (path === undefined || !isRegularFile(path)) throw new ThinkError("it does not exist", "");
  const file = Deno.openSync(path);
  try {
    const { size } = file.statSync();
    if (readRange(file, 0, 4).join() !== ZSTANDARD_MARK) {
      return await use({ path, size, read: (start, end) => readRange(file, start, end) });
    }
    const bytes = await unpacked(readRange(file, 0, size)).catch((error) => {
      throw new ThinkError(`it is compressed, and cannot be unpacked (${reasonOf(error)})`, "");
    });
    return await use({
      path,
      size: bytes.length,
      read: (start, end) => bytes.subarray(start, end),
    });
  } finally {
    file.close();
  }
}
