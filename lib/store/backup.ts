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
  pathsIn,
  randomSuffix,
  readSmallText,
  removeFile,
  replaceFile,
  replaceLightly,
  syncFolder,
} from "./files.ts";
import { LOCAL_FOLDER, type Places } from "./places.ts";
import { marksOf, originOf } from "./repository.ts";
import { sessionFile } from "./session_state.ts";
import { parsePointer, readPointer } from "./sessions.ts";

/** The file in `.think/` that tells it from a later one in the same place. */
export const STORE_ID_FILE = "id";
const ORIGIN_FILE = "origin";

function idOf(store: string): string | undefined {
  return ignoringErrors(() => readSmallText(join(store, STORE_ID_FILE), 64))?.match(/^\w+/)?.[0];
}

/** Git can bring back an older copy of a store, with the same id, but not in the same file. */
function copyOf(store: string): string | undefined {
  return ignoringErrors(() => identityOf(Deno.statSync(join(store, STORE_ID_FILE))));
}

function backupOf({ stateFolder }: Places, store: string): string | undefined {
  const id = idOf(store);
  return stateFolder && id && join(stateFolder, "backups", id);
}

function logsIn(folder: string): string[] {
  return namesIn(folder).filter((name) => name.endsWith(".jsonl"));
}

/** What tells this project from another at the same path. A fresh clone of its origin there is the same. */
function ownersOf({ repository, project = "" }: Places): string[] {
  const marks = repository ? marksOf(repository) : [];
  const url = repository && originOf(repository);
  return [
    ...marks.length > 0 ? marks : [digest(project)],
    ...url ? [digest(`${project} ${url}`)] : [],
  ];
}

/** A hard link also gets what a sandboxed command appends later. Across disks there can only be a copy. */
function keepCopy(log: string, copy: string, stateChains: string): void {
  const [own, kept] = [log, copy].map((path) => ifPresent(() => Deno.statSync(path)));
  if (!own || (kept && identityOf(kept) === identityOf(own))) return;
  if (kept && Number(kept.mtime) > Number(own.mtime)) {
    if (kept.size === own.size && kept.dev !== own.dev) return;
    // It was written to while its store was away. The next command joins the two.
    if (!moveInto(stateChains, copy)) return;
  }
  removeFile(copy);
  try {
    Deno.linkSync(log, copy);
  } catch {
    replaceFile(copy, Deno.readFileSync(log));
  }
}

/** Says whether it did. It never replaces a log. */
function moveInto(folder: string, log: string): boolean {
  const target = join(folder, basename(log));
  if (exists(target)) return false;
  makeFolder(folder);
  ifPresent(() => Deno.renameSync(log, target));
  syncFolder(folder);
  return true;
}

function backUp(places: Places, store: string, session: string): void {
  if (!idOf(store)) replaceFile(join(store, STORE_ID_FILE), randomSuffix() + randomSuffix());
  const [backup, logs] = [backupOf(places, store), logsIn(store)];
  if (!backup || (logs.length === 0 && !exists(backup))) return;
  const refresh = (path: string, text: string | undefined): void => {
    if (text !== undefined && readSmallText(path, MIB) !== text) replaceLightly(path, text);
  };
  refresh(
    join(backup, ORIGIN_FILE),
    JSON.stringify({ store, owners: ownersOf(places), copy: copyOf(store) }),
  );
  const stateChains = places.stores.at(-1)?.chains ?? "";
  for (const name of logs) keepCopy(join(store, name), join(backup, name), stateChains);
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
  // What could not be restored must not be overwritten.
  if (places.stores.length > 1 && restoreLostStores(places).length > 0) return;
  for (const { root } of places.stores) {
    if (root !== places.stateFolder) ignoringErrors(() => backUp(places, root, session));
  }
}

/** For a log that is about to be erased or deleted. */
export function removeBackup(places: Places, log: string): void {
  const backup = basename(dirname(log)) === LOCAL_FOLDER && backupOf(places, dirname(log));
  if (backup) ignoringErrors(() => removeFile(join(backup, basename(log))));
}

interface LostStore {
  backup: string;
  owners: string[];
  isAt(store: string): boolean;
}

/** The backups, of any project, whose `.think/` is no longer where it was. */
export function lostStores({ stateFolder }: Places): LostStore[] {
  const backups = stateFolder ? pathsIn(join(stateFolder, "backups")) : [];
  return backups.flatMap((backup) => {
    const origin = parseJson(
      ignoringErrors(() => readSmallText(join(backup, ORIGIN_FILE), MIB)) ?? "",
    );
    if (!isRecord(origin) || !listOf(isText)(origin.owners)) return [];
    const isAt = (store: string): boolean =>
      idOf(store) === basename(backup) &&
      (origin.copy === undefined || origin.copy === copyOf(store));
    return isAt(String(origin.store)) ? [] : { backup, owners: origin.owners, isAt };
  });
}

function restorePointers(backup: string, state: string): void {
  for (const name of namesIn(join(backup, "sessions"))) {
    const [kept = "", own = ""] = [backup, state].map((root) =>
      readSmallText(join(root, "sessions", name), MIB)
    );
    const sinceOf = (text: string): number => Number(parsePointer(text, state)?.since ?? 0);
    if (sinceOf(kept) > sinceOf(own)) replaceLightly(join(state, "sessions", name), kept);
  }
}

/** Moves the chains of this project's lost stores to the state folder. Returns the backups that cannot be moved. */
export function restoreLostStores(places: Places): string[] {
  const { stateFolder: state, project, checkout = "" } = places;
  if (!state || !project) return [];
  const isOurs = ({ isAt, owners }: LostStore): boolean =>
    ![checkout, project].some((folder) => isAt(join(folder, LOCAL_FOLDER))) &&
    ownersOf(places).some((owner) => owners.includes(owner));
  return lostStores(places).filter(isOurs).flatMap(({ backup }) => {
    const isRestored = ignoringErrors(() => {
      const moved = logsIn(backup).map((name) =>
        moveInto(join(state, digest(project)), join(backup, name))
      );
      restorePointers(backup, state);
      if (moved.includes(false)) return false;
      ifPresent(() => Deno.removeSync(backup, { recursive: true }));
      return true;
    });
    return isRestored ? [] : backup;
  });
}
