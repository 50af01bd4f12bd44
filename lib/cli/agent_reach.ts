/** Nobody is asked before an agent's pre-approved call, so the paths in it must stay within its project. */

import { ThinkError } from "../base/error.ts";
import { pathWithin } from "../platform/path.ts";
import { PRE_APPROVED } from "../settings/job.ts";
import { ignoringErrors, realTarget } from "../store/files.ts";
import { fromWorkingFolder } from "../store/places.ts";
import { projectFolders } from "../store/project.ts";
import { worktreesOf } from "../store/repository.ts";
import type { Workspace } from "../store/workspace.ts";
import { transcriptOf } from "../transcripts/known_paths.ts";

/** Hosts and tools read their settings from hidden folders, and from JSON files with such names. */
const SETTINGS =
  /(?:^|\/)\.(?!think\/)|(?:config|settings|package|manifest|lock|opencode|deno|composer|biome|renovate)[^/]*\.json$/i;
/** No more than `[]` and a line's end, which a write would replace. Anything longer must be a chain, or is refused. */
const EMPTY_BYTES = 8;

/** The way to a path from the project's folder that holds it, links followed. */
function wayInProject({ places }: Workspace, path: string): string | undefined {
  const { checkout, project, repository } = places;
  const folders = [
    checkout,
    project,
    ...repository ? worktreesOf(repository) : [],
    ...projectFolders(places),
  ];
  const real = (name: string): string => ignoringErrors(() => realTarget(name)) ?? name;
  return folders.flatMap((folder) => folder && pathWithin(real(folder), real(path)) || [])[0];
}

async function requireOwnFile(workspace: Workspace, path: string): Promise<void> {
  const way = wayInProject(workspace, path);
  const isUsersChoice = (await workspace.pinned({}))?.path === path;
  const hasContent = (ignoringErrors(() => Deno.statSync(path).size) ?? 0) > EMPTY_BYTES;
  if (isUsersChoice || (way !== undefined && (hasContent || !SETTINGS.test(way)))) return;
  throw new ThinkError(
    way === undefined
      ? `${path} is outside this project, and an agent is calling`
      : `${path} could be taken for a file of settings, and an agent is calling`,
    "name a .jsonl file in the project, or ask the user to set THINK_FILE",
  );
}

async function requireOwnTranscript(workspace: Workspace, path: string): Promise<void> {
  const { places, session } = workspace;
  // A project that holds the home folder holds every project's sessions too, in hidden folders.
  const isProjectFile = !/(?:^|\/)\./.test(wayInProject(workspace, path) ?? ".");
  if (path === transcriptOf(places, session.key) || isProjectFile) return;
  const { Membership } = await import("../transcripts/membership.ts");
  const { sessionAt } = await import("../transcripts/catalog.ts");
  const file = await sessionAt(path);
  if (file && new Membership(places).has(file)) return;
  throw new ThinkError(`${path} is no session of this project, and an agent is calling`, {
    do: "listSessions",
  });
}

export async function requireWithinProject(
  command: string,
  { file, transcript }: Record<string, unknown>,
  workspace: Workspace,
): Promise<void> {
  if (!workspace.isInHost || !PRE_APPROVED.includes(command.split(" ")[0] ?? "")) return;
  const absolute = (path: string): string => fromWorkingFolder(workspace.context, path);
  if (typeof file === "string") await requireOwnFile(workspace, absolute(file));
  if (typeof transcript === "string") await requireOwnTranscript(workspace, absolute(transcript));
}
