/** How far each writer has been told of what others did to a chain. */
import { isRecord } from "../base/json.ts";
import type { ChainHead } from "../chain/chain.ts";
import { latestAlertFor } from "../chain/head.ts";
import { UNIDENTIFIED } from "../log/authors.ts";
import { readNote, writeNote } from "../store/sessions.ts";
import type { Workspace } from "../store/workspace.ts";

/** A session that works on more chains than this is told again of the oldest. */
const MOST_CHAINS = 100;

function seenSoFar(
  { places, session, writer }: Workspace,
  chain: string,
): [Record<string, unknown>, string] {
  const note = readNote(places, session.key, "told");
  return [isRecord(note) ? note : {}, `${chain} ${writer.by}`];
}

export function noticesSeenUpTo(workspace: Workspace, chain: string): number | undefined {
  const [told, name] = seenSoFar(workspace, chain);
  return typeof told[name] === "number" ? told[name] : undefined;
}

export function markNoticesSeen(workspace: Workspace, { header, lastStep }: ChainHead): void {
  const [told, name] = seenSoFar(workspace, header.chain);
  const entries = [...Object.entries(told).filter(([other]) => other !== name), [name, lastStep]];
  writeNote(
    workspace.places,
    workspace.session.key,
    "told",
    Object.fromEntries(entries.slice(-MOST_CHAINS)),
  );
}

/** It needs only the log's last line. Terminal users have no session id, so they get no notices. */
export function hasUnseenNotices(workspace: Workspace, { header, head }: ChainHead): boolean {
  const { by } = workspace.writer;
  const alert = by === UNIDENTIFIED ? 0 : latestAlertFor(by, head);
  return alert > 0 && alert > (noticesSeenUpTo(workspace, header.chain) ?? 0);
}
