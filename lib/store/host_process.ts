/** Which session a host's process is on, so that its MCP server can follow when the user clears the session. */

import { sessionState } from "./session_state.ts";
import { sessionKey } from "./sessions.ts";
import { Workspace } from "./workspace.ts";

function processKey({ context, places }: Workspace): string {
  return sessionKey(`process ${context.parentProcess?.()} ${places.project}`);
}

/** Notes that the caller's host is on the caller's session, which with `isSuccessor` replaces its last. */
export function noteHostSession(workspace: Workspace, isSuccessor: boolean): void {
  const { places, session } = workspace;
  if (!session.variable || session.parent) return;
  const processState = sessionState(places, processKey(workspace));
  const previous = processState.get("processSession");
  if (previous === session.key) return;
  workspace.sessionState.clear("successor");
  if (isSuccessor && previous) sessionState(places, previous).set("successor", session.key);
  processState.set("processSession", session.key);
}
