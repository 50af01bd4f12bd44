import { join } from "../../platform/path.ts";
import {
  HOOK_TIMEOUT_SECONDS,
  posixCommand,
  powerShellCommand,
} from "../../settings/hook_entries.ts";
import { type HostSettings, portableWords, type SetupJob } from "../../settings/job.ts";
import { editOwnFile } from "../../settings/own_file.ts";
import { exists } from "../../store/files.ts";
import { copilotFolder } from "./hooks.ts";

const EVENTS = ["sessionStart", "userPromptSubmitted", "postToolUse"];

function folder({ context }: Pick<SetupJob, "context">): string {
  return copilotFolder(context);
}

export const copilotSettings: HostSettings = {
  folder,
  // With that variable set, it does not read `~/.agents`.
  skillsHome: (job) => !job.into && job.context.env("COPILOT_HOME") ? folder(job) : undefined,
  instructions: ["AGENTS.md", "CLAUDE.md"],
  globalInstructions: "copilot-instructions.md",
  mcpConfigs: (
    job,
  ) => [
    join(folder(job), "mcp-config.json"),
    ...job.project ? [join(job.project, ".copilot", "mcp-config.json")] : [],
  ],

  configure(job): void {
    const own = join(folder(job), "hooks", "think.json");
    const words = portableWords(job);
    const handler = {
      type: "command",
      bash: posixCommand(words),
      powershell: powerShellCommand(words),
      timeoutSec: HOOK_TIMEOUT_SECONDS,
    };
    const hooks = Object.fromEntries(EVENTS.map((event) => [event, [handler]]));
    const content = job.into && exists(own)
      ? undefined
      : JSON.stringify({ version: 1, hooks }, null, 2) + "\n";
    editOwnFile(
      job,
      job.into ? join(job.into, ".github", "hooks", "think.json") : own,
      content,
      "the hooks",
    );
    if (!job.remove) {
      job.draft.leave(
        "Approve `think` when Copilot CLI asks. `--allow-tool 'shell(think:*)'` stops the asking, but for deleting and for changing rules too.",
      );
    }
  },
};
