import type { HookEvent, HostHooks } from "../hosts/hook_event.ts";
import { Workspace } from "../store/workspace.ts";

/** One call of the hook, as each event's file gets it. */
export interface HookCall {
  event: HookEvent;
  hooks: HostHooks;
  workspace: Workspace;
  isPlugin: boolean;
  isLate(): boolean;
  /** At a start, the lasting notes of a summary that the transcript does not hold yet. */
  newestNotes?: string;
  /** Passes on text for the model, and notes for the person `what` it is. */
  add(what: Addition, text: string): string;
}

export type Addition =
  | "the brief"
  | "the work so far"
  | "the open chains"
  | "a word on the skill"
  | "the rules"
  | "a notice"
  | "earlier notes"
  | "a reminder to record"
  | "a request for lasting notes";
