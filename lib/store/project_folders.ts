/** Every folder that a project has been worked on in. A transcript names only a folder, which may be gone. */
import { digest } from "../base/hash.ts";
import { join } from "../platform/path.ts";
import { pathsIn } from "./files.ts";
import { addToFolderList, folderListIn } from "./folder_list.ts";
import type { Places } from "./places.ts";
import { projectFolders, recordProject } from "./project.ts";
import { worktreesOf } from "./repository.ts";

/** Where the project's own files lie in the state folder, such as its rules. */
export function projectStateFolder(places: Places): string | undefined {
  const { stateFolder, project } = places;
  // Looking for the project's folders is what follows a repository that has moved.
  projectFolders(places);
  return stateFolder && project && join(stateFolder, digest(project));
}

/** The project's folders, present and past. */
export function foldersOf(places: Places): string[] {
  const { project, checkout, repository } = places;
  const worktrees = repository ? worktreesOf(repository) : [];
  const present = [project, checkout, ...worktrees].filter((folder) => folder !== undefined);
  const home = repository && projectStateFolder(places);
  return [...new Set([...home ? folderListIn(home) : [], ...present])];
}

/** Only a repository can be recognised after a move, so only its folders are kept. */
export function rememberFolders(places: Places): void {
  const home = places.repository && projectStateFolder(places);
  if (home && addToFolderList(home, foldersOf(places))) recordProject(places);
}

/** The folders that other projects have been worked on in. */
export function foldersOfOthers({ stateFolder, project = "" }: Places): Set<string> {
  if (!stateFolder) return new Set();
  const own = join(stateFolder, digest(project));
  return new Set(pathsIn(stateFolder).filter((folder) => folder !== own).flatMap(folderListIn));
}
