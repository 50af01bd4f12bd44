import { join } from "../../platform/path.ts";
import {
  HOOK_TIMEOUT_SECONDS,
  hookEntries,
  ourEntriesIn,
  posixCommand,
  powerShellCommand,
} from "../../settings/hook_entries.ts";
import {
  type HostSettings,
  portableWords,
  PRE_APPROVED,
  type SetupJob,
} from "../../settings/job.ts";
import { editJsonSettings } from "../../settings/json_settings.ts";
import { editOwnFile } from "../../settings/own_file.ts";
import { folderNamedBy } from "../../store/places.ts";

/** A policy file, since `tools.allowed` would forbid every other shell command. */
const POLICY = `# Written by \`think setup gemini\`, which also removes it.

[[rule]]
toolName = "run_shell_command"
commandPrefix = ${JSON.stringify(PRE_APPROVED.map((command) => `think ${command}`))}
decision = "allow"
priority = 100

[[rule]]
toolName = "activate_skill"
argsPattern = '"name":"think"'
decision = "allow"
priority = 100
`;

function folder(job: Pick<SetupJob, "context">): string {
  return join(folderNamedBy(job.context, "GEMINI_CLI_HOME"), ".gemini");
}

export const geminiSettings: HostSettings = {
  folder,
  skillsHome: (job) =>
    job.into ? undefined : join(folderNamedBy(job.context, "GEMINI_CLI_HOME"), ".agents"),
  instructions: ["GEMINI.md"],
  globalInstructions: "GEMINI.md",
  mcpConfigs: (
    job,
  ) => [
    join(folder(job), "settings.json"),
    ...job.project ? [join(job.project, ".gemini", "settings.json")] : [],
  ],

  configure(job): void {
    const { draft, into, stateFolder } = job;
    const own = join(folder(job), "settings.json");
    const isRegistered = into && ourEntriesIn(job, own, "SessionStart").length > 0;
    const command = (job.isWindows ? powerShellCommand : posixCommand)(portableWords(job));
    // Its timeout is in milliseconds.
    const handler = isRegistered
      ? undefined
      : { command, name: "think", timeout: HOOK_TIMEOUT_SECONDS * 1000 };
    const sandbox = into || !stateFolder ? [] : [{
      path: ["tools", "sandboxAllowedPaths"],
      items: [stateFolder],
      what: `sandbox access to ${stateFolder}`,
    }];
    editJsonSettings(job, into ? join(into, ".gemini", "settings.json") : own, [
      ...hookEntries(["SessionStart", "BeforeAgent", "AfterTool"], handler),
      ...hookEntries(["BeforeTool"], handler, [{ matcher: "run_shell_command" }]),
      ...sandbox,
    ]);
    if (!into) {
      editOwnFile(
        job,
        join(folder(job), "policies", "think.toml"),
        POLICY,
        "approval of think's commands and skill",
      );
    } else if (!job.remove && !isRegistered) {
      draft.leave(
        "Gemini CLI takes approvals only from your home folder: run `think setup gemini` without --project too.",
      );
    }
  },
};
