/** The edges between steps, for the formats that draw them. */
import { allSteps, forkOf } from "../chain/chain.ts";
import type { ChainView } from "../chain/view.ts";
import type { Step } from "../log/event.ts";

export interface Connection {
  /** The earlier step. */
  from: number;
  to: number;
  type: "next" | "fork" | "revises" | "refutes" | "amends" | "because" | "confirms" | "answers";
}

function edgesOf(step: Step): Connection[] {
  const to = step.step;
  const each = (type: Connection["type"], numbers: readonly number[] = []): Connection[] =>
    numbers.map((from) => ({ from, to, type }));
  return [
    ...each(
      step.refutes ? "refutes" : "revises",
      step.revises === undefined ? [] : [step.revises],
    ),
    ...each("amends", step.amends === undefined ? [] : [step.amends]),
    ...each("because", step.because),
    ...each("confirms", step.confirms),
    ...each("answers", step.answers),
  ];
}

/** Each step's place on its line, and its links unless either end was retracted. */
export function connectionsOf({ chain }: ChainView): Connection[] {
  const lastOnLine = new Map<string | undefined, number>();
  return allSteps(chain).flatMap((step) => {
    const previous = lastOnLine.get(step.branch);
    lastOnLine.set(step.branch, step.step);
    const fork = step.branch === undefined
      ? undefined
      : step.branchFrom ?? forkOf(chain, step.branch);
    const from = previous ?? fork;
    const line: Connection[] = from === undefined
      ? []
      : [{ from, to: step.step, type: previous === undefined ? "fork" : "next" }];
    const links = chain.retracted.has(step.step)
      ? []
      : edgesOf(step).filter((link) => !chain.retracted.has(link.from));
    return [...line, ...links].filter((edge) => edge.from < step.step && chain.steps[edge.from]);
  });
}
