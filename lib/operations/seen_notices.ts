/** How far each writer has been told of what others did to a chain. */

import type { ChainHead } from "../chain/chain.ts";
import { latestAlertFor } from "../chain/head.ts";
import { UNIDENTIFIED } from "../log/authors.ts";
import { Workspace } from "../store/workspace.ts";

/** The last step, and how many of the chain's undoings. */
export interface Seen {
  step: number;
  undoings: number;
}

/** A session that works on more chains than this is told again of the oldest. */
const MOST_ENTRIES = 200;

/** What the two counts of one writer on one chain are kept under. */
function namesFor({ writer }: Workspace, chain: string, as?: string): Record<keyof Seen, string> {
  const name = [chain, writer.by, as ?? []].flat().join(" ");
  return { step: name, undoings: `${name}\nundoings` };
}

export function noticesSeenUpTo(
  workspace: Workspace,
  chain: string,
  as?: string,
): Seen | undefined {
  const seen = workspace.sessionState.get("noticesSeen");
  const names = namesFor(workspace, chain, as);
  const step = seen[names.step];
  return step === undefined ? undefined : { step, undoings: seen[names.undoings] ?? 0 };
}

export function markNoticesSeen(
  workspace: Workspace,
  { header, lastStep, head }: ChainHead,
  as?: string,
): void {
  const { sessionState } = workspace;
  const names = namesFor(workspace, header.chain, as);
  const fresh = { [names.step]: lastStep, [names.undoings]: head.undoings ?? 0 };
  const others = Object.entries(sessionState.get("noticesSeen")).filter(([name]) =>
    !(name in fresh)
  );
  const latest = others.concat(Object.entries(fresh)).slice(-MOST_ENTRIES);
  sessionState.set("noticesSeen", Object.fromEntries(latest));
}

/** It needs only the log's last line. Terminal users have no session id, so only one with a name gets notices. */
export function hasUnseenNotices(
  workspace: Workspace,
  { header, head }: ChainHead,
  as?: string,
): boolean {
  const { by } = workspace.writer;
  const [alert, undoings] = [latestAlertFor(by, head), head.undoings ?? 0];
  if ((by === UNIDENTIFIED && as === undefined) || alert + undoings === 0) return false;
  const seen = noticesSeenUpTo(workspace, header.chain, as);
  return alert > (seen?.step ?? 0) || undoings > (seen?.undoings ?? 0);
}
