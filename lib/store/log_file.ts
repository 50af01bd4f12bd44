/** What every use of a log file starts with. */
import { isA, ThinkError } from "../base/error.ts";
import { ifPresent } from "./files.ts";
import { readFailure } from "./io_error.ts";

export function noChainAt(path: string): ThinkError {
  return new ThinkError(`there is no chain in ${path}`, { do: "startInFile", path }, "absent");
}

export function logTooLarge(path: string): ThinkError {
  return new ThinkError(`${path} would be over the limit of 256 MiB for one chain`, {
    do: "startAnother",
  });
}

/** Opening a pipe could block for ever, so the path is looked at first. */
export function isRegularFile(path: string): boolean {
  const info = ifPresent(() => Deno.statSync(path));
  if (!info || info.isFile) return info !== undefined;
  throw new ThinkError(`${path} is ${info.isDirectory ? "a folder" : "not a regular file"}`, {
    do: "nameLogFile",
  });
}

export async function withOpenLog<T>(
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

/** The result, or `undefined` if there is no chain there. */
export async function unlessAbsent<T>(reading: Promise<T>): Promise<T | undefined> {
  try {
    return await reading;
  } catch (error) {
    if (isA("absent", error)) return undefined;
    throw error;
  }
}
