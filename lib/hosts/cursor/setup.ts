import { join } from "../../platform/path.ts";
import type { HostSettings } from "../../settings/job.ts";
import { homeFolder } from "../../store/places.ts";

/** It gets the skill alone: it cannot be run against a model of our own, so no hook of ours has been tried. */
export const cursorSettings: HostSettings = {
  folder: ({ context }) => join(homeFolder(context) ?? "", ".cursor"),
  instructions: ["AGENTS.md", "CLAUDE.md"],
  mcpConfigs: ({ home, project }) =>
    [home, ...project ? [project] : []].map((place) => join(place, ".cursor", "mcp.json")),
};
