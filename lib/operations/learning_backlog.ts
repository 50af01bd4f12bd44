/** The sessions that have not been learned from, and what reading them would cost. */

import { digest } from "../base/hash.ts";
import { plural } from "../base/text/wording.ts";
import { sessionLabel } from "../recall/reference.ts";
import { PassageIndex } from "../recall/segment.ts";
import { type IndexedSession, type IndexRequest, indexSessions } from "../recall/session_index.ts";
import { type PastSession, pastSessions } from "../recall/session_rows.ts";
import { type ReadMarks, readProgress } from "../store/learning_progress.ts";
import type { Workspace } from "../store/workspace.ts";

export interface Unread {
  sessions: number;
  /** An estimate. */
  tokens: number;
}

export interface Backlog extends Unread {
  /** The transcripts with something unread, oldest first. */
  waiting: IndexedSession[];
  /** Every session that a person asked something in, latest first. */
  all: PastSession[];
  marks: ReadMarks;
}

const USUAL_SESSIONS = 60;
/** What an entry of the digest takes on average, measured on two projects' real sessions. */
const TOKENS_PER_MESSAGE = 80;
const ROUNDED_TOKENS = 100;

export function markKey({ id, path }: IndexedSession): string {
  return digest(`${id} ${sessionLabel(path)}`);
}

/** The requests and the ends of turns from an offset on. */
function unreadMessages(file: IndexedSession, from: number): number {
  const index = new PassageIndex([file]);
  const isInDigest = (passage: number): boolean =>
    index.role(passage) === "reply"
      ? !index.isAside(passage)
      : ["user", "plan"].includes(index.role(passage));
  const unread = index.filter((passage) =>
    index.locator(passage).from >= from && isInDigest(passage)
  );
  return unread.filter((passage) => index.locator(passage).piece === 0).length;
}

/** Without `since`, only the latest sessions count. */
export async function backlogOf(
  workspace: Workspace,
  request: IndexRequest & { since?: number } = {},
): Promise<Backlog> {
  const { since } = request;
  const all = pastSessions(await indexSessions(workspace, request)).filter(({ file, isScripted }) =>
    !isScripted && !file.isOwn
  );
  const wanted = since === undefined
    ? all.slice(0, USUAL_SESSIONS)
    : all.filter(({ endedAt }) => Date.parse(endedAt) >= since);
  const marks = readProgress(workspace.places).read;
  const counted = wanted.toReversed().flatMap(({ files }) => files.filter(({ parent }) => !parent))
    .map((file) => ({ file, messages: unreadMessages(file, marks[markKey(file)] ?? 0) }))
    .filter(({ messages }) => messages > 0);
  const tokens = counted.reduce((sum, { messages }) => sum + messages * TOKENS_PER_MESSAGE, 0);
  return {
    waiting: counted.map(({ file }) => file),
    sessions: new Set(counted.map(({ file }) => file.id)).size,
    tokens: Math.ceil(tokens / ROUNDED_TOKENS) * ROUNDED_TOKENS,
    all,
    marks,
  };
}

/** "12 unread sessions, about 14,000 tokens" */
export function unreadText({ sessions, tokens }: Unread): string {
  return `${plural(sessions, "unread session")}, about ${
    String(tokens).replace(/\B(?=(?:\d{3})+$)/g, ",")
  } tokens`;
}

export const HOW_TO_LEARN = "`/think-learn` in your agent (`$think-learn` in Codex)";

/** For the person. */
export function backlogLine(unread: Unread): string {
  return `${unreadText(unread)}: ${HOW_TO_LEARN} learns from them`;
}
