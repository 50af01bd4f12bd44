/** Adding a step to a chain that is read in full, and retracting one. */
import type { Warning } from "../base/remedy.ts";
import { reopeningWarning } from "../chain/cautions.ts";
import { type Chain, keptStep } from "../chain/chain.ts";
import { consequencesOf, looseEndsWarning } from "../chain/consequences.ts";
import { decideRetraction, decideStep, type StepRequest } from "../chain/decide.ts";
import { standingOf } from "../chain/standing.ts";
import type { Step } from "../log/event.ts";
import { EvidenceReader, evidenceRoot } from "../store/evidence.ts";
import { Workspace } from "../store/workspace.ts";
import { acknowledge, type StepAcknowledgement } from "./plain_step.ts";
import { record } from "./record.ts";
import type { Written } from "./start_chain.ts";

/** The warnings of a step that was written, with what a conclusion leaves unsettled. */
export function warningsAfter({ chain, event, warnings }: Written<Step>): Warning[] {
  const looseEnds = event.done && looseEndsWarning(standingOf(chain));
  return looseEnds ? [...warnings, looseEnds] : warnings;
}

function recheck(
  chain: Chain,
  confirmed: readonly number[],
  reader: EvidenceReader,
  warnings: Warning[],
): Step["rechecked"] {
  const citing = confirmed.filter((step) => keptStep(chain, step)?.evidence);
  if (citing.length === 0) return undefined;
  const { evidence } = standingOf(chain);
  return citing.map((step) => ({
    step,
    evidence: (evidence.get(step) ?? []).map((old) => reader.refresh(old, warnings)),
  }));
}

/** `citations` are `--evidence` values. `earlier` are the warnings from taking the request in. */
export async function addStep(
  workspace: Workspace,
  path: string,
  request: StepRequest,
  citations: readonly string[],
  earlier: readonly Warning[],
): Promise<StepAcknowledgement> {
  const written = await record(workspace, path, (chain, at, warnings) => {
    warnings.push(...earlier, ...reopeningWarning(chain, request.done === true));
    const reader = new EvidenceReader(evidenceRoot(path, chain.header, workspace.places.project));
    const evidence = [...new Set(citations)].flatMap((spec) =>
      reader.cite(workspace.context.cwd(), spec, warnings)
    );
    const rechecked = recheck(chain, request.confirms ?? [], reader, warnings);
    return decideStep(chain, {
      ...request,
      evidence: evidence.length > 0 ? evidence : undefined,
      rechecked,
    }, at);
  });
  const { chain, event } = written;
  return acknowledge(workspace, chain, event, consequencesOf(chain, event), warningsAfter(written));
}

export interface RetractionAcknowledgement {
  chain: string;
  retracted: number;
  stale?: number[];
  warning?: string;
}

export async function retractStep(
  workspace: Workspace,
  path: string,
  target: number,
): Promise<RetractionAcknowledgement> {
  const { chain, event, warnings } = await record(
    workspace,
    path,
    (current, at) => decideRetraction(current, target, at),
  );
  const { stale } = consequencesOf(chain, event);
  return {
    chain: chain.header.chain,
    retracted: target,
    stale,
    warning: workspace.warningOf(warnings),
  };
}
