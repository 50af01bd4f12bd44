import type { Chain } from "../domain/chain.ts";
import type { CheckedEvidence } from "../domain/citation.ts";
import type { Step } from "../domain/event.ts";
import type { Standing } from "../domain/standing.ts";

/** All that any format needs to show a chain. */
export interface ChainView {
  chain: Chain;
  standing: Standing;
  /** By step number. */
  evidence: Map<number, CheckedEvidence[]>;
}

export function hasChangedEvidence(view: ChainView, step: Step): boolean {
  return view.evidence.get(step.step)?.some(({ changed }) => changed) ?? false;
}
