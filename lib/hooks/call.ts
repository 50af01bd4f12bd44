import type { HookEvent, HostHooks } from "../hosts/hook_event.ts";
import { Workspace } from "../store/workspace.ts";

/** One call of the hook, as each event's file gets it. */
export interface HookCall {
  event: HookEvent;
  hooks: HostHooks;
  workspace: Workspace;
  isPlugin: boolean;
  isLate(): boolean;
}
