/** Features that a write may be going to an earlier task's chain. Each gives one warning, or none. */
import { DAY, HOUR, IDLE_MS } from "../base/limits.ts";
import type { Remedy, Warning } from "../base/remedy.ts";
import { quote } from "../base/text/wording.ts";
import type { ChainHead } from "./chain.ts";

const remedy: Remedy = { do: "startAnother" };

/** How long the chain has been left alone, in words, if that is long enough for another task to have begun. */
export function idleSpan(
  { updatedAt }: Pick<ChainHead, "updatedAt">,
  now: string,
): string | undefined {
  const idle = Date.parse(now) - Date.parse(updatedAt);
  if (!(idle >= IDLE_MS)) return undefined;
  return idle < 2 * DAY ? `${Math.floor(idle / HOUR)} hours` : `${Math.floor(idle / DAY)} days`;
}

/** For a caller that named the chain, or that cannot be refused. */
export function idleWarning({ header }: ChainHead, span: string | undefined): Warning[] {
  return span
    ? [{ text: `this chain was idle for ${span}; its goal is ${quote(header.goal, 100)}`, remedy }]
    : [];
}

export function reopeningWarning(chainHead: ChainHead, concludes: boolean): Warning[] {
  return chainHead.head.done && !concludes
    ? [{
      text: `the chain was ${
        chainHead.head.closed ? "closed" : "concluded"
      }, and this step reopens it`,
      remedy,
    }]
    : [];
}
