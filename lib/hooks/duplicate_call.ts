import { isRecord } from "../base/json.ts";
import { withProcessLock } from "../store/process_lock.ts";
import { readNote, writeNote } from "../store/sessions.ts";
import type { HookCall } from "./call.ts";

/** Two registrations of the hook answer one event within this long of each other. */
const SAME_EVENT_MS = 10_000;

/** Of a pair of calls for one event, from the plugin and from settings or from two settings, the second. */
export function isDuplicateCall({ event, hooks, workspace, isPlugin }: HookCall): Promise<boolean> {
  const { places, session, context } = workspace;
  const now = context.now().getTime();
  const decide = (): boolean => {
    const note = readNote(places, session.key, "answered");
    const { source, at, wasPlugin } = isRecord(note) ? note : {};
    const isSecond = source === (event.source ?? event.name) && now - Number(at) < SAME_EVENT_MS &&
      (wasPlugin !== isPlugin || hooks.isRegisteredTwice?.(workspace) === true);
    writeNote(
      places,
      session.key,
      "answered",
      isSecond ? undefined : { source: event.source ?? event.name, at: now, wasPlugin: isPlugin },
    );
    return isSecond;
  };
  return withProcessLock(places, session.key, decide).catch(() => false);
}
