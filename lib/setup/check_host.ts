/** How one host stands, for `doctor`: whatever `setup` would change is what is missing. */
import type { CommandContext } from "../platform/context.ts";
import { Draft } from "../settings/draft.ts";
import type { HostSetup, SetupJob } from "../settings/job.ts";
import type { Workspace } from "../store/workspace.ts";
import type { Finding } from "./finding.ts";
import { oldServerSteps } from "./old_servers.ts";
import { isPresent, newJob, planHost, usesSkill } from "./plan.ts";

/** The skill may have come from elsewhere, so settings that `--remove` would undo count too. */
function wasSetUp(job: SetupJob, host: HostSetup): boolean {
  const undoing = { ...job, draft: new Draft(), remove: true };
  host.configure?.(undoing);
  return undoing.draft.changes.length > 0 || usesSkill(job, host);
}

async function checkScope(
  job: SetupJob,
  host: HostSetup,
  isInstalled: boolean,
): Promise<Finding[]> {
  const where = `${host.title}${job.into ? ", in this project" : ""}`;
  const obstacles = (await host.obstacles?.(job) ?? []).map(({ text, fix }): Finding => ({
    level: "note",
    text: `${where}: ${text}`,
    fix,
  }));
  const pluginLacks = host.pluginLacks?.(job);
  planHost(job, host);
  const missing = [...new Set(job.draft.changes.flatMap(({ summaries }) => summaries))];
  const lacks = [
    ...missing.length > 0 ? [`setup would ${missing.join("; ")}`] : [],
    ...job.draft.leftAlone,
  ];
  if (lacks.length === 0) {
    const what = host.configure ? "the skill and the hook are" : "the skill is";
    return obstacles.length > 0 ? obstacles : [{
      level: "ok",
      text: `${where}: ${what} installed${pluginLacks ? ", by the plugin" : ""}`,
    }];
  }
  let state = isInstalled ? "incomplete" : "not set up";
  if (pluginLacks) {
    state = `the plugin brings the skill and the hooks, but cannot grant ${pluginLacks}`;
  }
  const fix = `\`think setup ${host.name}${job.into ? " --project" : ""}\``;
  return [{ level: "note", text: `${where}: ${state}: ${lacks.join("; ")}`, fix }, ...obstacles];
}

export async function checkHost(
  workspace: Workspace,
  context: CommandContext,
  host: HostSetup,
): Promise<Finding[]> {
  const scopes = workspace.places.checkout ? [false, true] : [false];
  const jobs = scopes.map((project) =>
    newJob(context, workspace.places, { project, remove: false })
  );
  const installed = jobs.filter((job) => wasSetUp(job, host));
  const [userJob] = jobs;
  if (!userJob) return [];
  if (installed.length === 0 && !isPresent(userJob, host)) {
    return [{ level: "ok", text: `${host.title}: not found on this machine` }];
  }
  const servers = oldServerSteps(userJob, host).map((fix): Finding => ({
    level: "note",
    text: `${host.title}: a sequential-thinking server is still registered`,
    fix,
  }));
  const checked = (installed.length > 0 ? installed : [userJob]).map((job) =>
    checkScope(job, host, installed.length > 0)
  );
  return [...(await Promise.all(checked)).flat(), ...servers];
}
