import { HOSTS } from "../../hosts/mod.ts";
import { defineCommand } from "./command.ts";

export const setup = defineCommand({
  name: "setup",
  summary: "Install the skill, the hooks, approvals and sandbox access for an agent host",
  details: "With no HOST it shows the hosts that it finds, and changes nothing. It prints each " +
    "change, backs up what it edits, and keeps all else in your settings.",
  params: {
    hosts: {
      type: "texts",
      positional: true,
      value: "HOST",
      choices: HOSTS.map(({ name }) => name).sort(),
      help: "The agent hosts",
    },
    project: { type: "switch", help: "Install into this project instead of your home folder" },
    noTranscript: {
      type: "switch",
      help: "In every project, read no transcript but one that is named, and delete their index",
    },
    transcript: { type: "switch", help: "Undo --no-transcript" },
    dryRun: { type: "switch", help: "Print the changes, and make none" },
    remove: { type: "switch", help: "Undo what setup did; chains stay" },
  },
  examples: ["think setup", "think setup claude codex", "think setup claude --project --dry-run"],
  async run(input, workspace, context) {
    const { runSetup } = await import("../../setup/setup.ts");
    return runSetup(workspace, context, input);
  },
});
