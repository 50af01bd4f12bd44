/** Summaries and analyses of a tree, through the cache. */
import type { Analysis } from "../render/analysis.ts";
import { cachedMeasures, type CacheRequest } from "../store/cache.ts";
import { unlessAbsent } from "../store/log_file.ts";
import { type LogState, readState } from "../store/reader.ts";
import type { Workspace } from "../store/workspace.ts";
import { holdingsOf } from "../tree/claims.ts";
import { measure } from "../tree/metrics/measures.ts";
import { scoresOf } from "../tree/metrics/scores.ts";
import { emptyTree, nextThought, scopeOf, type Thought, type Tree } from "../tree/tree.ts";
import { claimantOf, reportingDamage } from "./read_chain.ts";

export interface TreeReading {
  tree: Tree;
  log: LogState | undefined;
}

/** No chain, or a missing or empty file, is an empty tree. */
export async function readTree(
  workspace: Workspace,
  path: string | undefined,
): Promise<TreeReading> {
  const log = path === undefined
    ? undefined
    : await unlessAbsent(readState(path, workspace.memory));
  if (log) reportingDamage(workspace, log);
  return { tree: log?.chain.tree ?? emptyTree(), log };
}

export function analyzeTree(
  workspace: Workspace,
  { tree, log }: TreeReading,
  { id, kind, force = false }: { id?: string; kind: CacheRequest["kind"]; force?: boolean },
): Analysis {
  const tops = scopeOf(tree, id);
  const { source, measures } = cachedMeasures({
    root: log && workspace.places.stores[0]?.root,
    logPath: log?.path ?? "",
    stamp: `${log?.stamp} ${log?.chain.header.chain} ${log?.chain.updatedAt}`,
    scope: tops === tree.tops ? undefined : tops[0]?.id,
    kind,
    force,
    now: workspace.context.now(),
  }, () => measure(tops));
  const { held, next } = holdingsOf(tree, claimantOf(workspace));
  const isTaken = (thought: Thought): boolean => held.get(thought)?.isOwn === false;
  return {
    source,
    tops,
    scores: scoresOf(measures),
    next: tops === tree.tops ? next : nextThought(tops, isTaken),
  };
}
