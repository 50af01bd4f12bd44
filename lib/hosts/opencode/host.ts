import { fromVariable, type Host } from "../host.ts";
import { opencodeHooks } from "./hooks.ts";

export const opencode: Host = {
  name: "opencode",
  title: "OpenCode",
  // OpenCode sets no such variable itself; our plugin does.
  sessionId: fromVariable("OPENCODE_SESSION_ID"),
  hooks: opencodeHooks,
  transcripts: async () => (await import("./transcript.ts")).opencodeTranscript,
  setup: async () => (await import("./setup.ts")).opencodeSettings,
};
