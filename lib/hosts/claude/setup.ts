import { join, pathWithin } from "../../platform/path.ts";
import { HOOK_TIMEOUT_SECONDS, hookEntries, posixCommand } from "../../settings/hook_entries.ts";
import { type HostSettings, PRE_APPROVED, type SetupJob } from "../../settings/job.ts";
import { editJsonSettings, type Wanted } from "../../settings/json_settings.ts";
import { documentOf } from "../../settings/jsonc.ts";
import { editMarkedLine } from "../../settings/marked_line.ts";
import { ignoringErrors } from "../../store/files.ts";
import { folderNamedBy } from "../../store/places.ts";
import { START_AND_PROMPT } from "../hook_event.ts";
import { fieldsOf } from "../records.ts";

const TOOLS = ["Bash", "PowerShell"];
/** Approvals see through a wrapper such as `timeout`, so the hook has to as well. */
const OUR_CALLS = TOOLS.map((tool) => ({ matcher: tool, if: `${tool}(*think *)` }));
/** The commands that still ask may be read about without asking. */
const EXPLAINED = ["export", "import", "redact", "rm", "setup", "init", "rules"];

function folder(job: Pick<SetupJob, "context">): string {
  return folderNamedBy(job.context, "CLAUDE_CONFIG_DIR", ".claude");
}

function pluginLacks(job: SetupJob): string | undefined {
  const inProject = ["settings.json", "settings.local.json"].map((name) =>
    join(job.into ?? "", ".claude", name)
  );
  const isEnabled = [join(folder(job), "settings.json"), ...job.into ? inProject : []].some(
    (path) => {
      const { enabledPlugins } = fieldsOf(
        ignoringErrors(() => documentOf(job.draft.read(path) ?? "")),
      );
      return Object.entries(fieldsOf(enabledPlugins)).some(([name, isOn]) =>
        name.startsWith("think@") && isOn === true
      );
    },
  );
  return isEnabled
    ? "approval of think's commands, or sandbox access to its state folder"
    : undefined;
}

/** A plugin from a marketplace in a local folder is read there, and not from the cache. */
function pluginFolders(job: SetupJob): string[] {
  const plugins = join(folder(job), "plugins");
  const known = fieldsOf(
    ignoringErrors(() =>
      documentOf(job.draft.read(join(plugins, "known_marketplaces.json")) ?? "")
    ),
  );
  const { source, path } = fieldsOf(fieldsOf(known.think).source);
  const local = source === "directory" && typeof path === "string" ? [join(path, "skill")] : [];
  return [join(plugins, "cache", "*", "think"), ...local];
}

/** In a rule, `//` starts an absolute path, and a drive is written as in Git Bash. */
function pathInRule({ home, isWindows }: SetupJob, path: string): string {
  const underHome = pathWithin(home, path);
  if (underHome) return `~/${underHome}`;
  if (!isWindows) return `/${path}`;
  return `/${
    path.replaceAll("\\", "/").replace(/^(\w):/, (_drive, letter) => `/${letter.toLowerCase()}`)
  }`;
}

function approvals(job: SetupJob, hasPlugin: boolean): Wanted {
  const commands = [
    ...PRE_APPROVED.map((command) => `${command} *`),
    // Exactly these, since `rules add` and `rules drop` must ask.
    "rules",
    "rules --json",
    ...EXPLAINED.map((command) => `${command} --help`),
  ];
  const skills = hasPlugin ? pluginFolders(job) : [join(folder(job), "skills", "think")];
  // What is inside the project needs no rule.
  const reading = job.into && !hasPlugin
    ? []
    : skills.map((skill) => `Read(${pathInRule(job, skill)}/**)`);
  return {
    path: ["permissions", "allow"],
    items: [
      ...TOOLS.flatMap((tool) => commands.map((command) => `${tool}(think ${command})`)),
      ...reading,
    ],
    what: `approval of think ${PRE_APPROVED.join(", ")}, and of reading the skill`,
  };
}

/** On Windows the shell may be Git Bash or PowerShell, so there it is run with none. */
export function claudeHandler(
  { hookWords, isWindows }: Pick<SetupJob, "hookWords" | "isWindows">,
): { command: string } {
  const [program = "", ...args] = hookWords;
  const line = isWindows ? { command: program, args } : { command: posixCommand(hookWords) };
  return Object.assign(line, { timeout: HOOK_TIMEOUT_SECONDS });
}

function sandboxAccess({ home, stateFolder }: SetupJob): Wanted[] {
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

function ignoreLocalSettings(job: SetupJob, project: string): void {
  editMarkedLine(job, {
    path: join(project, ".claude", ".gitignore"),
    lines: ["# think setup: this file holds paths of one machine", "settings.local.json"],
    mark: "# think setup",
    what: "a rule that keeps settings.local.json out of git",
  });
}

export const claudeSettings: HostSettings = {
  folder,
  skillsHome: (job) => job.into ? join(job.into, ".claude") : folder(job),
  instructions: ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md"],
  globalInstructions: "CLAUDE.md",
  pluginLacks,
  mcpConfigs: (job) => [
    join(folderNamedBy(job.context, "CLAUDE_CONFIG_DIR"), ".claude.json"),
    ...job.project ? [join(job.project, ".mcp.json")] : [],
  ],
  configure(job): void {
    // In a project these go to the personal file, since they hold paths of this machine.
    if (job.into) ignoreLocalSettings(job, job.into);
    const path = job.into
      ? join(job.into, ".claude", "settings.local.json")
      : join(folder(job), "settings.json");
    const hasPlugin = pluginLacks(job) !== undefined;
    const handler = hasPlugin ? undefined : claudeHandler(job);

    editJsonSettings(job, path, [
      ...hookEntries([
        ...Object.keys(START_AND_PROMPT),
        "SubagentStart",
        "SubagentStop",
        "PreCompact",
      ], handler),
      ...hookEntries(["PreToolUse"], handler, OUR_CALLS),
      approvals(job, hasPlugin),
      ...sandboxAccess(job),
    ]);
  },
};
