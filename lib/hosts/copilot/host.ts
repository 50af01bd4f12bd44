import { fromVariable, type Host } from "../host.ts";
import { copilotHooks } from "./hooks.ts";

export const copilot: Host = {
  name: "copilot",
  title: "GitHub Copilot",
  sessionId: fromVariable("COPILOT_AGENT_SESSION_ID"),
  hooks: copilotHooks,
  transcripts: async () => (await import("./transcript.ts")).copilotTranscript,
  setup: async () => (await import("./setup.ts")).copilotSettings,
};
