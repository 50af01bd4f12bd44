import type { HookCall } from "./call.ts";
import { recoverIfCompacted } from "./silent_compaction.ts";

/** A tool has run, and its result is about to go to the model. */
export function answer(call: HookCall): Promise<string> {
  return recoverIfCompacted(call);
}
