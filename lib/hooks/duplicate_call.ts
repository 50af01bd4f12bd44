import { withProcessLock } from "../store/process_lock.ts";
import type { HookCall } from "./call.ts";

/** Two registrations of the hook answer one event within this long of each other. */
const SAME_EVENT_MS = 10_000;

/** Whether this is the second call for one event, as when both the plugin and settings register the hook. */
export function isDuplicateCall({ event, hooks, workspace, isPlugin }: HookCall): Promise<boolean> {
  const { places, session, sessionState, context } = workspace;
  const call = {
    event: event.source ?? event.name,
    at: context.now().getTime(),
    wasPlugin: isPlugin,
  };
  const decide = (): boolean => {
    const last = sessionState.get("lastAnswered");
    const isSameEvent = last.event === call.event && call.at - last.at < SAME_EVENT_MS;
    const isDuplicate = isSameEvent &&
      (last.wasPlugin !== isPlugin || hooks.isRegisteredTwice?.(workspace) === true);
    if (isDuplicate) sessionState.clear("lastAnswered");
    else sessionState.set("lastAnswered", call);
    return isDuplicate;
  };
  return withProcessLock(places, session.key, decide).catch(() => false);
}
