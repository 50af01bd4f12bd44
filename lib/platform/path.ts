/** The only module that imports a path library. */
import posix from "path-browserify";

// Loading `node:path` adds half to Deno's start-up, so only Windows, which needs it, pays for it.
const library: typeof import("node:path") = Deno.build.os === "windows"
  ? await import("node:path")
  : posix;

export const { basename, dirname, extname, isAbsolute, join, resolve, sep } = library;

/** The way from `folder` down to `path`, with forward slashes; `undefined` if it lies outside. */
export function pathWithin(folder: string, path: string): string | undefined {
  const way = library.relative(folder, path);
  const parts = way.split(sep);
  return way === "" || parts[0] === ".." || isAbsolute(way) ? undefined : parts.join("/");
}
