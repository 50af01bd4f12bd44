/** The files that lie beside a log, named after it. `redact` and `rm` must know every one. */
import { basename, dirname, extname, join } from "../platform/path.ts";
import {
  identityOf,
  ignoringErrors,
  namesIn,
  randomSuffix,
  syncFolder,
  writeNewFile,
} from "./files.ts";

/** `torn`: an unfinished write. `orig`: a JSON tree before conversion. `tmp`: a crashed rewrite. */
export type SidecarKind = "torn" | "orig" | "tmp";

export function saveSidecar(logPath: string, kind: SidecarKind, content: Uint8Array): string {
  const path = `${logPath}.${kind}-${randomSuffix()}`;
  writeNewFile(path, content);
  syncFolder(dirname(path));
  return path;
}

export interface Sidecar {
  path: string;
  kind: SidecarKind;
}

/** As `sidecarsOf`, for many logs: it lists each folder once. */
export function sidecarFinder(): (logPath: string) => Sidecar[] {
  const listings = new Map<string, string[]>();
  return (logPath) => {
    const folder = dirname(logPath);
    const names = listings.get(folder) ??
      namesIn(folder).filter((name) => !name.endsWith(".jsonl"));
    listings.set(folder, names);
    return sidecarsOf(logPath, names);
  };
}

export function sidecarsOf(logPath: string, names = namesIn(dirname(logPath))): Sidecar[] {
  const folder = dirname(logPath);
  const stem = `${basename(logPath)}.`;
  return names.flatMap((name) => {
    const suffix = name.startsWith(stem) ? name.slice(stem.length) : "";
    const kind = /^(torn|orig|tmp)-[a-z0-9]{8}(?:\.tmp-[a-z0-9]{8})?$/.exec(suffix)?.[1];
    if (kind === undefined) return [];
    return [{ path: join(folder, name), kind: suffix.includes(".") ? "tmp" : kind as SidecarKind }];
  });
}

function asideStem(logPath: string, chainId: string): string {
  return `${basename(logPath, extname(logPath))}.${chainId}`;
}

/**
 * Gives a log that is about to be replaced a second name, and returns it. A link, not a rename:
 * the path must never be missing, or a racing `new` would create a chain that we then overwrite.
 */
export function keepAside(logPath: string, chainId: string, content: () => Uint8Array): string {
  const folder = dirname(logPath);
  const taken = new Set(namesIn(folder));
  let name = `${asideStem(logPath, chainId)}.jsonl`;
  while (taken.has(name)) name = `${asideStem(logPath, chainId)}-${randomSuffix()}.jsonl`;
  const aside = join(folder, name);
  try {
    Deno.linkSync(logPath, aside);
  } catch {
    writeNewFile(aside, content());
  }
  return aside;
}

/** Second names of this very file, left by a crash between `keepAside` and the replacement. */
export function leftoverLinks(logPath: string, chainId: string): string[] {
  const folder = dirname(logPath);
  const identity = (path: string): string | undefined =>
    ignoringErrors(() => identityOf(Deno.lstatSync(path)));
  return namesIn(folder).filter((name) => name.startsWith(asideStem(logPath, chainId)))
    .map((name) => join(folder, name))
    .filter((path) => path !== logPath && identity(path) === identity(logPath));
}
