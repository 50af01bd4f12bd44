/** What stands in for a brief when we cannot tell which chain is meant: goals, never steps. */
import type { Wording } from "../base/remedy.ts";
import { asLines, oneLine } from "../base/text/safe.ts";
import { byteLength, cutEnd } from "../base/text/shorten.ts";
import { minuteOf } from "../base/text/wording.ts";
import type { ChainHead } from "../chain/chain.ts";
import { chainRow } from "../chain/labels.ts";

export function chainChoice(
  intro: string,
  chains: readonly ChainHead[],
  advice: string,
  budget: number,
): string {
  const share = Math.floor((budget - byteLength(intro + advice) - 2) / chains.length) - 1;
  return asLines([intro, ...chains.map((chainHead) => cutEnd(chainRow(chainHead), share)), advice]);
}

/** Tells a session with no chain of its own that there is one to pick up. */
export function openChainLine(
  { header, updatedAt }: ChainHead,
  place: string,
  wording: Wording,
): string {
  const goal = cutEnd(oneLine(header.goal.slice(0, 1000)).replaceAll('"', "'"), 200);
  return `${place} has an open reasoning record, last written ${
    minuteOf(updatedAt)
  }, with the goal ` +
    `"${goal}". If that is this task, ${wording.resumeChain({ chain: header.chain })}.`;
}
