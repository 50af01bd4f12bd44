/** Reading a chain for a person or an agent: damage reported, links resolved, evidence checked. */
import { LIMITS, MINUTE } from "../base/limits.ts";
import { quote, someOf } from "../base/text/wording.ts";
import { type Standing, standingOf } from "../chain/standing.ts";
import { lostPremise, uncheckableSteps, underminedSteps } from "../chain/undermining.ts";
import { type ChainView, chainView, type Undermined } from "../chain/view.ts";
import { withLineFeeds } from "../log/lines.ts";
import { findInProject } from "../store/catalog.ts";
import { decodeLog } from "../store/codec.ts";
import { EvidenceReader, evidenceRoot } from "../store/evidence.ts";
import { ignoringErrors, readSmallFile } from "../store/files.ts";
import type { Places } from "../store/places.ts";
import { type LoadedLog, type LogState, readLog } from "../store/reader.ts";
import type { Workspace } from "../store/workspace.ts";
import type { Claimant } from "../tree/claims.ts";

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

/** A chain that is gone, or cannot be read, undermines nothing. `seen` holds those being looked into. */
export function underminedFrom(
  places: Places,
  standing: Standing,
  seen = new Map<string, ChainView | undefined>(),
): Undermined {
  return underminedSteps(standing, (link) => {
    if (!seen.has(link.chain)) {
      seen.set(link.chain, undefined);
      const path = findInProject(places, link.chain);
      const bytes = path && ignoringErrors(() => readSmallFile(path, LIMITS.logBytes));
      const log = bytes && ignoringErrors(() => decodeLog(withLineFeeds(bytes), path, false));
      const other = typeof log === "object" && standingOf(log.chain);
      if (other) {
        seen.set(
          link.chain,
          chainView(other, undefined, undefined, underminedFrom(places, other, seen)),
        );
      }
    }
    const view = seen.get(link.chain);
    return view && lostPremise(view, link);
  });
}

export function viewOf(workspace: Workspace, log: LogState, viewing: Viewing = {}): ChainView {
  const { standing = standingOf(log.chain), as } = viewing;
  const seen = new Map<string, ChainView | undefined>();
  const undermined = underminedFrom(workspace.places, standing, seen);
  const view = chainView(
    standing,
    claimantOf(workspace, as),
    checkEvidence(workspace, log, standing, viewing),
    undermined,
  );
  for (const [step, doubt] of uncheckableSteps(standing, ({ chain }) => !seen.get(chain))) {
    view.doubts.set(step, doubt);
  }
  return view;
}
