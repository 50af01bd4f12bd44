/** OpenCode has no command hooks. The events are those of our own `plugin.js`. */
import { type HostHooks, readCommonPayload } from "../hook_event.ts";

export const opencodeHooks: HostHooks = {
  read: (payload) => readCommonPayload(payload, { OpenCodeSessionStart: "start" }),
  reply: (_event, additionalContext) => ({ additionalContext }),
};
