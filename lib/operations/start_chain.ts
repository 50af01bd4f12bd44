/** Starting a chain, in the store or in a file. It never destroys one. */
import { asThinkError, ThinkError } from "../base/error.ts";
import { HOUR } from "../base/limits.ts";
import type { Warning } from "../base/remedy.ts";
import { quote } from "../base/text/wording.ts";
import { type Chain, type ChainHead, statusOf } from "../chain/chain.ts";
import { fold } from "../chain/fold.ts";
import { idleSpan } from "../chain/write_warnings.ts";
import { bareHeader, type Event, type Header } from "../log/event.ts";
import { basename } from "../platform/path.ts";
import { freshChainId } from "../store/catalog.ts";
import { ignoringErrors, removeFile } from "../store/files.ts";
import { peekLog } from "../store/peek.ts";
import { isInStore } from "../store/places.ts";
import { noteSessionChain, pruneSessions } from "../store/session_chains.ts";
import { readPointer } from "../store/sessions.ts";
import { keepAside, saveSidecar, sidecarsOf } from "../store/sidecars.ts";
import type { Target, Workspace } from "../store/workspace.ts";
import {
  createInStore,
  encodeLog,
  type HeldLog,
  requireLogName,
  withHeldLog,
} from "../store/writer.ts";
import type { WriteRemarks } from "./plain_step.ts";
import { markNoticesSeen, noticesSeenUpTo } from "./seen_notices.ts";

export type Opening = Pick<Header, "goal" | "total" | "goalFrom" | "treeIn" | "source" | "learned">;

export interface Written<E extends Event | undefined = Event> extends WriteRemarks {
  path: string;
  /** The chain with the write in it. */
  chain: Chain;
  event: E;
}

export function newHeader(workspace: Workspace, opening: Opening): Header {
  return {
    ...bareHeader(workspace.now(), opening.goal, freshChainId(workspace.places)),
    ...opening,
    project: workspace.places.project,
    by: workspace.writer.by,
  };
}

/** Warns when a new chain takes over from one that may still be in use. */
async function displacement(workspace: Workspace, replacedPath?: string): Promise<Warning[]> {
  const current = await workspace.current().catch(() => undefined);
  const path = current?.path !== undefined && current.via === "current" ? current.path : undefined;
  const chainHead = path === undefined || path === replacedPath
    ? undefined
    : await peekLog(path).catch(() => undefined);
  if (!chainHead || statusOf(chainHead) !== "open") return [];
  if (Date.parse(workspace.now()) - Date.parse(chainHead.updatedAt) >= HOUR) return [];
  const { chain, goal } = chainHead.header;
  const text = `chain ${chain} (${quote(goal, 60)}) was current and is still open`;
  return [{ text, remedy: { do: "useChain", chain } }];
}

/** A server cannot tell which conversation is calling, so it never displaces a chain that a command chose. */
async function mustKeepCurrent({ context, places, session }: Workspace): Promise<boolean> {
  const pointer = context.outlivesSessions &&
    ignoringErrors(() => readPointer(places, session.key));
  const head = typeof pointer === "object" && !pointer.byServer &&
    await peekLog(pointer.path).catch(() => undefined);
  return head ? statusOf(head) === "open" && !idleSpan(head, context.now().toISOString()) : false;
}

export async function startInStore<E extends Event | undefined>(
  workspace: Workspace,
  header: Header,
  event: E,
  options: { detach?: boolean } = {},
): Promise<Written<E>> {
  const { places } = workspace;
  const detach = options.detach || await mustKeepCurrent(workspace);
  const warnings = detach ? [] : await displacement(workspace);
  if (places.unadopted) {
    warnings.push({ text: `${places.unadopted} is not used`, remedy: { do: "adoptLocalStore" } });
  }
  const events = event ? [event] : [];
  const path = createInStore(places, header, events);
  try {
    noteSessionChain(workspace, { chain: header.chain, path }, { current: !detach });
  } catch (error) {
    removeFile(path);
    throw error;
  }
  pruneSessions(places, workspace.context.now(), workspace.session.key);
  return { path, chain: fold(header, events), event, warnings };
}

/** Puts a new chain in a held file that has none. What little it held is kept beside it. */
export function fillEmptyFile(held: HeldLog, header: Header, events: readonly Event[]): void {
  requireLogName(held.path);
  const remains = held.bytes();
  if (new TextDecoder().decode(remains).includes("{")) {
    saveSidecar(held.realPath(), "torn", remains);
  }
  held.replace(encodeLog(held.path, header, events));
}

/** Replaces the chain in a held file, which moves aside with its sidecars. Returns where to. */
function replaceChain(held: HeldLog, oldChain: string, header: Header): string {
  const path = held.realPath();
  const sidecars = sidecarsOf(path);
  const aside = keepAside(path, oldChain, () => held.bytes());
  for (const sidecar of sidecars) {
    const suffix = basename(sidecar.path).slice(basename(path).length);
    ignoringErrors(() => Deno.renameSync(sidecar.path, aside + suffix));
  }
  try {
    held.replace(encodeLog(path, header, []));
  } catch (error) {
    removeFile(aside);
    throw error;
  }
  return aside;
}

export async function startInFile(
  workspace: Workspace,
  { path, via }: Target,
  header: Header,
  { detach = false }: { detach?: boolean } = {},
): Promise<Written<undefined>> {
  if (isInStore(workspace.places, path)) {
    throw new ThinkError(
      `${path} is in think's own store, where a file is named after its chain`,
      { do: "startInStore" },
    );
  }
  // A variable already selects the file for every command, so only the flag moves the pointer.
  const becomesCurrent = via === "--file" && !detach;
  const warnings = becomesCurrent ? await displacement(workspace, path) : [];
  await withHeldLog(path, { create: true }, async (held) => {
    const old = (await held.loadIfAny())?.chain.header.chain;
    if (old === undefined) return fillEmptyFile(held, header, []);
    const aside = replaceChain(held, old, header);
    warnings.push({ text: `moved chain ${old} aside`, remedy: { do: "readFile", path: aside } });
  });
  try {
    if (via === "--file") {
      noteSessionChain(workspace, { chain: header.chain, path }, {
        current: becomesCurrent,
      });
    }
  } catch (error) {
    if (becomesCurrent) {
      warnings.push(
        {
          text: `the chain is not current (${asThinkError(error).message})`,
          remedy: { do: "keepNamingFile" },
        },
      );
    }
  }
  return { path, chain: fold(header, []), event: undefined, warnings };
}

/** Makes a chain the session's current one. What is in it by now needs no notice. */
export function continueChain(workspace: Workspace, path: string, chainHead: ChainHead): void {
  noteSessionChain(workspace, { chain: chainHead.header.chain, path }, { current: true });
  if (
    (chainHead.head.alert ?? chainHead.head.undoings) &&
    noticesSeenUpTo(workspace, chainHead.header.chain) === undefined
  ) {
    markNoticesSeen(workspace, chainHead);
  }
}
