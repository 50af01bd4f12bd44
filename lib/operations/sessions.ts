/** Listing a project's past sessions. */

import { asLines, nameOf, oneLine, toJson } from "../base/text/safe.ts";
import { byteLength, cutEnd, cutMiddle } from "../base/text/shorten.ts";
import { dayOf, plural, someOf } from "../base/text/wording.ts";
import { indexChains } from "../recall/chain_index.ts";
import {
  type Correction,
  correctionsOf,
  correctionText,
  readCorrections,
} from "../recall/corrections.ts";
import { branchKey } from "../recall/passage.ts";
import { type SessionSearch, withoutLayout } from "../recall/quotation.ts";
import { Search } from "../recall/search.ts";
import { PassageIndex } from "../recall/segment.ts";
import { type IndexedSession, type IndexRequest, indexSessions } from "../recall/session_index.ts";
import {
  type LastMessage,
  type PastSession,
  pastSessions,
  SessionFacts,
  type SessionRow,
} from "../recall/session_rows.ts";
import type { Workspace } from "../store/workspace.ts";
import { shortId } from "../transcripts/project_sessions.ts";
import type { Scope } from "./scope.ts";

export interface SessionsRequest extends Scope, IndexRequest {
  branch?: string;
  /** Whether headless runs are listed beside a person's sessions. */
  scripts?: boolean;
}

export interface SessionList {
  /** Latest first. */
  sessions: PastSession[];
  /** Those that only their dates ruled out. */
  outOfRange: PastSession[];
  scriptsLeftOut: number;
  /** Every file that was looked at, since a short id must tell them apart. */
  files: IndexedSession[];
}

const LAST_WORDS_BYTES = 200;
const SHORT_TITLE_BYTES = 60;
const MOST_IN_FULL = 4;
const MOST_PULL_REQUESTS = 4;

/** Returns a test of whether a session was on the branch, and changed the file. */
async function sessionFilter(
  files: readonly IndexedSession[],
  { branch, path }: SessionsRequest,
): Promise<(id: string) => boolean> {
  if (branch === undefined && path === undefined) return () => true;
  const index = new PassageIndex(files);
  const ownersOf = (passages: number[]): Set<string> =>
    new Set(passages.map((passage) => index.source(passage).owner));
  const search: SessionSearch = new Search(index, { question: "", path });
  const edits = path
    ? await search.latest(Infinity, (passage) => index.role(passage) === "edit", "oneEach")
    : [];
  const changers = ownersOf(edits.map(({ passageIndex }) => passageIndex));
  const onBranch = ownersOf(branch ? index.filter(index.hasAll([branchKey(branch)])) : []);
  return (id) => (!path || changers.has(id)) && (!branch || onBranch.has(id));
}

/** The caller's own session is left out: it is no news. */
export async function listSessions(
  workspace: Workspace,
  request: SessionsRequest = {},
): Promise<SessionList> {
  const { since = 0, until = Infinity } = request;
  const files = await indexSessions(workspace, request);
  const isWanted = await sessionFilter(files, request);
  const wanted = pastSessions(files).filter(({ file }) => !file.isOwn && isWanted(file.id));
  const isInRange = ({ startedAt, endedAt }: PastSession): boolean =>
    Date.parse(endedAt) >= since && Date.parse(startedAt) <= until;
  const inRange = wanted.filter(isInRange);
  const typed = inRange.filter(({ isScripted }) => !isScripted);
  const sessions = request.scripts || typed.length === 0 ? inRange : typed;
  return {
    sessions,
    outOfRange: wanted.filter((session) => !isInRange(session)),
    scriptsLeftOut: inRange.length - sessions.length,
    files,
  };
}

/** "Codex, 2026-03-04 to 2026-03-05, on main, PR #12, 3 commits" */
export function sessionFacts(row: SessionRow, { isScripted }: PastSession): string {
  const days = new Set([dayOf(row.startedAt), dayOf(row.endedAt)]);
  const pullRequests = someOf(row.pullRequests.map((number) => `#${number}`), MOST_PULL_REQUESTS);
  return [
    row.host,
    isScripted && "headless",
    [...days].join(" to "),
    row.branch && `on ${nameOf(row.branch)}`,
    pullRequests && `PR ${pullRequests}`,
    row.commits > 0 && plural(row.commits, "commit"),
  ].filter(Boolean).join(", ");
}

function endingLead({ role, isMidWork }: LastMessage): string {
  if (role === "stop") return "stopped";
  if (role !== "reply") return "ended with no reply to";
  return isMidWork ? "broke off in mid-work, after" : "the agent last said";
}

function endingLine(last: LastMessage, known: readonly Correction[]): string {
  const words = toJson(cutMiddle(oneLine(withoutLayout(last.text)), LAST_WORDS_BYTES));
  const corrections = correctionsOf(known, last.path, last.id).map(correctionText);
  return [`  ${endingLead(last)}: ${words}`, ...corrections].join(" → ");
}

/** How it ended, without the words. A reply is the usual end, and is not named. */
function shortEnding(last: LastMessage | undefined): string {
  if (last?.role === "reply") return last.isMidWork ? ", broke off" : "";
  return last?.role === "stop" ? ", stopped" : ", unanswered";
}

function fitting(entries: readonly string[], room: number): string[] {
  return entries.filter((_, place) => byteLength(asLines(entries.slice(0, place + 1))) <= room);
}

/** An entry for each of the latest sessions. If not all fit, the older ones get one short line. */
export async function sessionLines(
  workspace: Workspace,
  { sessions, files }: SessionList,
  { room, most, withFolders }: { room: number; most: number; withFolders?: boolean },
): Promise<string[]> {
  const corrections = await readCorrections(await indexChains(workspace, false));
  const full: string[] = [];
  const short: string[] = [];
  for (const session of sessions.slice(0, most)) {
    if (byteLength(asLines(short)) > room) break;
    const facts = new SessionFacts(session);
    const row = await facts.row();
    const last = await facts.lastMessage();
    const folder = withFolders ? `, in ${oneLine(session.file.folder)}` : "";
    const opening = `${nameOf(shortId(row.session, files))} [${
      sessionFacts(row, session)
    }${folder}`;
    full.push(
      [`${opening}] ${toJson(row.title)}`, ...last ? [endingLine(last, corrections)] : []].join(
        "\n",
      ),
    );
    short.push(`${opening}${shortEnding(last)}] ${toJson(cutEnd(row.title, SHORT_TITLE_BYTES))}`);
  }
  if (byteLength(asLines(full)) <= room) return full;
  const inFull = Math.min(MOST_IN_FULL, fitting(full, room / 2).length);
  return fitting([...full.slice(0, inFull), ...short.slice(inFull)], room);
}

/** For a caller that has nothing of its own to resume. "" if there is no session, or no room. */
export async function latestSessionsText(
  workspace: Workspace,
  room: number,
  most: number,
): Promise<string> {
  const heading = `This project's latest sessions; ${workspace.context.wording.takeUpSession({})}:`;
  const lines = await sessionLines(workspace, await listSessions(workspace), {
    room: room - byteLength(`${heading}\n`),
    most,
  });
  return lines.length > 0 ? asLines([heading, ...lines]) : "";
}
