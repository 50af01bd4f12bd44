import { fromVariable, type Host } from "../host.ts";
import { claudeHooks } from "./hooks.ts";

export const claude: Host = {
  name: "claude",
  title: "Claude Code",
  sessionId: fromVariable("CLAUDE_CODE_SESSION_ID"),
  hooks: claudeHooks,
  transcripts: async () => (await import("./transcript.ts")).claudeTranscript,
  setup: async () => (await import("./setup.ts")).claudeSettings,
};
