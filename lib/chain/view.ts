/** All that any format needs to show a chain. */
import { authorsOf, type Writer } from "../log/authors.ts";
import { type Claimant, type Holdings, holdingsOf } from "../tree/claims.ts";
import type { Chain } from "./chain.ts";
import type { CheckedEvidence } from "./citation.ts";
import { type Doubts, doubtsOf } from "./doubts.ts";
import type { Label } from "./label.ts";
import type { Standing } from "./standing.ts";

export interface ChainView {
  chain: Chain;
  standing: Standing;
  /** By step number. */
  evidence: Map<number, CheckedEvidence[]>;
  /** Why a step needs a second look, apart from being stale or citing lines that changed. */
  doubts: Doubts;
  /** The steps that are stale because of another chain. */
  undermined: Undermined;
  holdings: Holdings;
  /** Who is looking. */
  reader: Writer;
  /** Only where the chain has more than one author. */
  nameAuthor?: (writer: Writer) => string;
}

export function chainView(
  standing: Standing,
  claimant: Claimant = { activeSince: "" },
  evidence: ChainView["evidence"] = new Map(),
  undermined: Undermined = new Map(),
): ChainView {
  const { chain } = standing;
  return {
    chain,
    standing,
    evidence,
    doubts: doubtsOf(standing),
    undermined,
    holdings: holdingsOf(chain.tree, claimant),
    reader: claimant,
    nameAuthor: authorsOf(chain.steps),
  };
}

export function hasChangedEvidence(view: ChainView, number: number): boolean {
  return view.evidence.get(number)?.some(({ changed }) => changed) ?? false;
}

/** For each such step: why, and since when. */
export type Undermined = Map<number, { label: Label; at: string }>;
