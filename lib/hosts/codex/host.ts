import { fromVariable, type Host } from "../host.ts";
import { codexHooks } from "./hooks.ts";

export const codex: Host = {
  name: "codex",
  title: "Codex",
  sessionId: fromVariable("CODEX_THREAD_ID"),
  hooks: codexHooks,
  transcripts: async () => (await import("./transcript.ts")).codexTranscript,
  setup: async () => (await import("./setup.ts")).codexSettings,
  explainReadOnly: async (context) => (await import("./read_only.ts")).readOnlyAdvice(context),
};
