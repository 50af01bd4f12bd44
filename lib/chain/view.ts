/** All that any format needs to show a chain. */
import { authorsOf, type Writer } from "../log/authors.ts";
import { type Claimant, type Holdings, holdingsOf } from "../tree/claims.ts";
import type { Chain } from "./chain.ts";
import type { CheckedEvidence } from "./citation.ts";
import { type Doubts, doubtsOf } from "./doubts.ts";
import type { Label } from "./label.ts";
import type { Standing } from "./standing.ts";

export interface ForeignClaim {
  /** `CHAIN:N`, or a quotation's reference. */
  name: string;
  /** Absent for a quotation, and for a chain that is gone. */
  text?: string;
}

export interface ChainView {
  chain: Chain;
  standing: Standing;
  /** By step number. */
  evidence: Map<number, CheckedEvidence[]>;
  /** Why a step needs a second look, apart from being stale or citing lines that changed. */
  doubts: Doubts;
  /** The steps that are stale because of another chain. */
  undermined: Undermined;
  /** For each standing step that rules out something outside the chain, what that was. */
  foreignClaims: Map<number, ForeignClaim>;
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
    foreignClaims: new Map(),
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
