import type { HookCall } from "./call.ts";
import { isDuplicateCall } from "./duplicate_call.ts";
import { rulesFor } from "./rules.ts";

/** A subagent starts with none of its parent's context. */
export async function answer(call: HookCall): Promise<string> {
  const text = await rulesFor(call, true);
  return text && !await isDuplicateCall(call) ? text : "";
}
