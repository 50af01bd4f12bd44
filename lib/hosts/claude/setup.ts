import { join, pathWithin } from "../../platform/path.ts";
import { fromWorkingFolder } from "../../store/places.ts";
import type { Host, Job } from "../host.ts";
import { sessionHook } from "../session_hook.ts";
import { editJsonSettings, type Wanted } from "../settings/json_settings.ts";
import { editMarkedLine } from "../settings/marked_line.ts";

/** These only add to a record or read one. Those that delete, export or install still ask. */
const PRE_APPROVED = [
  "new",
  "add",
  "retract",
  "show",
  "resume",
  "list",
  "use",
  "search",
  "fractal",
];

function chosenFolder({ context }: Job): string | undefined {
  const chosen = context.env("CLAUDE_CONFIG_DIR");
  return chosen && fromWorkingFolder(context, chosen);
}

function folder(job: Job): string {
  return chosenFolder(job) ?? join(job.home, ".claude");
}

function sandboxAccess({ home, stateFolder }: Job): Wanted[] {
  if (stateFolder === undefined) return [];
  // `~/` means the same in every version; older ones read a leading `/` as the settings' folder.
  const underHome = pathWithin(home, stateFolder);
  const root = underHome ? `~/${underHome}` : stateFolder;
  return [{
    path: ["sandbox", "filesystem", "allowWrite"],
    items: [root],
    what: `sandbox write access to ${root}`,
  }];
}

function ignoreLocalSettings(job: Job, project: string): void {
  editMarkedLine(job, {
    path: join(project, ".claude", ".gitignore"),
    lines: ["# think setup: this file holds paths of one machine", "settings.local.json"],
    mark: "# think setup",
    what: "a rule that keeps settings.local.json out of git",
  });
}

export const claude: Host = {
  name: "claude",
  title: "Claude Code",
  folder,
  skillsHome: (job) => job.into ? join(job.into, ".claude") : folder(job),
  instructions: "CLAUDE.md",
  mcpConfigs: (job) => [
    join(chosenFolder(job) ?? job.home, ".claude.json"),
    ...job.project ? [join(job.project, ".mcp.json")] : [],
  ],
  configure(job): void {
    // In a project these go to the personal file, since they hold paths of this machine.
    if (job.into) ignoreLocalSettings(job, job.into);
    const path = job.into
      ? join(job.into, ".claude", "settings.local.json")
      : join(folder(job), "settings.json");
    editJsonSettings(job, path, [
      sessionHook(job.hookCommand),
      {
        path: ["permissions", "allow"],
        items: PRE_APPROVED.map((command) => `Bash(think ${command} *)`),
        what: `approval of think ${PRE_APPROVED.join(", ")}`,
      },
      ...sandboxAccess(job),
    ]);
  },
};
