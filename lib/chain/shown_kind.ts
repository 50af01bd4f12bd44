import type { Step } from "../log/event.ts";
import { outwardOf } from "./outward.ts";
import { quotedBy } from "./quoted.ts";

/** To refute makes a step a dead end, but an answer that refutes something on the way is none. */
export function shownKind(step: Partial<Step>): Step["kind"] {
  const isAnswer = step.done && step.kind === "dead-end" &&
    (step.refutes ||
      [...outwardOf(step), ...quotedBy(step)].some(({ verb }) => verb === "refutes"));
  return isAnswer ? undefined : step.kind;
}
