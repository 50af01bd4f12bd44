/** Refusing a write that would go to another task's chain only because that one is still current. */

import { ThinkError } from "../base/error.ts";
import { digest } from "../base/hash.ts";
import { quote } from "../base/text/wording.ts";
import type { ChainHead } from "../chain/chain.ts";
import { idleSpan } from "../chain/write_warnings.ts";
import type { Header } from "../log/event.ts";
import { dirname, pathWithin } from "../platform/path.ts";
import { peekLog } from "../store/peek.ts";
import { isInStore, type Places } from "../store/places.ts";
import { projectFolders } from "../store/project.ts";
import { repositoryOf } from "../store/repository.ts";
import { sessionState } from "../store/session_state.ts";
import { type Selection, type Target, Workspace } from "../store/workspace.ts";

/** A worktree, a nested repository and a scratch folder are all places where one task may go. */
function isUnrelated(places: Places, path: string, { project: home }: Header): boolean {
  const { project, repository } = places;
  if (!repository || !project || !home || projectFolders(places).includes(dirname(path))) {
    return false;
  }
  if (pathWithin(home, project) || pathWithin(project, home)) return false;
  if (home === project) return isInStore(places, path);
  return repositoryOf(home) !== undefined;
}

function visitOf({ places }: Workspace, { chain }: Header): string {
  return `${chain} ${digest(places.project ?? "")}`;
}

/** Notes that the session knows which chain it is on, here and now. */
export function noteChainShown(workspace: Workspace, path: string, head: ChainHead): void {
  const { places, sessionState } = workspace;
  if (isUnrelated(places, path, head.header)) {
    sessionState.set("foreignChainVisit", visitOf(workspace, head.header));
  }
  if (idleSpan(head, workspace.now())) {
    sessionState.set("idleChainShown", { chain: head.header.chain, at: workspace.now() });
  }
}

/** How long the chain has been idle, unless the session has been shown its brief lately. */
export function unseenIdleSpan(workspace: Workspace, head: ChainHead): string | undefined {
  const { places, session } = workspace;
  const now = workspace.now();
  const span = idleSpan(head, now);
  const wasShown = (key: string | undefined): boolean => {
    if (key === undefined) return false;
    const { chain, at } = sessionState(places, key).get("idleChainShown");
    return chain === head.header.chain && !idleSpan({ updatedAt: at }, now);
  };
  return span && !wasShown(session.key) && !wasShown(session.parent) ? span : undefined;
}

export async function requireSameTask(workspace: Workspace, { path, via }: Target): Promise<void> {
  if (via !== "current" && via !== "parent") return;
  const { places, sessionState } = workspace;
  const head = await peekLog(path);
  const { chain, goal, project } = head.header;
  const visit = visitOf(workspace, head.header);
  if (
    isUnrelated(places, path, head.header) && sessionState.get("foreignChainVisit") !== visit
  ) {
    sessionState.set("foreignChainVisit", visit);
    throw new ThinkError(
      `nothing was written: the current chain, ${
        quote(goal, 100)
      }, belongs to another repository, ${project}`,
      { do: "nameChainOrStart", chain },
    );
  }
  const span = unseenIdleSpan(workspace, head);
  if (!span) return;
  throw new ThinkError(
    `nothing was written: the current chain, ${quote(goal, 100)}, has been idle for ${span}`,
    { do: "resumeOrStart", chain },
  );
}

/** The log that a write goes to. */
export async function chainToWrite(workspace: Workspace, selection: Selection): Promise<string> {
  const target = await workspace.forWriting(selection);
  await requireSameTask(workspace, target);
  return target.path;
}

/** As `chainToWrite`, for a write that starts a chain if there is none. One under a `parent` cannot. */
export async function chainToGrow(
  workspace: Workspace,
  selection: Selection,
  parent: string | undefined,
): Promise<string | undefined> {
  const mayStart = (parent ?? "root") === "root" && !await workspace.chosen(selection);
  return mayStart ? undefined : chainToWrite(workspace, selection);
}
