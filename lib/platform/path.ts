/** The only module that imports a path library. */
import { isAbsolute, relative, sep } from "node:path";

export { basename, dirname, extname, isAbsolute, join, resolve, sep } from "node:path";

/** The way from `folder` down to `path`, with forward slashes; `undefined` if it lies outside. */
export function pathWithin(folder: string, path: string): string | undefined {
  const way = relative(folder, path);
  const parts = way.split(sep);
  return way === "" || parts[0] === ".." || isAbsolute(way) ? undefined : parts.join("/");
}
