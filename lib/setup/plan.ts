/** What `setup` would do for a host. `doctor` asks the same question to see what is missing. */
import { ThinkError } from "../base/error.ts";
import { HOSTS } from "../hosts/mod.ts";
import type { CommandContext } from "../platform/context.ts";
import { isAbsolute, join } from "../platform/path.ts";
import { Draft } from "../settings/draft.ts";
import type { HostSetup, SetupJob } from "../settings/job.ts";
import { editProjectInstructions } from "../settings/project_instructions.ts";
import { ignoringErrors, IS_WINDOWS } from "../store/files.ts";
import { fromWorkingFolder, homeFolder, type Places, requireCheckout } from "../store/places.ts";
import { editSkills, skillFolder, skillUsers } from "./skill.ts";

export const HOST_SETUPS: readonly HostSetup[] = await Promise.all(
  HOSTS.toSorted((a, b) => a.name < b.name ? -1 : 1).map(async ({ name, title, setup }) => ({
    name,
    title,
    ...await setup(),
  })),
);

function executablesOnPath(context: CommandContext): string[] {
  const names = IS_WINDOWS ? ["think.exe", "think.cmd"] : ["think"];
  return (context.env("PATH") ?? "").split(IS_WINDOWS ? ";" : ":").filter(isAbsolute)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .filter((path) => ignoringErrors(() => Deno.statSync(path).isFile));
}

/** The runtime only knows where links lead, and an upgrade replaces that. The link on PATH stays. */
function stableLauncher(context: CommandContext): string[] {
  const [program = "", ...words] = context.launcher();
  // A shell puts the path that it ran in `_`.
  const typed = ignoringErrors(() => fromWorkingFolder(context, context.env("_") ?? program));
  const ways = [...executablesOnPath(context), ...typed ? [typed] : []];
  const links = ways.filter((path) =>
    path !== program && ignoringErrors(() => Deno.realPathSync(path)) === program
  );
  return [links[0] ?? program, ...words];
}

export function newJob(
  context: CommandContext,
  places: Places,
  options: { project: boolean; remove: boolean },
): SetupJob {
  const home = homeFolder(context);
  if (home === undefined) {
    throw new ThinkError(
      "there is no home folder: HOME is not an absolute path",
      "set HOME, then run `think setup` again",
    );
  }

  return {
    context,
    draft: new Draft(),
    home,
    project: places.checkout,
    into: options.project ? requireCheckout(places) : undefined,
    stateFolder: places.stateFolder,
    hookWords: [...stableLauncher(context), "hook"],
    isWindows: IS_WINDOWS,
    remove: options.remove,
  };
}

export function isPresent(job: SetupJob, host: HostSetup): boolean {
  return ignoringErrors(() => Deno.statSync(host.folder(job)).isDirectory) === true;
}

/** The skill calls `think` by name. */
export function isOnPath(context: CommandContext): boolean {
  return executablesOnPath(context).length > 0;
}

export function usesSkill(job: SetupJob, host: HostSetup): boolean {
  return skillUsers(job, skillFolder(job, host))?.includes(host.name) ?? false;
}

export function planHost(job: SetupJob, host: HostSetup): void {
  host.configure?.(job);
  // A sandbox may ignore a writable root that does not exist.
  if (host.configure && !job.remove && job.stateFolder) job.draft.folders.add(job.stateFolder);
  if (!host.pluginLacks?.(job)) editSkills(job, host);
  else if (usesSkill(job, host)) editSkills({ ...job, remove: true }, host);
  if (job.into) {
    editProjectInstructions(
      job,
      job.into,
      host,
      HOST_SETUPS.filter((other) => other !== host && usesSkill(job, other)),
    );
  }
}
