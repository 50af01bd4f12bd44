import { join } from "../../platform/path.ts";
import { type HostSettings, portableWords, type SetupJob } from "../../settings/job.ts";
import { editOwnFile } from "../../settings/own_file.ts";
import { folderNamedBy } from "../../store/places.ts";
import plugin from "./plugin.js" with { type: "text" };

function folder(job: Pick<SetupJob, "context">): string {
  return join(folderNamedBy(job.context, "XDG_CONFIG_HOME", ".config"), "opencode");
}

export const opencodeSettings: HostSettings = {
  folder,
  instructions: ["AGENTS.md", "CLAUDE.md", "CONTEXT.md"],
  globalInstructions: "AGENTS.md",
  mcpConfigs: (job) =>
    [folder(job), ...job.project ? [job.project, join(job.project, ".opencode")] : []]
      .flatMap((place) => [join(place, "opencode.json"), join(place, "opencode.jsonc")]),

  configure(job): void {
    const path = join(job.into ? join(job.into, ".opencode") : folder(job), "plugins", "think.js");
    const content = plugin.replace('["think", "hook"]', () => JSON.stringify(portableWords(job)));
    editOwnFile(job, path, content, "the plugin that puts the brief back");
  },
};
