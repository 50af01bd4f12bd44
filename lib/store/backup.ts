/**
 * A second home for the chains in a project's `.think/`, which `git clean` and `git worktree remove`
 * delete. A sandbox may forbid making it, so every command tries, and the hook runs outside.
 */

import { digest } from "../base/hash.ts";
import { isRecord, parseJson } from "../base/json.ts";
import { MIB } from "../base/limits.ts";
import { isText, listOf } from "../log/shape.ts";
import { basename, dirname, join } from "../platform/path.ts";
import {
  exists,
  identityOf,
  ifPresent,
  ignoringErrors,
  makeFolder,
  namesIn,
  randomSuffix,
  readSmallText,
  removeFile,
  replaceFile,
  replaceLightly,
  syncFolder,
} from "./files.ts";
import { LOCAL_FOLDER, type Places } from "./places.ts";
import { marksOf } from "./repository.ts";
import { sessionFile } from "./session_state.ts";
import { parsePointer, readPointer } from "./sessions.ts";

/** The file in `.think/` that tells it from a later one in the same place. */
export const STORE_ID_FILE = "id";
const ORIGIN_FILE = "origin";

function idOf(store: string): string | undefined {
  return ignoringErrors(() => readSmallText(join(store, STORE_ID_FILE), 64))?.match(/^\w+/)?.[0];
}

function backupOf({ stateFolder }: Places, store: string): string | undefined {
  const id = idOf(store);
  return stateFolder && id && join(stateFolder, "backups", id);
}

function logsIn(folder: string): string[] {
  return namesIn(folder).filter((name) => name.endsWith(".jsonl"));
}

/** What tells this project from another at the same path. */
function ownersOf({ repository, project = "" }: Places): string[] {
  const marks = repository ? marksOf(repository) : [];
  return marks.length > 0 ? marks : [digest(project)];
}

/** A hard link also gets what a sandboxed command appends later. Across disks there can only be a copy. */
function keepCopy(log: string, copy: string): void {
  const [own, kept] = [log, copy].map((path) => ifPresent(() => Deno.statSync(path)));
  if (
    !own ||
    (kept &&
      (identityOf(kept) === identityOf(own) ||
        (kept.dev !== own.dev && kept.size === own.size && Number(kept.mtime) > Number(own.mtime))))
  ) return;
  removeFile(copy);
  try {
    Deno.linkSync(log, copy);
  } catch {
    replaceFile(copy, Deno.readFileSync(log));
  }
}

function backUp(places: Places, store: string, session: string): void {
  if (!idOf(store)) replaceFile(join(store, STORE_ID_FILE), randomSuffix() + randomSuffix());
  const [backup, logs] = [backupOf(places, store), logsIn(store)];
  if (!backup || (logs.length === 0 && !exists(backup))) return;
  const refresh = (path: string, text: string | undefined): void => {
    if (text !== undefined && readSmallText(path, MIB) !== text) replaceLightly(path, text);
  };
  refresh(join(backup, ORIGIN_FILE), JSON.stringify({ store, owners: ownersOf(places) }));
  for (const name of logs) keepCopy(join(store, name), join(backup, name));
  const kept = new Set(logs);
  for (const name of logsIn(backup)) {
    if (!kept.has(name) && idOf(store)) removeFile(join(backup, name));
  }
  const pointer = readPointer(places, session);
  if (typeof pointer === "object") {
    refresh(sessionFile(backup, session, "current"), JSON.stringify(pointer));
  }
}

export function backUpLocalStores(places: Places, session: string): void {
  for (const { root } of places.stores) {
    if (root !== places.stateFolder) ignoringErrors(() => backUp(places, root, session));
  }
}

/** For a log that is about to be erased or deleted. */
export function removeBackup(places: Places, log: string): void {
  const backup = basename(dirname(log)) === LOCAL_FOLDER && backupOf(places, dirname(log));
  if (backup) ignoringErrors(() => removeFile(join(backup, basename(log))));
}

/** Moves the chains of any `.think/` that is gone to the state folder. Returns the backups that cannot be moved. */
export function restoreLostStores(places: Places): string[] {
  const { stateFolder: state, project, checkout = "" } = places;
  if (!state || !project) return [];
  const ids = ignoringErrors(() => namesIn(join(state, "backups"))) ?? [];
  return ids.flatMap((id) => {
    const [backup, chains] = [
      join(state, "backups", id),
      join(state, digest(project)),
    ];
    const origin = parseJson(
      ignoringErrors(() => readSmallText(join(backup, ORIGIN_FILE), MIB)) ?? "",
    );
    if (!isRecord(origin) || !listOf(isText)(origin.owners)) return [];
    const homes = [
      String(origin.store),
      join(checkout, LOCAL_FOLDER),
      join(project, LOCAL_FOLDER),
    ];
    const { owners } = origin;
    if (
      homes.some((home) => idOf(home) === id) ||
      !ownersOf(places).some((owner) => owners.includes(owner))
    ) return [];
    const isRestored = ignoringErrors(() => {
      makeFolder(chains);
      for (const name of logsIn(backup)) {
        if (!exists(join(chains, name))) {
          ifPresent(() => Deno.renameSync(join(backup, name), join(chains, name)));
        }
      }
      syncFolder(chains);
      for (const name of namesIn(join(backup, "sessions"))) {
        const pointer = readSmallText(join(backup, "sessions", name), MIB) ?? "";
        const [kept, own] = [pointer, readSmallText(join(state, "sessions", name), MIB) ?? ""].map((
          text,
        ) => parsePointer(text, state)?.since ?? 0);
        if (Number(kept) > Number(own)) replaceLightly(join(state, "sessions", name), pointer);
      }
      ifPresent(() => Deno.removeSync(backup, { recursive: true }));
      return true;
    });
    return isRestored ? [] : backup;
  });
}
