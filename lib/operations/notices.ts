import type { Chain } from "../chain/chain.ts";
import { noticeOf, undoingsNotice } from "../chain/notice.ts";
import { isImported } from "../log/authors.ts";
import { Workspace } from "../store/workspace.ts";
import { hasUnseenNotices, markNoticesSeen, noticesSeenUpTo } from "./seen_notices.ts";

/** What others did to the chain since this caller last wrote to it or was told. */
export function unseenNotices(workspace: Workspace, chain: Chain, as?: string): string | undefined {
  const { writer } = workspace;
  const ownLatest =
    chain.steps.findLast((step) => step?.by === writer.by && !isImported(step))?.step ?? 0;
  const { step = 0, undoings = 0 } = noticesSeenUpTo(workspace, chain.header.chain, as) ?? {};
  const notices = [
    noticeOf(chain, writer, Math.max(ownLatest, step)),
    undoingsNotice(chain, { ...writer, as }, undoings),
  ];
  return notices.filter(Boolean).join(" ") || undefined;
}

/** As `unseenNotices`, for a caller that writes nothing. It is told once. */
export function takeNotices(workspace: Workspace, chain: Chain, as?: string): string | undefined {
  if (!hasUnseenNotices(workspace, chain, as)) return undefined;
  const notice = unseenNotices(workspace, chain, as);
  markNoticesSeen(workspace, chain, as);
  return notice;
}
