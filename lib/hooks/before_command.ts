import type { HookCall } from "./call.ts";

/** A shell command is about to run. The answer, if any, is the command to run instead. */
export async function answer({ event, hooks, workspace }: HookCall): Promise<string> {
  return await hooks.beforeCommand?.(event, workspace.context) ?? "";
}
