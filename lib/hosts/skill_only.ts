/** Hosts with no hook after compaction and no session id. They get the skill alone. */
import { join } from "../platform/path.ts";
import type { Host } from "./host.ts";

function skillOnly(name: string, title: string, settings: string, mcpConfig: string): Host {
  return {
    name,
    title,
    folder: ({ home }) => join(home, settings),
    instructions: "AGENTS.md",
    mcpConfigs: (
      { home, project },
    ) => [join(home, settings, mcpConfig), ...project ? [join(project, settings, mcpConfig)] : []],
  };
}

export const SKILL_ONLY_HOSTS: readonly Host[] = [
  {
    ...skillOnly("gemini", "Gemini CLI", ".gemini", "settings.json"),
    projectStep:
      "Gemini CLI reads GEMINI.md unless told otherwise: copy the marked line there from AGENTS.md.",
  },
  skillOnly("cursor", "Cursor", ".cursor", "mcp.json"),
  skillOnly("opencode", "OpenCode", ".config/opencode", "opencode.json"),
  skillOnly("copilot", "GitHub Copilot", ".copilot", "mcp-config.json"),
];
