/** The path of any write that needs the whole chain: lock, fold, decide, store, and only then answer. */
import type { Warning } from "../base/remedy.ts";
import type { Chain } from "../chain/chain.ts";
import { emptyChain, extendChain } from "../chain/fold.ts";
import { askForRecap } from "../chain/head.ts";
import { needsRecount, settleHead } from "../chain/recount.ts";
import { idleWarning } from "../chain/write_warnings.ts";
import { bareHeader, type EventOf, type EventType, type Intent } from "../log/event.ts";
import { unlessAbsent } from "../store/log_file.ts";
import type { LoadedLog } from "../store/reader.ts";
import type { Workspace } from "../store/workspace.ts";
import { type HeldLog, needsRewriting, withHeldLog } from "../store/writer.ts";
import { unseenNotices } from "./notices.ts";
import { doublingReport } from "./read_chain.ts";
import { hasUnseenNotices, markNoticesSeen } from "./seen_notices.ts";
import {
  fillEmptyFile,
  newHeader,
  type Opening,
  startInStore,
  type Written,
} from "./start_chain.ts";
import { unseenIdleSpan } from "./write_target.ts";

/** Judges a request against the chain as it is under the lock. It may add warnings, or throw. */
export type Decide<Type extends EventType> = (chain: Chain, warnings: Warning[]) => Intent<Type>;

export function commitDecided<Type extends EventType>(
  workspace: Workspace,
  held: HeldLog,
  log: LoadedLog,
  decide: Decide<Type>,
): Written<EventOf<Type>> {
  const { chain } = log;
  const signature = workspace.sign();
  const warnings = log.conversion ? [] : idleWarning(chain, unseenIdleSpan(workspace, chain));
  const intent = decide(chain, warnings);
  const as = "as" in intent && typeof intent.as === "string" ? intent.as : undefined;
  const hasNotices = hasUnseenNotices(workspace, chain, as);
  const notice = hasNotices ? unseenNotices(workspace, chain, as) : undefined;
  const event = extendChain(chain, intent, signature);
  const undoes = chain.undoings.length > (chain.head.undoings ?? 0);
  if (undoes || needsRecount(event) || needsRewriting(log)) settleHead(chain, event);
  const recap = askForRecap(event);
  warnings.push(...doublingReport(log), ...held.commit(log, [event]));
  if (hasNotices) markNoticesSeen(workspace, chain, as);
  return { path: held.path, chain, event, warnings, notice, recap };
}

export function transact<Type extends EventType>(
  workspace: Workspace,
  path: string,
  decide: Decide<Type>,
): Promise<Written<EventOf<Type>>> {
  return withHeldLog(
    path,
    { memory: workspace.memory },
    async (held) => commitDecided(workspace, held, await held.load(), decide),
  );
}

/**
 * As `transact`, but starts the chain where there is none: in the store if `path` is `undefined`, or
 * in that file if it is missing or empty. `opening` sees the first event, to take the goal from it.
 */
export async function transactOrStart<Type extends EventType>(
  workspace: Workspace,
  path: string | undefined,
  decide: Decide<Type>,
  opening: (first: Intent<Type>) => Opening,
): Promise<Written<EventOf<Type>>> {
  const existing = path !== undefined && await unlessAbsent(transact(workspace, path, decide));
  if (existing) return existing;
  // Decided before anything is created, so that a refusal leaves no file behind.
  const warnings: Warning[] = [];
  const intent = decide(emptyChain(bareHeader(workspace.now(), "")), warnings);
  const chain = emptyChain(newHeader(workspace, opening(intent)));
  const event = extendChain(chain, intent, { ...workspace.sign(), at: chain.header.at });
  if (path === undefined) {
    const started = await startInStore(workspace, chain.header, event);
    return { ...started, warnings: [...warnings, ...started.warnings] };
  }
  return withHeldLog(path, { create: true, memory: workspace.memory }, async (held) => {
    const log = await held.loadIfAny();
    if (log) return commitDecided(workspace, held, log, decide);
    fillEmptyFile(held, chain.header, [event]);
    return { path, chain, event, warnings };
  });
}
