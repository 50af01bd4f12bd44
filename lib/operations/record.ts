/** Adding one event to a chain: the path of any write that needs the whole chain folded. */
import type { Warning } from "../base/remedy.ts";
import { idleWarning } from "../chain/cautions.ts";
import type { Chain } from "../chain/chain.ts";
import { emptyChain, fold } from "../chain/fold.ts";
import type { Event } from "../log/event.ts";
import { type LoadedLog, unlessAbsent } from "../store/reader.ts";
import { Workspace } from "../store/workspace.ts";
import { HeldLog, withHeldLog } from "../store/writer.ts";
import {
  fillEmptyFile,
  newHeader,
  type Opening,
  startInStore,
  type Written,
} from "./start_chain.ts";

/** Judges a request against the chain as it is under the lock. It may add warnings, or throw. */
export type Decide<E extends Event> = (chain: Chain, at: string, warnings: Warning[]) => E;

function appendDecided<E extends Event>(
  workspace: Workspace,
  held: HeldLog,
  log: LoadedLog,
  decide: Decide<E>,
): Written<E> {
  const at = workspace.now();
  const warnings = log.conversion ? [] : idleWarning(log.chain, at);
  const event = decide(log.chain, at, warnings);
  warnings.push(...held.append(log, event));
  return { path: held.path, chain: log.chain, event, warnings };
}

export function record<E extends Event>(
  workspace: Workspace,
  path: string,
  decide: Decide<E>,
): Promise<Written<E>> {
  return withHeldLog(
    path,
    { memory: workspace.memory },
    async (held) => appendDecided(workspace, held, await held.load(), decide),
  );
}

/**
 * As `record`, but starts the chain where there is none: in the store if `path` is `undefined`, or
 * in that file if it is missing or empty. `opening` sees the first event, to take the goal from it.
 */
export async function recordOrStart<E extends Event>(
  workspace: Workspace,
  path: string | undefined,
  decide: Decide<E>,
  opening: (first: E) => Opening,
): Promise<Written<E>> {
  const existing = path !== undefined && await unlessAbsent(record(workspace, path, decide));
  if (existing) return existing;
  // Decided before anything is created, so that a refusal leaves no file behind.
  const blank = newHeader(workspace, { goal: "" });
  const warnings: Warning[] = [];
  const event = decide(emptyChain(blank), blank.at, warnings);
  const header = { ...blank, ...opening(event) };
  if (path === undefined) {
    const started = await startInStore(workspace, header, event);
    return { ...started, warnings: [...warnings, ...started.warnings] };
  }
  return withHeldLog(path, { create: true, memory: workspace.memory }, async (held) => {
    const log = await held.loadIfAny();
    if (log) return appendDecided(workspace, held, log, decide);
    fillEmptyFile(held, header, [event]);
    return { path, chain: fold(header, [event]), event, warnings };
  });
}
