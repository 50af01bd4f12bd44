/** Features that a write may be going to an earlier task's chain. Each gives one warning, or none. */
import { DAY, HOUR, IDLE_MS } from "../base/limits.ts";
import type { Remedy, Warning } from "../base/remedy.ts";
import { quote } from "../base/text/wording.ts";
import type { ChainHead } from "./chain.ts";

const remedy: Remedy = { do: "startAnother" };

export function idleWarning(chainHead: ChainHead, at: string): Warning[] {
  const idle = Date.parse(at) - Date.parse(chainHead.updatedAt);
  if (!(idle >= IDLE_MS)) return [];
  const span = idle < 2 * DAY
    ? `${Math.floor(idle / HOUR)} hours`
    : `${Math.floor(idle / DAY)} days`;
  const goal = quote(chainHead.header.goal, 100);
  return [{ text: `this chain was idle for ${span}; its goal is ${goal}`, remedy }];
}

export function reopeningWarning(chainHead: ChainHead, concludes: boolean): Warning[] {
  return chainHead.head.done && !concludes
    ? [{ text: "the chain was concluded, and this step reopens it", remedy }]
    : [];
}
