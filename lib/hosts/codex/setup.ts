import { join } from "../../platform/path.ts";
import { fromWorkingFolder } from "../../store/places.ts";
import type { Host, Job } from "../host.ts";
import { sessionHook } from "../session_hook.ts";
import { editJsonSettings } from "../settings/json_settings.ts";
import { editCodexSandbox } from "./sandbox.ts";

function folder({ context, home }: Job): string {
  const chosen = context.env("CODEX_HOME");
  return chosen ? fromWorkingFolder(context, chosen) : join(home, ".codex");
}

export const codex: Host = {
  name: "codex",
  title: "Codex",
  folder,
  instructions: "AGENTS.md",
  mcpConfigs: (
    job,
  ) => [
    join(folder(job), "config.toml"),
    ...job.project ? [join(job.project, ".codex", "config.toml")] : [],
  ],
  configure(job): void {
    const { draft, into, remove, stateFolder } = job;
    // Codex has no personal file in a project, and what is committed may hold no path of this machine.
    const hooks = join(into ? join(into, ".codex") : folder(job), "hooks.json");
    editJsonSettings(job, hooks, [sessionHook(into ? "think hook" : job.hookCommand)]);
    if (!into && stateFolder) editCodexSandbox(job, join(folder(job), "config.toml"), stateFolder);
    if (remove) return;
    draft.leave("In Codex, approve the hook with /hooks; it is skipped until you do.");
    if (into) {
      draft.leave(
        "Codex's sandbox needs a place to write: run `think init` here, or `think setup codex` without --project.",
      );
    }
  },
};
