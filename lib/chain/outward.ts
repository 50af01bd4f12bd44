/** Links from a step to the steps of other chains. */

import { isChainId } from "../log/chain_id.ts";
import type { Step } from "../log/event.ts";
import type { Chain } from "./chain.ts";
import type { StepRequest } from "./request.ts";

export const LINK_VERBS = [
  "because",
  "revises",
  "refutes",
  "confirms",
  "amends",
  "answers",
] as const;
export type LinkVerb = typeof LINK_VERBS[number];

export interface OutwardLink {
  verb: LinkVerb;
  chain: string;
  step: number;
  /** The step's own id, since another copy of its chain may number it otherwise. */
  uid: string;
}

/** They are stored as one text, which every release of this format can carry along. */
export function formatOutward(links: readonly OutwardLink[]): string | undefined {
  return links.map(({ verb, chain, step, uid }) => `${verb}:${chain}:${step}:${uid}`).join(" ") ||
    undefined;
}

export function outwardOf({ outward = "" }: Pick<Step, "outward">): OutwardLink[] {
  return outward.split(" ").flatMap((text) => {
    const [word, chain, step, uid = ""] = text.split(":");
    const verb = LINK_VERBS.find((known) => known === word);
    return verb && isChainId(chain) && Number(step) > 0
      ? { verb, chain, step: Number(step), uid }
      : [];
  });
}

export function addressOfLink({ chain, step }: Pick<OutwardLink, "chain" | "step">): string {
  return `${chain}:${step}`;
}

/** The other chains that hold a copy of this step, or of one that it restates. */
export function chainsWithCopies(chain: Chain, number: number | undefined): string[] {
  const ids = new Set<string>();
  for (let step = chain.steps[number ?? 0]; step;) {
    for (const link of outwardOf(step)) if (link.verb !== "because") ids.add(link.chain);
    step = (step.revises ?? Infinity) < step.step ? chain.steps[step.revises ?? 0] : undefined;
  }
  return [...ids];
}

export function stepWithUid(chain: Chain, uid: string | undefined): Step | undefined {
  return uid ? chain.steps.find((step) => step?.uid === uid) : undefined;
}

/** What goes into another chain, so that it is true when read alone. `links` are those that point there. */
export function copyRequest(
  step: Step,
  from: string,
  links: readonly OutwardLink[],
  replaced: Step | undefined,
): StepRequest {
  const targets = (...verbs: LinkVerb[]): number[] | undefined => {
    const numbers = links.filter(({ verb }) => verbs.includes(verb)).map(({ step }) => step);
    return numbers.length > 0 ? numbers : undefined;
  };
  // What is still to be settled stays the business of the chain that raised it.
  const isOpenKind = step.kind === "next" || step.kind === "question" || step.kind === "hypothesis";
  return {
    text: step.text,
    kind: isOpenKind ? "finding" : step.kind,
    revises: targets("revises", "refutes")?.[0] ?? replaced?.step,
    refutes: (targets("refutes") ?? (replaced && step.refutes)) ? true : undefined,
    amends: targets("amends")?.[0],
    confirms: targets("confirms"),
    answers: targets("answers"),
    evidence: step.evidence,
    copyOf: addressOfLink({ chain: from, step: step.step }),
  };
}
