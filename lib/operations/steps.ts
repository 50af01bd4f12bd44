/** Adding and retracting steps. */
import { type Chain, keptStep, type Tip, totalOf } from "../domain/chain.ts";
import {
  type Consequences,
  consequencesOf,
  idleWarning,
  looseEndsWarning,
} from "../domain/consequences.ts";
import {
  decidePlainStep,
  decideRetraction,
  decideStep,
  isPlain,
  type StepRequest,
} from "../domain/decide_step.ts";
import type { Step } from "../domain/event.ts";
import { tipAfter } from "../domain/fold.ts";
import { standingOf } from "../domain/standing.ts";
import { joinWarnings } from "../domain/wording.ts";
import { EvidenceReader, evidenceRoot } from "../store/evidence.ts";
import type { Workspace } from "../store/workspace.ts";
import { withHeldLog } from "../store/writer.ts";
import { record, recordHeld } from "./record.ts";
import type { Written } from "./start_chain.ts";

export interface StepAcknowledgement extends Consequences {
  chain: string;
  step: number;
  total?: number;
  branch?: string;
  done?: true;
  warning?: string;
}

export function reopeningWarning(tip: Tip, concludes: boolean): string[] {
  return tip.head.done && !concludes
    ? ["the chain was concluded, and this step reopens it; `think new` starts one for another task"]
    : [];
}

/** The warnings of a step that was written, with what a conclusion leaves unsettled. */
export function warningsAfter({ chain, event, warnings }: Written<Step>): string[] {
  const looseEnds = event.done && looseEndsWarning(standingOf(chain));
  return looseEnds ? [...warnings, looseEnds] : warnings;
}

function recheck(
  chain: Chain,
  confirmed: readonly number[],
  reader: () => EvidenceReader,
  warnings: string[],
): Step["rechecked"] {
  const citing = confirmed.filter((step) => keptStep(chain, step)?.evidence);
  if (citing.length === 0) return undefined;
  const { evidence } = standingOf(chain);
  return citing.map((step) => ({
    step,
    evidence: (evidence.get(step) ?? []).map((old) => reader().refresh(old, warnings)),
  }));
}

function acknowledge(
  tip: Tip,
  step: Step,
  effects: Consequences,
  warnings: string[],
): StepAcknowledgement {
  return {
    chain: tip.header.chain,
    step: step.step,
    total: totalOf(tip),
    branch: step.branch,
    ...effects,
    done: step.done,
    warning: joinWarnings(warnings),
  };
}

/** `citations` are `--evidence` values. `earlier` are the warnings from taking the request in. */
export function addStep(
  workspace: Workspace,
  path: string,
  request: StepRequest,
  citations: readonly string[],
  earlier: readonly string[],
): Promise<StepAcknowledgement> {
  let reader: EvidenceReader | undefined;
  const readerFor = ({ header }: Tip): EvidenceReader =>
    reader ??= new EvidenceReader(evidenceRoot(path, header, workspace.places.project));
  const prepare = (tip: Tip, warnings: string[]): StepRequest => {
    warnings.push(...earlier, ...reopeningWarning(tip, request.done === true));
    const evidence = [...new Set(citations)]
      .flatMap((spec) => readerFor(tip).cite(workspace.context.cwd(), spec, warnings));
    return evidence.length > 0 ? { ...request, evidence } : request;
  };
  return withHeldLog(path, {}, async (held) => {
    const tip = isPlain(request) ? held.tip() : undefined;
    if (tip) {
      const at = workspace.now();
      const idle = idleWarning(tip, at);
      const warnings = idle ? [idle] : [];
      const step = decidePlainStep(tip, prepare(tip, warnings), at);
      held.appendAtTip(step);
      return acknowledge(tipAfter(tip.header, step), step, {}, warnings);
    }
    const written = await recordHeld(workspace, held, (chain, at, warnings) => {
      const rechecked = recheck(chain, request.confirms ?? [], () => readerFor(chain), warnings);
      return decideStep(chain, { ...prepare(chain, warnings), rechecked }, at);
    });
    const { chain, event } = written;
    return acknowledge(chain, event, consequencesOf(chain, event), warningsAfter(written));
  });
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
  return { chain: chain.header.chain, retracted: target, stale, warning: joinWarnings(warnings) };
}
