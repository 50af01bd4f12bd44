/** Adding a step with no links, from the first and last lines of the log alone. */
import type { Warning } from "../base/remedy.ts";
import { idleWarning, reopeningWarning } from "../chain/cautions.ts";
import { type Tip, totalOf } from "../chain/chain.ts";
import type { Consequences } from "../chain/consequences.ts";
import { decidePlainStep, type StepRequest } from "../chain/decide.ts";
import { tipAfter } from "../chain/fold.ts";
import type { Step } from "../log/event.ts";
import { Workspace } from "../store/workspace.ts";
import { withHeldLog } from "../store/writer.ts";

export interface StepAcknowledgement extends Consequences {
  chain: string;
  step: number;
  total?: number;
  branch?: string;
  done?: true;
  warning?: string;
}

export function acknowledge(
  workspace: Workspace,
  tip: Tip,
  step: Step,
  effects: Consequences,
  warnings: Warning[],
): StepAcknowledgement {
  return {
    chain: tip.header.chain,
    step: step.step,
    total: totalOf(tip),
    branch: step.branch,
    ...effects,
    done: step.done,
    warning: workspace.warningOf(warnings),
  };
}

/** `undefined`, with nothing written, if the log has to be read in full first. */
export function addPlainStep(
  workspace: Workspace,
  path: string,
  request: StepRequest,
  earlier: readonly Warning[],
): Promise<StepAcknowledgement | undefined> {
  return withHeldLog(path, {}, (held) => {
    const tip = held.tip();
    if (!tip) return undefined;
    const step = decidePlainStep(tip, request, workspace.now());
    held.appendAtTip(step);
    const warnings = [...idleWarning(tip, step.at), ...earlier, ...reopeningWarning(tip, false)];
    return acknowledge(workspace, tipAfter(tip.header, step), step, {}, warnings);
  });
}
