/** All the folders that hold one project's chains, through its worktrees and its moves. */
import { digest } from "../base/hash.ts";
import { isRecord, parseJson } from "../base/json.ts";
import { MIB } from "../base/limits.ts";
import { isText, listOf } from "../log/shape.ts";
import { basename, dirname, join } from "../platform/path.ts";
import { handOverPointer } from "./session_chains.ts";
import {
  exists,
  ifPossible,
  ifPresent,
  makeFolder,
  namesIn,
  readSmallText,
  replaceLightly,
  syncFolder,
} from "./files.ts";
import { isAdopted, LOCAL_FOLDER, type Places, placesAt } from "./places.ts";
import { marksOf, repositoryOf, worktreesOf } from "./repository.ts";
import { projectSessionKey } from "./sessions.ts";

/** Kept under each of a repository's marks. */
interface ProjectRecord {
  path: string;
  /** Worktrees that have a folder of chains of their own, from when each was a project. */
  worktrees: string[];
}

function recordPaths({ repository, stateFolder }: Places): string[] {
  return repository && stateFolder
    ? marksOf(repository).map((mark) => join(stateFolder, "projects", mark))
    : [];
}

function readRecord(path: string): ProjectRecord | undefined {
  const value = parseJson(ifPossible(() => readSmallText(path, MIB)) ?? "");
  return isRecord(value) && isText(value.path) && listOf(isText)(value.worktrees)
    ? { path: value.path, worktrees: value.worktrees }
    : undefined;
}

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
  syncFolder(to);
  ifPossible(() => Deno.removeSync(from));
  handOverPointer(places, projectSessionKey(oldPath), projectSessionKey(project));
}

function gatherFolders(places: Places): string[] {
  const { repository, stateFolder: state, project } = places;
  const own = places.stores.map(({ chains }) => chains);
  if (!repository || !project) return own;
  const current = worktreesOf(repository);
  const local = current.map((worktree) => join(worktree, LOCAL_FOLDER)).filter(isAdopted);
  if (!state) return [...own, ...local];
  const folderOf = (path: string): string => join(state, digest(path));
  const paths = recordPaths(places);
  const records = paths.map(readRecord);
  const known = records.filter((record) => record !== undefined)
    .filter(({ path }) => path === project || !exists(path));
  const left = known.map(({ path }) => path).filter((path) => path !== project);
  for (const path of left) ifPossible(() => adoptChains(places, state, path, project));
  const removed = known.flatMap(({ worktrees }) => worktrees).filter((path) => !exists(path));
  const worktrees = [...new Set([...current, ...removed, ...left])].filter((path) =>
    exists(folderOf(path))
  ).sort();
  const record = JSON.stringify({ path: project, worktrees });
  paths.forEach((path, index) => {
    const old = records[index];
    // A copy of a repository has one of its marks, and must not take it from the original.
    const original = old && old.path !== project ? repositoryOf(old.path) : undefined;
    if (
      JSON.stringify(old) === record || (original && marksOf(original).includes(basename(path)))
    ) return;
    if (worktrees.length > 0 || exists(folderOf(project))) {
      ifPossible(() => replaceLightly(path, record));
    }
  });
  return [...own, ...local, ...worktrees.map(folderOf)];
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
  const realHome = home && ifPossible(() => Deno.realPathSync(home));
  for (let folder = places.checkout; folder !== undefined && folder !== realHome;) {
    folder = dirname(folder);
    if (folder === realHome || dirname(folder) === folder) return;
    yield placesAt(folder, places.stateFolder);
  }
}
