/** All the folders that hold one project's chains, through its worktrees and its moves. */

import { digest } from "../base/hash.ts";
import { isRecord, parseJson } from "../base/json.ts";
import { MIB } from "../base/limits.ts";
import { parseLine } from "../log/lines.ts";
import { isText, listOf } from "../log/shape.ts";
import { basename, dirname, join, pathWithin } from "../platform/path.ts";
import { restoreLostStores } from "./backup.ts";
import {
  exists,
  ifPresent,
  ignoringErrors,
  makeFolder,
  namesIn,
  readEdge,
  readSmallText,
  removeFile,
  replaceLightly,
  syncFolder,
} from "./files.ts";
import { addToFolderList } from "./folder_list.ts";
import {
  findCheckout,
  isAdopted,
  LOCAL_FOLDER,
  type Places,
  placesAt,
  placesOf,
} from "./places.ts";
import { marksOf, originOf, type Repository, repositoryOf, worktreesOf } from "./repository.ts";
import { handOverPointer } from "./session_chains.ts";
import { projectSessionKey } from "./sessions.ts";

/** Kept under each of a repository's marks. A folder of chains is named after a path. */
interface ProjectRecord {
  path: string;
  /** Other paths of the repository that have a folder of chains, from when each was a project. */
  worktrees: string[];
  /** A digest of where it was cloned from. */
  origin?: string;
}

function readRecord(path: string): ProjectRecord | undefined {
  const value = parseJson(ignoringErrors(() => readSmallText(path, MIB)) ?? "");
  return isRecord(value) && isText(value.path) && listOf(isText)(value.worktrees)
    ? {
      path: value.path,
      worktrees: value.worktrees,
      origin: isText(value.origin) ? value.origin : undefined,
    }
    : undefined;
}

/** What `releasePath` adds to a path that another repository has taken. */
const MOVED_MARK = / \(moved, \w+\)$/;

/** Moves the chains, so that another repository at the old path does not come by them. */
function adoptChains(places: Places, state: string, oldPath: string, project: string): void {
  const [from, to] = [oldPath, project].map((path) => join(state, digest(path))) as [
    string,
    string,
  ];
  if (!exists(from)) return;
  makeFolder(to);
  for (const name of namesIn(from)) {
    if (!exists(join(to, name))) ifPresent(() => Deno.renameSync(join(from, name), join(to, name)));
  }
  addToFolderList(to, [oldPath.replace(MOVED_MARK, "")]);
  syncFolder(to);
  ignoringErrors(() => Deno.removeSync(from));
  handOverPointer(places, projectSessionKey(oldPath), projectSessionKey(project));
}

function hasMark(path: string, mark: string): boolean {
  const repository = repositoryOf(path);
  return repository !== undefined && marksOf(repository).includes(mark);
}

/**
 * For a repository that is new at its path: puts away the chains of the one that was there, until
 * that is seen again. A fresh clone of the same origin is the same project, and keeps them.
 */
function releasePath(
  places: Places,
  state: string,
  project: string,
  marks: readonly string[],
  origin: string | undefined,
): void {
  const records = namesIn(join(state, "projects")).map((mark) => join(state, "projects", mark))
    .flatMap((file) => ({ file, record: readRecord(file) })).filter(({ record }) =>
      record?.path === project
    );
  const [first] = records;
  // Another process may have just made this repository's first chain.
  if (!first || records.some(({ file }) => marks.includes(basename(file)))) return;
  if (origin !== undefined && records.some(({ record }) => record?.origin === origin)) {
    return records.forEach(({ file }) => removeFile(file));
  }
  const path = `${project} (moved, ${basename(first.file)})`;
  // One rename, which fails if another process got there first.
  Deno.renameSync(join(state, digest(project)), join(state, digest(path)));
  handOverPointer(places, projectSessionKey(project), projectSessionKey(path));
  for (const { file, record } of records) replaceLightly(file, JSON.stringify({ ...record, path }));
}

