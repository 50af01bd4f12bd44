/** Signs that a write may be going to an earlier task's chain. Each gives one warning, or none. */
import { DAY, HOUR, IDLE_MS } from "../base/limits.ts";
import { quote } from "../base/text/wording.ts";
import type { Tip } from "./chain.ts";

const ADVICE = "`think new` starts one for another task";

export function idleWarning(tip: Tip, at: string): string[] {
  const idle = Date.parse(at) - Date.parse(tip.updatedAt);
  if (!(idle >= IDLE_MS)) return [];
  const span = idle < 2 * DAY
    ? `${Math.floor(idle / HOUR)} hours`
    : `${Math.floor(idle / DAY)} days`;
  return [`this chain was idle for ${span}; its goal is ${quote(tip.header.goal, 100)}; ${ADVICE}`];
}

export function reopeningWarning(tip: Tip, concludes: boolean): string[] {
  return tip.head.done && !concludes
    ? [`the chain was concluded, and this step reopens it; ${ADVICE}`]
    : [];
}
