import type { Output } from "../../platform/context.ts";
import type { Progress } from "../../recall/session_index.ts";

/** A line of progress for a person at a terminal, and nothing for anyone else. */
export function progressLine(stderr: Output, what: string): { show: Progress; clear(): void } {
  const eraseLine = "\r\x1b[K";
  let isShown = false;
  return {
    show(done, total): void {
      if ((isShown = stderr.isTerminal())) {
        stderr.write(`${eraseLine}${what}: ${done + 1} of ${total}`);
      }
    },
    clear(): void {
      if (isShown) stderr.write(eraseLine);
    },
  };
}
