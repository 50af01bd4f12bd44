/** Which session a host's process is on, so that its MCP server can follow when the user clears the session. */

import { readNote, sessionKey, writeNote } from "./sessions.ts";
import { Workspace } from "./workspace.ts";

function processKey({ context, places }: Workspace): string {
  return sessionKey(`process ${context.parentProcess?.()} ${places.project}`);
}

/** Notes that the caller's host is on the caller's session, which with `isSuccessor` replaces its last. */
export function noteHostSession(workspace: Workspace, isSuccessor: boolean): void {
  const { places, session } = workspace;
  if (!session.variable || session.parent) return;
  const previous = readNote(places, processKey(workspace), "session");
  if (previous === session.key) return;
  writeNote(places, session.key, "successor", undefined);
  if (isSuccessor && typeof previous === "string") {
    writeNote(places, previous, "successor", session.key);
  }
  writeNote(places, processKey(workspace), "session", session.key);
}
