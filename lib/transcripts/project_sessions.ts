/** Finding a project's past sessions among all that the hosts keep. */

import { ThinkError } from "../base/error.ts";
import { quote, someOf } from "../base/text/wording.ts";
import { forgottenIn } from "../store/forgotten.ts";
import type { Workspace } from "../store/workspace.ts";
import { catalogSessions, type SessionFile } from "./catalog.ts";
import { readsTranscripts } from "./known_paths.ts";
import { Membership } from "./membership.ts";

const SHORT_ID_LENGTH = 8;

export interface SessionScope {
  /** Every project's, unless an agent is asking. */
  all?: boolean;
  withForgotten?: boolean;
}

/** The id of the session that a file belongs to. A subagent's belongs to the session that started it. */
export function sessionIdOf({ id, parent }: SessionFile): string {
  return parent ?? id;
}

/** Gives a subagent's subagent the session at the top as its parent. */
function withTopParents(files: readonly SessionFile[]): SessionFile[] {
  const parents = new Map(files.map(({ id, parent }) => [id, parent]));
  return files.map((file) => {
    const seen = new Set<string>();
    for (let id = file.parent; id !== undefined && !seen.has(id); id = parents.get(id)) {
      seen.add(id);
    }
    return { ...file, parent: [...seen].at(-1) };
  });
}

/** The files of the project's sessions, and of their subagents. */
export async function projectSessions(
  workspace: Workspace,
  scope: SessionScope = {},
): Promise<SessionFile[]> {
  if (!readsTranscripts(workspace.places)) return [];
  const membership = new Membership(workspace.places);
  const files = withTopParents(
    await catalogSessions(workspace, (folder) => membership.isAbove(folder)),
  );
  const isEveryProjects = scope.all && !workspace.isAgent;
  const isForgotten = forgottenIn(workspace.places);
  const sessions = new Map(files.filter(({ parent }) => !parent).map((file) => [file.id, file]));
  return files.filter((file) => {
    if (!scope.withForgotten && isForgotten(sessionIdOf(file))) return false;
    return isEveryProjects || membership.has(file.parent && sessions.get(file.parent) || file);
  });
}

/** The one session whose id starts so. A person may name another project's, and then `all` is set. */
export async function sessionNamed(
  workspace: Workspace,
  start: string,
  withForgotten?: "withForgotten",
): Promise<{ id: string; files: SessionFile[]; all: boolean }> {
  const typed = start.trim().toLowerCase();
  for (const all of [false, true]) {
    const files = await projectSessions(workspace, { all, withForgotten: Boolean(withForgotten) });
    const named = files.filter(({ id, parent }) =>
      !parent && typed !== "" && id.toLowerCase().startsWith(typed)
    );
    const exact = named.filter(({ id }) => id.toLowerCase() === typed);
    const ids = [...new Set((exact.length > 0 ? exact : named).map(({ id }) => id))];
    const [id] = ids;
    if (ids.length > 1) {
      throw new ThinkError(
        `${quote(start)} starts the ids of several sessions: ${someOf(ids, 3)}`,
        "give more of the id",
      );
    }
    if (id) return { id, all, files: files.filter((file) => sessionIdOf(file) === id) };
  }
  const cause = readsTranscripts(workspace.places)
    ? `no session of this project has an id that starts ${
      quote(start)
    }; it may be deleted or forgotten`
    : "reading transcripts is turned off";
  throw new ThinkError(cause, { do: "listSessions" });
}

/** The start of an id, long enough to tell it from the others. */
export function shortId(id: string, others: readonly { id: string }[]): string {
  let length = SHORT_ID_LENGTH;
  const isShared = (): boolean =>
    others.some((other) => other.id !== id && other.id.startsWith(id.slice(0, length)));
  while (length < id.length && isShared()) length++;
  return id.slice(0, length);
}
