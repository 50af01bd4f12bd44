/** Finding a sequential-thinking server that is still registered: it costs tokens on every turn. */
import { isRecord } from "../base/json.ts";
import { ignoringErrors } from "../store/files.ts";
import { parseToml } from "../hosts/codex/sandbox.ts";
import type { HostSetup, SetupJob } from "../settings/job.ts";
import { documentOf } from "../settings/jsonc.ts";

const SERVER_TABLES = ["mcpServers", "mcp_servers", "mcp"];

function oldServersIn(settings: unknown): string[] {
  if (!isRecord(settings)) return [];
  return SERVER_TABLES.map((table) => settings[table]).filter(isRecord).flatMap(Object.entries)
    .filter(([name, server]) => {
      const launch = isRecord(server)
        ? [server.command, server.args].flat().filter((word) => typeof word === "string")
        : [];
      const isOurs = launch.includes("mcp") && /(^|[/\\])think(\.exe)?$/.test(launch[0] ?? "");
      return !isOurs && /sequential[-_ ]?thinking/i.test([name, ...launch].join(" "));
    }).map(([name]) => name);
}

/** What to tell the user about each one. */
export function oldServerSteps(job: SetupJob, host: HostSetup): string[] {
  return host.mcpConfigs(job).flatMap((path) => {
    const settings = ignoringErrors(() =>
      (path.endsWith(".toml") ? parseToml : documentOf)(job.draft.read(path) ?? "")
    );
    // Claude Code keeps each project's own servers under that project's path.
    const perProject = isRecord(settings) && isRecord(settings.projects)
      ? settings.projects[job.project ?? ""]
      : undefined;
    return [...new Set([settings, perProject].flatMap(oldServersIn))].map((name) =>
      `Remove the sequential-thinking server ${
        JSON.stringify(name)
      } from ${path}: think replaces it, and it costs tokens on every turn.`
    );
  });
}
