import type { HookCall } from "./call.ts";
import { hasCompactedSilently } from "./transcript_growth.ts";

/** The brief, if the host has compacted since the last event and said nothing. */
export async function recoverIfCompacted(call: HookCall): Promise<string> {
  return hasCompactedSilently(call)
    ? (await import("./session_start.ts")).startText(call, "compact")
    : "";
}
