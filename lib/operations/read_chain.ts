/** Reading a chain for a person or an agent: damage reported, links resolved, evidence checked. */
import { MINUTE } from "../base/limits.ts";
import { quote, someOf } from "../base/text/wording.ts";
import { type Standing, standingOf } from "../chain/standing.ts";
import { foreignClaimsOf, uncheckableSteps } from "../chain/undermining.ts";
import { type ChainView, chainView } from "../chain/view.ts";
import { EvidenceReader, evidenceRoot } from "../store/evidence.ts";
import { type LoadedLog, type LogState, readLog } from "../store/reader.ts";
import type { Workspace } from "../store/workspace.ts";
import type { Claimant } from "../tree/claims.ts";
import { PremiseChains } from "./premises.ts";

export function damageReport({ damaged, path }: LogState): string | undefined {
  if (damaged.length === 0) return undefined;
  const lines = damaged.length === 1 ? `line ${damaged[0]}` : `lines ${someOf(damaged)}`;
  return `skipped damaged ${lines} of ${path}`;
}

export function doublingReport({ doubled, path }: LogState): string[] {
  const moved = doubled.filter(({ now }) => now !== undefined)
    .map(({ line, was, now }) =>
      `line ${line} is a second step ${was}, and is kept as step ${now}`
    );
  return moved.length > 0 ? [`in ${path}, ${someOf(moved, 3)}`] : [];
}

export function reportingDamage<L extends LogState>(workspace: Workspace, log: L): L {
  for (const report of [damageReport(log), ...doublingReport(log)]) {
    if (report) workspace.context.notice(report);
  }
  return log;
}

export async function readChain(workspace: Workspace, path: string): Promise<LoadedLog> {
  return reportingDamage(workspace, await readLog(path, workspace.memory));
}

const DEFAULT_CLAIM_MINUTES = 30;

/** This caller, as the tree's claims know it. */
export function claimantOf(workspace: Workspace, as?: string): Claimant {
  const setting = workspace.context.env("THINK_CLAIM_MINUTES");
  const minutes = Number(setting ?? DEFAULT_CLAIM_MINUTES);
  if (!(minutes >= 0)) {
    workspace.context.notice(
      `ignored THINK_CLAIM_MINUTES: ${quote(setting ?? "")} is not a number`,
    );
  }
  const since = workspace.context.now().getTime() -
    (minutes >= 0 ? minutes : DEFAULT_CLAIM_MINUTES) * MINUTE;
  return { ...workspace.writer, as, activeSince: new Date(Math.max(0, since)).toISOString() };
}

export interface Viewing {
  as?: string;
  /** Once this says so, the rest of the evidence is left unchecked. */
  isLate?: () => boolean;
  onlyEvidenceOf?: number;
  /** If the caller has it already. */
  standing?: Standing;
  /** For a caller that views many chains, so that each premise is read once. */
  premises?: PremiseChains;
}

/** Newest first, in case there is more to read than one command may. */
function checkEvidence(
  { places }: Workspace,
  { chain, path }: LogState,
  standing: Standing,
  { isLate, onlyEvidenceOf }: Viewing,
): ChainView["evidence"] {
  const readers = new Map<string | undefined, EvidenceReader>();
  const evidence: ChainView["evidence"] = new Map();
  for (const [step, cited] of [...standing.evidence].reverse()) {
    if ((onlyEvidenceOf ?? step) !== step) continue;
    const { citedIn } = chain.steps[standing.confirmers.get(step)?.at(-1) ?? step] ?? {};
    const reader = readers.get(citedIn) ??
      new EvidenceReader(evidenceRoot(places, path, chain.header, citedIn));
    readers.set(citedIn, reader);
    evidence.set(
      step,
      cited.map((item) =>
        isLate?.() ? { path: item.path, from: item.from, to: item.to } : reader.check(item)
      ),
    );
  }
  return evidence;
}

export function viewOf(workspace: Workspace, log: LogState, viewing: Viewing = {}): ChainView {
  const { standing = standingOf(log.chain), premises = new PremiseChains(workspace.places), as } =
    viewing;
  const view = chainView(
    standing,
    claimantOf(workspace, as),
    checkEvidence(workspace, log, standing, viewing),
    premises.undermined(standing),
  );
  for (const [step, doubt] of uncheckableSteps(standing, ({ chain }) => premises.isGone(chain))) {
    view.doubts.set(step, doubt);
  }
  view.foreignClaims = foreignClaimsOf(standing, (link) => premises.textAt(link));
  return view;
}
