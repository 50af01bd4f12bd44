/** What `setup` needs to know of an agent host. Adding a host is adding one of these. */
import type { Context } from "../platform/context.ts";
import { Draft } from "./settings/draft.ts";

/** One run of `setup`. */
export interface Job {
  context: Context;
  draft: Draft;
  home: string;
  project: string | undefined;
  /** The project, if it is installed into instead of the home folder. */
  into: string | undefined;
  stateFolder: string | undefined;
  /** The shell command that runs our hook, by absolute path. */
  hookCommand: string;
  remove: boolean;
}

export interface Host {
  name: string;
  title: string;
  /** Its folder of user settings. If that exists, so does the host. */
  folder(job: Job): string;
  /** The folder whose `skills/` it reads, if that is not the shared `.agents`. */
  skillsHome?(job: Job): string;
  /** The file of standing instructions that it reads in a project. */
  instructions: "CLAUDE.md" | "AGENTS.md";
  /** What the user has to do besides, after `--project`. */
  projectStep?: string;
  /** Where MCP servers are registered. */
  mcpConfigs(job: Job): string[];
  /** Hook, sandbox and permissions: only for hosts that have a hook after compaction. */
  configure?(job: Job): void;
}
