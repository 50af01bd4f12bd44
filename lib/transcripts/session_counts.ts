/** How many of a project's sessions each host has, and when it will delete them. */

import { DAY } from "../base/limits.ts";
import { dayOf, plural } from "../base/text/wording.ts";
import type { Retention } from "../hosts/transcript_format.ts";
import { ignoringErrors } from "../store/files.ts";
import type { Workspace } from "../store/workspace.ts";
import { projectSessions } from "./project_sessions.ts";

export interface Deletion extends Retention {
  host: string;
  /** When the project's oldest session there is due to go. */
  next: string;
}

export interface SessionCounts {
  /** By host. */
  sessions: Record<string, number>;
  deletions: Deletion[];
}

export async function countSessions(workspace: Workspace): Promise<SessionCounts> {
  const files = (await projectSessions(workspace)).filter(({ parent }) => !parent);
  const counts: SessionCounts = { sessions: {}, deletions: [] };
  for (const [host, own] of Map.groupBy(files, ({ host }) => host)) {
    counts.sessions[host] = new Set(own.map(({ id }) => id)).size;
    const retention = own[0]?.format.history?.retention?.(workspace.context);
    if (!retention) continue;
    const now = workspace.context.now().getTime();
    const written = own.map(({ path }) =>
      ignoringErrors(() => Number(Deno.statSync(path).mtime)) ?? now
    );
    const due = written.reduce((a, b) => Math.min(a, b)) + retention.days * DAY;
    const next = new Date(Math.max(now, due));
    // A setting may be a number of days that no date can hold.
    if (!Number.isNaN(next.getTime())) {
      counts.deletions.push({ host, ...retention, next: next.toISOString() });
    }
  }
  return counts;
}

export function sessionCountLine(counts: Record<string, number>): string {
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const byHost = Object.entries(counts).map(([host, count]) => `${count} in ${host}`).join(", ");
  return `recall sees ${plural(total, "session")} of this project${byHost && ` (${byHost})`}`;
}

export function deletionLine({ host, days, next, setting }: Deletion): string {
  return `${host} deletes sessions after ${
    plural(days, "day")
  } (its setting ${setting}); the oldest here is due on ${dayOf(next)}`;
}
