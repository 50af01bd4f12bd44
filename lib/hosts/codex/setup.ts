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
  type Obstacle,
  portableWords,
  type SetupJob,
} from "../../settings/job.ts";
import { editJsonSettings } from "../../settings/json_settings.ts";
import { editInstruction, isUsersFile } from "../../settings/project_instructions.ts";
import { ignoringErrors } from "../../store/files.ts";
import { type Fields, fieldsOf, recordsIn } from "../records.ts";
import { CODEX_EVENTS, CODEX_INSTRUCTIONS, codexFolder } from "./hooks.ts";
import { editCodexSandbox, parseToml } from "./sandbox.ts";

const EVENTS = Object.keys(CODEX_EVENTS);

function folder({ context }: Pick<SetupJob, "context">): string {
  return codexFolder(context);
}

function configOf(job: SetupJob): Fields {
  return fieldsOf(
    parseToml(ignoringErrors(() => job.draft.read(join(folder(job), "config.toml"))) ?? ""),
  );
}

function pluginLacks(job: SetupJob): string | undefined {
  const isEnabled = Object.entries(fieldsOf(configOf(job).plugins))
    .some(([name, plugin]) => name.startsWith("think@") && fieldsOf(plugin).enabled !== false);
  return isEnabled ? "sandbox access to think's state folder" : undefined;
}

export function codexHandler(words: readonly string[], isWindows: boolean): { command: string } {
  const windows = isWindows ? { commandWindows: powerShellCommand(words) } : {};
  return Object.assign({ command: posixCommand(words) }, windows, {
    timeout: HOOK_TIMEOUT_SECONDS,
  });
}

function hooksFile(job: SetupJob, into = job.into): string {
  return join(into ? join(into, ".codex") : folder(job), "hooks.json");
}

/** What Codex records when the user approves an entry. A changed entry needs approving again. */
async function approvalHash(event: string, entry: unknown): Promise<string> {
  const { command, timeout } = recordsIn(fieldsOf(entry).hooks)[0] ?? {};
  const identity = JSON.stringify({
    event_name: event,
    hooks: [{ async: false, command, timeout, type: "command" }],
  });
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(identity));
  return "sha256:" +
    Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function unapprovedEvents(job: SetupJob): Promise<string[]> {
  const states = fieldsOf(fieldsOf(configOf(job).hooks).state);
  const unapproved: string[] = [];
  for (const event of EVENTS) {
    const name = event.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();
    const isPlugins = (key: string): boolean =>
      key.startsWith("think@") && key.includes(`:${name}:`);
    if (pluginLacks(job) && !Object.keys(states).some(isPlugins)) unapproved.push(event);
    for (const { index, entry } of ourEntriesIn(job, hooksFile(job), event)) {
      const { trusted_hash: hash, enabled } = fieldsOf(
        states[`${hooksFile(job)}:${name}:${index}:0`],
      );
      // On Windows it hashes another command line, so there any approval has to do.
      const isApproved = job.isWindows
        ? hash !== undefined
        : hash === await approvalHash(name, entry);
      if (!isApproved || enabled === false) unapproved.push(event);
    }
  }
  return unapproved;
}

export const codexSettings: HostSettings = {
  folder,
  instructions: CODEX_INSTRUCTIONS,
  globalInstructions: "AGENTS.md",
  mcpConfigs: (
    job,
  ) => [
    join(folder(job), "config.toml"),
    ...job.project ? [join(job.project, ".codex", "config.toml")] : [],
  ],
  pluginLacks,

  configure(job): void {
    const { draft, into, remove, stateFolder } = job;
    // Codex runs every entry that it finds, so one for the user is enough for the project too.
    const isRegistered = pluginLacks(job) ||
      (into && ourEntriesIn(job, hooksFile(job, ""), "SessionStart").length > 0);
    const isShared = into && ourEntriesIn(job, hooksFile(job), "SessionStart").length > 0;
    const handler = isRegistered && !isShared
      ? undefined
      : codexHandler(portableWords(job), job.isWindows);
    editJsonSettings(job, hooksFile(job), hookEntries(EVENTS, handler));
    if (!into) {
      if (stateFolder) editCodexSandbox(job, join(folder(job), "config.toml"), stateFolder);
      // It shows the model a skill's name only.
      const files = CODEX_INSTRUCTIONS.map((name) => join(folder(job), name));
      const read = files.find((path) => isUsersFile(job, path)) ?? files.at(-1);
      for (const path of files) editInstruction(job, path, remove || path !== read);
    }
    if (remove) return;
    draft.leave("In Codex, approve the hooks with /hooks; they are skipped until you do.");
    draft.leave(
      "Trust the project's folder when Codex asks: in an untrusted one it lets nothing be written.",
    );
    if (into && !isRegistered) {
      draft.leave(
        "Codex's sandbox needs a place to write: run `think init` here, or `think setup codex` without --project.",
      );
    }
  },

  async obstacles(job): Promise<Obstacle[]> {
    const events = await unapprovedEvents(job);
    const text = `our hook is not approved for ${events.join(", ")}, so Codex silently skips it`;
    return events.length > 0 ? [{ text, fix: "in Codex, approve it with /hooks" }] : [];
  },
};
