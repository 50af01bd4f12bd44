/** `think setup`. */
import { usageError } from "../base/error.ts";
import { asLines, printable } from "../base/text/safe.ts";
import { backlogLine, backlogOf } from "../operations/learning_backlog.ts";
import type { CommandContext } from "../platform/context.ts";
import { join } from "../platform/path.ts";
import { applyChange, type Change } from "../settings/draft.ts";
import type { HostSetup, SetupJob } from "../settings/job.ts";
import { keepOriginalForms } from "../settings/original_form.ts";
import { dropSessionIndexes } from "../store/cache.ts";
import { exists, ignoringErrors, makeFolder, namesIn } from "../store/files.ts";
import { writeFailure } from "../store/io_error.ts";
import type { Workspace } from "../store/workspace.ts";
import { noTranscriptMarker } from "../transcripts/known_paths.ts";
import { oldServerSteps } from "./old_servers.ts";
import { HOST_SETUPS, isOnPath, isPresent, newJob, planHost } from "./plan.ts";

export interface SetupOptions {
  hosts: string[];
  project: boolean;
  dryRun: boolean;
  remove: boolean;
  noTranscript: boolean;
  transcript: boolean;
}

function survey(job: SetupJob): string[] {
  const found = HOST_SETUPS.filter((host) => isPresent(job, host));
  const flags = `${job.into ? " --project" : ""}${job.remove ? " --remove" : ""}`;
  if (found.length === 0) {
    return [
      `No agent host was found. Name one: think setup ${
        HOST_SETUPS.map(({ name }) => name).join("|")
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

function leaveSteps(job: SetupJob, hosts: readonly HostSetup[], context: CommandContext): void {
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
  if (!isOnPath(context)) draft.leave("Put `think` on your PATH: the skill calls it by name.");
}

/** The choice outlasts later runs of `setup`: an upgrade must not turn reading back on. */
function planTranscripts(
  { draft, stateFolder, remove }: SetupJob,
  { noTranscript, transcript }: SetupOptions,
): void {
  if (noTranscript && transcript) {
    throw usageError("--transcript and --no-transcript were both given", "give one of them");
  }
  if (stateFolder === undefined) return;
  const marker = noTranscriptMarker(stateFolder);
  if (transcript) draft.write(marker, undefined, "ours", "read transcripts again");
  else if (noTranscript) {
    draft.write(
      marker,
      "While this file is here, think reads no transcript.\n",
      "ours",
      "read no transcript",
    );
    const sessions = join(stateFolder, "sessions");
    for (const name of namesIn(sessions).filter((name) => name.endsWith(".transcript"))) {
      draft.write(join(sessions, name), undefined, "ours");
    }
  } else if (!remove && exists(marker)) {
    draft.leave("Transcripts stay unread; `think setup --transcript` turns that back on.");
  }
}

function describe({ path, summaries }: Change, backup: string | undefined): string[] {
  return [
    ...summaries.map((summary) => `${path}: ${summary}`),
    ...backup ? [`  backup: ${backup}`] : [],
  ];
}

/** Prints each change as it is made, so that the report is true even if a later one fails. */
function apply(job: SetupJob, print: (lines: string[]) => void): void {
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
    ignoringErrors(() => Deno.lstatSync(folder).isDirectory && Deno.removeSync(folder));
  }
}

export async function runSetup(
  workspace: Workspace,
  context: CommandContext,
  options: SetupOptions,
): Promise<string> {
  const job = newJob(context, workspace.places, options);
  const hosts = HOST_SETUPS.filter(({ name }) => options.hosts.includes(name));
  const choosesTranscripts = options.noTranscript || options.transcript;
  if (hosts.length === 0 && !choosesTranscripts) return printable(asLines(survey(job)));
  planTranscripts(job, options);
  for (const host of hosts) planHost(job, host);
  keepOriginalForms(job);
  if (!job.remove && hosts.length > 0) leaveSteps(job, hosts, context);
  const { changes, steps } = job.draft;
  const print = (lines: string[]): void => context.stdout.write(printable(asLines(lines)));
  const lines = changes.flatMap((change) => describe(change, undefined));
  if (options.dryRun && lines.length > 0) print(["Would change:", ...lines]);
  if (!options.dryRun) apply(job, print);
  if (!options.dryRun && options.noTranscript) dropSessionIndexes(workspace.places);
  if (lines.length === 0) print(["Nothing to change."]);
  const mayLearn = !options.dryRun && !job.remove && workspace.places.project !== undefined;
  const backlog = mayLearn ? await backlogOf(workspace) : undefined;
  if (backlog?.sessions) {
    steps.push(`This project has ${backlogLine(backlog)}. It never runs by itself.`);
  }
  const left = steps.map((step) => `  - ${step.replaceAll("\n", "\n      ")}`);
  return printable(asLines(left.length > 0 ? ["Left for you:", ...left] : []));
}
