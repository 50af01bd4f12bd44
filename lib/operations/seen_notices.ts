/** How far each writer has been told of what others did to a chain. */

import { isRecord } from "../base/json.ts";
import type { ChainHead } from "../chain/chain.ts";
import { latestAlertFor } from "../chain/head.ts";
import { UNIDENTIFIED } from "../log/authors.ts";
import { readNote, writeNote } from "../store/sessions.ts";
import { Workspace } from "../store/workspace.ts";

/** The last step, and how many of the chain's undoings. */
export interface Seen {
  step: number;
  undoings: number;
}

/** A session that works on more chains than this is told again of the oldest. */
const MOST_ENTRIES = 200;

function seenSoFar(
  { places, session, writer }: Workspace,
  chain: string,
  as: string | undefined,
): [Record<string, unknown>, string] {
  const note = readNote(places, session.key, "told");
  return [isRecord(note) ? note : {}, [chain, writer.by, as ?? []].flat().join(" ")];
}

export function noticesSeenUpTo(
  workspace: Workspace,
  chain: string,
  as?: string,
): Seen | undefined {
  const [seen, name] = seenSoFar(workspace, chain, as);
  return name in seen
    ? { step: Number(seen[name]), undoings: Number(seen[`${name}\nundoings`] ?? 0) }
    : undefined;
}

export function markNoticesSeen(
  workspace: Workspace,
  { header, lastStep, head }: ChainHead,
  as?: string,
): void {
  const [seen, name] = seenSoFar(workspace, header.chain, as);
  const fresh = { [name]: lastStep, [`${name}\nundoings`]: head.undoings ?? 0 };
  const entries = [
    ...Object.entries(seen).filter(([other]) => !(other in fresh)),
    ...Object.entries(fresh),
  ];
  writeNote(
    workspace.places,
    workspace.session.key,
    "told",
    Object.fromEntries(entries.slice(-MOST_ENTRIES)),
  );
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
