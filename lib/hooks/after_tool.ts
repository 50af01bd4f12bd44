import type { HookCall } from "./call.ts";
import { reminderIfDue } from "./reminder.ts";
import { recoverIfCompacted } from "./silent_compaction.ts";

/** A tool has run, and its result is about to go to the model. */
export async function answer(call: HookCall): Promise<string> {
  return await recoverIfCompacted(call) || await reminderIfDue(call);
}
