import type { Step } from "../log/event.ts";
import type { Chain } from "./chain.ts";
import type { CheckedEvidence } from "./citation.ts";
import type { Standing } from "./standing.ts";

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
