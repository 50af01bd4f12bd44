/** The files that the paths of an import stand for. */
import { ThinkError } from "../base/error.ts";
import { MIB } from "../base/limits.ts";
import { oneLine } from "../base/text/safe.ts";
import { cutEnd } from "../base/text/shorten.ts";
import type { CommandContext, Output } from "../platform/context.ts";
import { chunksOf } from "../platform/lines.ts";
import { join } from "../platform/path.ts";
import { ignoringErrors } from "../store/files.ts";
import { readFailure } from "../store/io_error.ts";
import { fromWorkingFolder } from "../store/places.ts";

export interface Source {
  name: string;
  /** Found in a folder rather than named: if it cannot be read, the rest goes on without it. */
  wasFound: boolean;
  size?: number;
  chunks(): AsyncIterable<Uint8Array>;
}

const NEVER_SEARCHED = new Set([".git", "node_modules"]);

function fileSource(path: string, name: string, size: number, wasFound: boolean): Source {
  async function* chunks(): AsyncGenerator<Uint8Array> {
    const file = Deno.openSync(path);
    try {
      yield* chunksOf(file);
    } finally {
      file.close();
    }
  }
  return { name, size, wasFound, chunks };
}

/** Links to folders are not followed, so that the walk ends. */
function* filesIn(folder: string, name: string, notice: (text: string) => void): Generator<Source> {
  try {
    for (const entry of [...Deno.readDirSync(folder)].sort((a, b) => a.name < b.name ? -1 : 1)) {
      const [path, shown] = [join(folder, entry.name), join(name, entry.name)];
      if (entry.isDirectory && !NEVER_SEARCHED.has(entry.name)) yield* filesIn(path, shown, notice);
      const info = /\.(jsonl?|ndjson)$/i.test(entry.name)
        ? ignoringErrors(() => Deno.statSync(path))
        : undefined;
      if (info?.isFile) yield fileSource(path, shown, info.size, true);
    }
  } catch (error) {
    notice(`skipped: ${readFailure(error, name).message}`);
  }
}

export function sourcesOf(context: CommandContext, paths: readonly string[]): Source[] {
  return [...new Set(paths)].flatMap((name): Source[] => {
    if (name === "-") {
      return [{
        name: "stdin",
        wasFound: false,
        chunks: () => chunksOf(context.stdin),
      }];
    }
    const path = fromWorkingFolder(context, name);
    let info: Deno.FileInfo;
    try {
      info = Deno.statSync(path);
    } catch (error) {
      throw readFailure(error, name);
    }
    if (info.isDirectory) return [...filesIn(path, name, context.notice)];
    if (info.isFile) return [fileSource(path, name, info.size, false)];
    throw new ThinkError(`${name} is not a regular file`, "pipe it to `think import -`");
  });
}

/** The source's chunks, with a line of progress if a person is watching. */
export async function* withProgress(source: Source, stderr: Output): AsyncGenerator<Uint8Array> {
  const isWatched = stderr.isTerminal();
  const eraseLine = "\r\x1b[K";
  let [read, shown] = [0, 0];
  try {
    for await (const chunk of source.chunks()) {
      read += chunk.length;
      if (isWatched && read - shown >= 8 * MIB) {
        shown = read;
        const share = source.size ? ` (${Math.floor(read / source.size * 100)}%)` : "";
        stderr.write(
          `${eraseLine}reading ${cutEnd(oneLine(source.name), 50)}: ${
            Math.floor(read / MIB)
          } MiB${share}`,
        );
      }
      yield chunk;
    }
  } finally {
    if (shown > 0) stderr.write(eraseLine);
  }
}
