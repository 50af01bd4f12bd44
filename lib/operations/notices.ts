import type { Chain } from "../chain/chain.ts";
import { noticeOf } from "../chain/notice.ts";
import { isImported } from "../log/authors.ts";
import type { Workspace } from "../store/workspace.ts";
import { noticesSeenUpTo } from "./seen_notices.ts";

/** What others did to the chain since this caller last wrote to it or was told. */
export function unseenNotices(workspace: Workspace, chain: Chain): string | undefined {
  const { writer } = workspace;
  const ownLatest = chain.steps.findLast((step) => step?.by === writer.by && !isImported(step))
    ?.step;
  return noticeOf(
    chain,
    writer,
    Math.max(ownLatest ?? 0, noticesSeenUpTo(workspace, chain.header.chain) ?? 0),
  );
}
