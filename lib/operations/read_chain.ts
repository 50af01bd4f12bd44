/** Reading a chain for a person or an agent: damage reported, links resolved, evidence checked. */
import { someOf } from "../base/text/wording.ts";
import type { CheckedEvidence } from "../chain/citation.ts";
import { standingOf } from "../chain/standing.ts";
import type { ChainView } from "../chain/view.ts";
import { EvidenceReader, evidenceRoot } from "../store/evidence.ts";
import { type LoadedLog, type LogState, readLog } from "../store/reader.ts";
import { Workspace } from "../store/workspace.ts";

export function damageReport({ damaged, path }: LogState): string | undefined {
  if (damaged.length === 0) return undefined;
  const lines = damaged.length === 1 ? `line ${damaged[0]}` : `lines ${someOf(damaged)}`;
  return `skipped damaged ${lines} of ${path}`;
}

export function reportingDamage<L extends LogState>(workspace: Workspace, log: L): L {
  const damage = damageReport(log);
  if (damage) workspace.context.notice(damage);
  return log;
}

export async function readChain(workspace: Workspace, path: string): Promise<LoadedLog> {
  return reportingDamage(workspace, await readLog(path, workspace.memory));
}

export function viewOf(workspace: Workspace, { chain, path }: LogState): ChainView {
  const standing = standingOf(chain);
  const evidence = new Map<number, CheckedEvidence[]>();
  if (standing.evidence.size > 0) {
    const reader = new EvidenceReader(evidenceRoot(path, chain.header, workspace.places.project));
    // Newest first, in case there is more to read than one command may.
    for (const [step, cited] of [...standing.evidence].reverse()) {
      evidence.set(step, cited.map((item) => reader.check(item)));
    }
  }
  return { chain, standing, evidence };
}
