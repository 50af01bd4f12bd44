import { fromVariable, type Host } from "../host.ts";

export const cursor: Host = {
  name: "cursor",
  title: "Cursor",
  sessionId: fromVariable("CURSOR_CONVERSATION_ID"),
  setup: async () => (await import("./setup.ts")).cursorSettings,
};
