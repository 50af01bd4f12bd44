/** `think setup`. */
import { asLines, printable } from "../base/text/safe.ts";
import type { CommandContext } from "../platform/context.ts";
import { join } from "../platform/path.ts";
import { ifPossible, makeFolder } from "../store/files.ts";
import { writeFailure } from "../store/io_error.ts";
import { Workspace } from "../store/workspace.ts";
import type { Host, Job } from "./host.ts";
import { oldServerSteps } from "./old_servers.ts";
import { HOSTS, isOnPath, isPresent, newJob, planHost } from "./plan.ts";
import { applyChange, type Change } from "./settings/draft.ts";

export interface SetupOptions {
  hosts: string[];
  project: boolean;
  dryRun: boolean;
  remove: boolean;
}

function survey(job: Job): string[] {
  const found = HOSTS.filter((host) => isPresent(job, host));
  const flags = `${job.into ? " --project" : ""}${job.remove ? " --remove" : ""}`;
  if (found.length === 0) {
    return [
      `No agent host was found. Name one: think setup ${
        HOSTS.map(({ name }) => name).join("|")
      }${flags}`,
    ];
  }
  return [
    "Found:",
    ...found.map((host) => `  ${host.name.padEnd(8)}  ${host.title}, in ${host.folder(job)}`),
    `Nothing was changed. To ${job.remove ? "undo their setup" : "set them up"}, run:`,
    `  think setup ${found.map(({ name }) => name).join(" ")}${flags}`,
  ];
}

function leaveSteps(job: Job, hosts: readonly Host[], context: CommandContext): void {
  const { draft } = job;
  for (const host of hosts) oldServerSteps(job, host).forEach((step) => draft.leave(step));
  const hookless = hosts.filter((host) => !host.configure).map(({ title }) => title);
  if (hookless.length > 0) {
    draft.leave(
      `Nothing puts the brief back by itself in ${
        hookless.join(", ")
      }: after compaction the agent runs \`think resume\`, as the skill says, or you ask it to.`,
    );
  }
  for (const { projectStep } of job.into ? hosts : []) if (projectStep) draft.leave(projectStep);
  if (!isOnPath(context)) draft.leave("Put `think` on your PATH: the skill calls it by name.");
}

function describe({ path, summaries }: Change, backup: string | undefined): string[] {
  return [
    ...summaries.map((summary) => `${path}: ${summary}`),
    ...backup ? [`  backup: ${backup}`] : [],
  ];
}

/** Prints each change as it is made, so that the report is true even if a later one fails. */
function apply(job: Job, print: (lines: string[]) => void): void {
  const { draft, stateFolder } = job;
  for (const folder of draft.folders) {
    try {
      makeFolder(folder);
    } catch (error) {
      throw writeFailure(
        error,
        folder,
        "run `think setup` outside the agent's sandbox, or `think init` to keep chains in the project",
      );
    }
  }
  for (const change of draft.changes) {
    // Beside the file where that is safe. In a project it could be committed; in a skill, loaded.
    const isApart = stateFolder && (job.into || change.owner !== "settings");
    print(describe(change, applyChange(change, isApart ? join(stateFolder, "setup") : undefined)));
  }
  for (const folder of draft.emptied) {
    ifPossible(() => Deno.lstatSync(folder).isDirectory && Deno.removeSync(folder));
  }
}

export function runSetup(
  workspace: Workspace,
  context: CommandContext,
  options: SetupOptions,
): string {
  const job = newJob(context, workspace.places, options);
  const hosts = HOSTS.filter(({ name }) => options.hosts.includes(name));
  if (hosts.length === 0) return printable(asLines(survey(job)));
  for (const host of hosts) planHost(job, host);
  if (!job.remove) leaveSteps(job, hosts, context);
  const { changes, steps } = job.draft;
  const print = (lines: string[]): void => context.stdout.write(printable(asLines(lines)));
  const lines = changes.flatMap((change) => describe(change, undefined));
  if (options.dryRun && lines.length > 0) print(["Would change:", ...lines]);
  if (!options.dryRun) apply(job, print);
  if (lines.length === 0) print(["Nothing to change."]);
  const left = steps.map((step) => `  - ${step.replaceAll("\n", "\n      ")}`);
  return printable(asLines(left.length > 0 ? ["Left for you:", ...left] : []));
}