/** The folders inside a repository that had chains before `git init` made them part of it. */
function formerProjects(state: string, checkout: string): string[] {
  return namesIn(state).filter((name) => /^[0-9a-f]{16}$/.test(name)).flatMap((name) => {
    const log = ignoringErrors(() =>
      namesIn(join(state, name)).find((file) => file.endsWith(".jsonl"))
    );
    const start = log && ignoringErrors(() => readEdge(join(state, name, log), "start", 16_384));
    const header = parseLine(start?.split("\n", 1)[0]);
    const path = isRecord(header) && isText(header.project) ? header.project : "";
    return digest(path) === name && pathWithin(checkout, path) && findCheckout(path) === checkout
      ? path
      : [];
  });
}

function stateFoldersOf(
  places: Places,
  repository: Repository,
  state: string,
  checkout: string,
): string[] {
  const { root: project, gitFolder } = repository;
  const folderOf = (path: string): string => join(state, digest(path));
  const marks = marksOf(repository).map((mark) => {
    const record = readRecord(join(state, "projects", mark));
    const isElsewhere = record !== undefined && record.path !== project;
    const other = isElsewhere ? repositoryOf(record.path) : undefined;
    // A copy of a repository has one of its marks, and must not take it from the original.
    const isCopy = isElsewhere && other?.root !== project && hasMark(record.path, mark);
    return { mark, record, isCopy };
  }).filter(({ isCopy }) => !isCopy);
  const known = marks.flatMap(({ record }) => record ?? []);
  const url = originOf(repository);
  const origin = url && digest(url);
  if (known.length === 0 && marks.length > 0 && exists(folderOf(project))) {
    ignoringErrors(() =>
      releasePath(places, state, project, marks.map(({ mark }) => mark), origin)
    );
  }
  const left = known.map(({ path }) => path).filter((path) => path !== project);
  for (const path of left) ignoringErrors(() => adoptChains(places, state, path, project));

  const isStillOurs = (path: string): boolean =>
    !exists(path) || placesOf(path, state).project === project;
  const remembered = known.length > 0
    ? known.flatMap(({ worktrees }) => worktrees)
    : ignoringErrors(() => formerProjects(state, checkout)) ?? [];
  const worktrees = [
    ...new Set([
      checkout,
      gitFolder,
      ...worktreesOf(repository),
      ...remembered.filter(isStillOurs),
      ...left,
    ]),
  ]
    .filter((path) => path !== project && exists(folderOf(path))).sort();
  const fresh = JSON.stringify({ path: project, worktrees, origin });
  for (const { mark, record } of worktrees.length > 0 || exists(folderOf(project)) ? marks : []) {
    if (JSON.stringify(record) !== fresh) {
      ignoringErrors(() => replaceLightly(join(state, "projects", mark), fresh));
    }
  }
  return worktrees.map(folderOf);
}

function gatherFolders(places: Places): string[] {
  const { repository, stateFolder: state, checkout } = places;
  const own = places.stores.map(({ chains }) => chains);
  const local = (repository ? worktreesOf(repository) : []).map((worktree) =>
    join(worktree, LOCAL_FOLDER)
  ).filter(isAdopted);
  if (!state || !checkout) return [...own, ...local];
  const others = repository ? stateFoldersOf(places, repository, state, checkout) : [];
  const unrestored = restoreLostStores(places);
  return [...own, ...local, ...others, ...unrestored];
}

const gathered = new WeakMap<Places, string[]>();

/** The first is where new chains go. */
export function projectFolders(places: Places): string[] {
  const folders = gathered.get(places) ?? [...new Set(gatherFolders(places))];
  gathered.set(places, folders);
  return folders;
}

/** Notes which repository this is, now that it has a chain, so that a move can be followed. */
export function recordProject(places: Places): void {
  gathered.delete(places);
  projectFolders(places);
}

/** The projects in the folders above this one, nearest first. The home folder encloses nothing. */
export function* enclosingProjects(places: Places, home: string | undefined): Generator<Places> {
  const realHome = home && ignoringErrors(() => Deno.realPathSync(home));
  for (let folder = places.checkout; folder !== undefined && folder !== realHome;) {
    folder = dirname(folder);
    if (folder === realHome || dirname(folder) === folder) return;
    yield placesAt(folder, places.stateFolder);
  }
}
