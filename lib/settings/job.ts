/** What `setup` and `doctor` need to know of an agent host. */
import type { Context } from "../platform/context.ts";
import type { Draft } from "./draft.ts";

/** One run of `setup`. */
export interface SetupJob {
  context: Context;
  draft: Draft;
  home: string;
  project: string | undefined;
  /** The project, if it is installed into instead of the home folder. */
  into: string | undefined;
  stateFolder: string | undefined;
  /** The program and arguments that run our hook, by a path that an upgrade leaves in place. */
  hookWords: string[];
  isWindows: boolean;
  remove: boolean;
}

/** Something that only the user can put right. */
export interface Obstacle {
  text: string;
  fix: string;
}

export interface HostSettings {
  /** Its folder of user settings. If that exists, so does the host. */
  folder(job: Pick<SetupJob, "context">): string;
  /** The folder whose `skills/` it reads, if that is not the shared `.agents`. */
  skillsHome?(job: SetupJob): string | undefined;
  /** The files of standing instructions that it reads in a project, the one that it prefers first. */
  instructions: readonly string[];
  /** The file in its folder whose instructions it reads in every project. */
  globalInstructions?: string;
  /** Where MCP servers are registered. */
  mcpConfigs(job: SetupJob): string[];
  /** Hooks, sandbox and approvals: only for hosts that can be handed the brief. */
  configure?(job: SetupJob): void;
  /** If our plugin is installed: what it cannot grant. It then brings the skill and the hooks. */
  pluginLacks?(job: SetupJob): string | undefined;
  obstacles?(job: SetupJob): Promise<Obstacle[]>;
}

/** These only add to a record or read one. Those that delete, export or install still ask. */
export const PRE_APPROVED = [
  "new",
  "add",
  "retract",
  "close",
  "status",
  "rules suggest",
  "rules propose",
  "learn",
  "show",
  "resume",
  "list",
  "use",
  "search",
  "fractal",
  "recall",
  "sessions",
  "doctor",
  "help",
  "--help",
  "--version",
];

/** For what gets committed, which may hold no path of this machine. */
export function portableWords({ into, hookWords }: SetupJob): string[] {
  return into ? ["think", "hook"] : hookWords;
}

export type HostSetup = HostSettings & { name: string; title: string };
