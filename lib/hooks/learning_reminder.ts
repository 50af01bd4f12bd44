/** Telling the person, and never the model, that sessions wait to be learned from. */

import { DAY } from "../base/limits.ts";
import { changeProgress, readProgress } from "../store/learning_progress.ts";
import type { Workspace } from "../store/workspace.ts";

const LEAST_UNREAD = 10;
const QUIET_MS = 7 * DAY;
/** A session's start waits no longer than this for transcripts to be indexed. The next start goes on from there. */
const PATIENCE_MS = 400;

export async function learningReminder(workspace: Workspace): Promise<string | undefined> {
  const { context, places } = workspace;
  const start = context.now().getTime();
  if (start < readProgress(places).nextReminderAt) return undefined;
  const { projectSessions } = await import("../transcripts/project_sessions.ts");
  if ((await projectSessions(workspace)).length < LEAST_UNREAD) return undefined;
  const { backlogLine, backlogOf } = await import("../operations/learning_backlog.ts");
  const isLate = (): boolean => context.now().getTime() - start > PATIENCE_MS;
  const backlog = await backlogOf(workspace, { isLate });
  if (backlog.sessions < LEAST_UNREAD) return undefined;
  changeProgress(places, () => ({ nextReminderAt: start + QUIET_MS }));
  return `think: this project has ${isLate() ? "at least " : ""}${backlogLine(backlog)}.`;
}
