/** OpenCode has no command hooks. The events are those of our own `plugin.js`. */
import { isRecord } from "../../base/json.ts";
import { type HookEvent, type HostHooks, readCommonPayload } from "../hook_event.ts";

/** OpenCode has no command hooks. The events are those of our own `plugin.js`. */
export const opencodeHooks: HostHooks = {
  recognises: ({ hook_event_name: name }) => String(name).startsWith("OpenCode"),
  read(payload): HookEvent | undefined {
    const event = readCommonPayload(payload, {
      OpenCodeSessionStart: "start",
      OpenCodeCompacting: "beforeCompaction",
    });
    return event &&
      {
        ...event,
        records: Array.isArray(payload.messages) ? payload.messages.filter(isRecord) : [],
      };
  },
  reply: (_event, additionalContext) => ({ additionalContext }),
};
