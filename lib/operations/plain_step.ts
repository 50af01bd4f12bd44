/** Adding a step with no links, from the first and last lines of the log alone. */
import type { Warning } from "../base/remedy.ts";
import { type ChainHead, totalOf } from "../chain/chain.ts";
import type { Consequences } from "../chain/consequences.ts";
import { askForRecap, chainHeadAfter, eventAfter } from "../chain/head.ts";
import { decidePlainStep, type StepRequest } from "../chain/request.ts";
import { idleWarning, reopeningWarning } from "../chain/write_warnings.ts";
import type { Step } from "../log/event.ts";
import { appendUnread } from "../store/append.ts";
import type { Workspace } from "../store/workspace.ts";
import { relatedToStep } from "./related.ts";
import { hasUnseenNotices } from "./seen_notices.ts";
import { unseenIdleSpan } from "./write_target.ts";

/** What any write may have to say besides its result. */
export interface Remarks {
  /** Earlier notes that bear on what was written. */
  related?: string;
  /** The steps that want a recap. */
  recap?: string;
  hint?: string;
  /** What someone else has changed. */
  notice?: string;
  warning?: string;
}

export interface WriteRemarks {
  warnings: Warning[];
  notice?: string;
  recap?: string;
}

export function remarksOf(
  workspace: Workspace,
  { warnings, notice, recap }: WriteRemarks,
): Remarks {
  const hint = recap && workspace.context.wording.recap({ range: recap });
  return { recap, hint, notice, warning: workspace.warningOf(warnings) };
}

export interface StepAcknowledgement extends Consequences, Remarks {
  chain: string;
  step: number;
  total?: number;
  branch?: string;
  done?: true;
}

export function acknowledge(
  chainHead: ChainHead,
  step: Step,
  more: Consequences & Remarks,
): StepAcknowledgement {
  const { stale, review, closed, ...remarks } = more;
  const place = {
    chain: chainHead.header.chain,
    step: step.step,
    total: totalOf(chainHead),
    branch: step.branch,
  };
  return { ...place, stale, review, closed, done: step.done, ...remarks };
}

/** `undefined`, with nothing written, if the log has to be read in full first. */
export async function addPlainStep(
  workspace: Workspace,
  path: string,
  request: StepRequest,
  earlier: readonly Warning[],
): Promise<StepAcknowledgement | undefined> {
  let recap: string | undefined;
  const written = await appendUnread(path, (chainHead) => {
    if (hasUnseenNotices(workspace, chainHead)) return undefined;
    const step = eventAfter<"step">(
      chainHead,
      decidePlainStep(chainHead, request),
      workspace.sign(),
    );
    recap = askForRecap(step);
    return step;
  });
  if (!written) return undefined;
  const { chainHead, event } = written;
  const warnings = [
    ...idleWarning(chainHead, unseenIdleSpan(workspace, chainHead)),
    ...earlier,
    ...reopeningWarning(chainHead, false),
  ];
  const related = await relatedToStep(workspace, path, event);
  return acknowledge(chainHeadAfter(chainHead.header, event), event, {
    related,
    ...remarksOf(workspace, { warnings, recap }),
  });
}
