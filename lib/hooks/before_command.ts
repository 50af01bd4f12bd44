import type { HookCall } from "./call.ts";

/** A shell command is about to run. */
export function answer({ event, hooks, workspace }: HookCall): string {
  hooks.beforeCommand?.(event, workspace.context);
  return "";
}
