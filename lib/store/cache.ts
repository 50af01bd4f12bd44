/** A disposable cache of tree measures. It holds numbers only, and no failure of it matters. */
import { digest } from "../base/hash.ts";
import { parseJson } from "../base/json.ts";
import { MIB, MINUTE } from "../base/limits.ts";
import { join } from "../platform/path.ts";
import type { Measures } from "../tree/metrics/measures.ts";
import { VERSION } from "../version.ts";
import {
  ignoringErrors,
  makeFolder,
  namesIn,
  PRIVATE_FILE,
  readSmallText,
  removeFile,
} from "./files.ts";
import type { Places } from "./places.ts";
import { sessionRoots } from "./session_state.ts";

const LIFETIME_MS = { analysis: 5 * MINUTE, summary: 30 * MINUTE };
const ENTRY_NAME = /^([0-9a-f]{16})-([0-9a-f]{16})-([0-9a-f]{16})-(analysis|summary)-(\d+)$/;

export interface CacheRequest {
  root: string | undefined;
  logPath: string;
  /** Changes whenever the log does. */
  stamp: string;
  scope: string | undefined;
  kind: keyof typeof LIFETIME_MS;
  force: boolean;
  now: Date;
}

export interface Cached {
  source: "cache" | "fresh";
  measures: Measures;
}

/** An entry is a checksum and then JSON. The checksum covers the name, so it vouches for both. */
function seal(name: string, json: string): string {
  return digest(VERSION + name + json) + json;
}

/** Removes what has expired or is about an earlier state of this log; returns the entry asked for. */
function sweep(folder: string, key: readonly string[], request: CacheRequest): string | undefined {
  let wanted: string | undefined;
  for (const name of namesIn(folder)) {
    const [, log, stamp, scope, kind, born] = ENTRY_NAME.exec(name) ?? [];
    if (kind !== "analysis" && kind !== "summary") continue;
    const age = request.now.getTime() - Number(born);
    const isAsked = [log, stamp, scope, kind].every((part, index) => part === key[index]);
    const isOutdated = age < 0 || age >= LIFETIME_MS[kind] || (log === key[0] && stamp !== key[1]);
    if (isOutdated || (isAsked && (request.force || wanted))) {
      ignoringErrors(() => removeFile(join(folder, name)));
    } else if (isAsked) wanted = name;
  }
  return wanted;
}

function readEntry(folder: string, name: string): Measures | undefined {
  const text = readSmallText(join(folder, name), MIB) ?? "";
  const json = text.slice(16);
  if (text === seal(name, json)) return parseJson(json) as Measures;
  removeFile(join(folder, name));
  return undefined;
}

export function cachedMeasures(request: CacheRequest, compute: () => Measures): Cached {
  if (request.root === undefined) return { source: "fresh", measures: compute() };
  const folder = join(request.root, "cache");
  const key = [...[request.logPath, request.stamp, request.scope ?? ""].map(digest), request.kind];
  const cached = ignoringErrors(() => {
    const name = sweep(folder, key, request);
    return name === undefined ? undefined : readEntry(folder, name);
  });
  if (cached) return { source: "cache", measures: cached };
  const measures = compute();
  ignoringErrors(() => {
    const name = `${key.join("-")}-${request.now.getTime()}`;
    makeFolder(folder);
    Deno.writeTextFileSync(join(folder, name), seal(name, JSON.stringify(measures)), {
      createNew: true,
      mode: PRIVATE_FILE,
    });
  });
  return { source: "fresh", measures };
}

/** Where a project's recall index is kept. */
export function indexFolder(root: string): string {
  return join(root, "cache", "recall");
}

/** An erased text may be in the index of any project that the chain was seen from. */
export function dropIndexes(places: Places): void {
  for (const root of sessionRoots(places)) {
    ignoringErrors(() => Deno.removeSync(indexFolder(root), { recursive: true }));
  }
}

/** Where the indexes of past sessions are kept. */
export function sessionIndexFolder(root: string): string {
  return join(root, "cache", "sessions");
}

export function dropSessionIndexes(places: Places): void {
  for (const root of sessionRoots(places)) {
    ignoringErrors(() => Deno.removeSync(sessionIndexFolder(root), { recursive: true }));
  }
}
