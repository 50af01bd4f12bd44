import type { Host } from "../host.ts";
import { geminiHooks } from "./hooks.ts";
import { geminiSession } from "./session_id.ts";

export const gemini: Host = {
  name: "gemini",
  title: "Gemini CLI",
  sessionId: geminiSession,
  hooks: geminiHooks,
  transcripts: async () => (await import("./transcript.ts")).geminiTranscript,
  setup: async () => (await import("./setup.ts")).geminiSettings,
};
