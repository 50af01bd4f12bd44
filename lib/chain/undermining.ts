/** What comes from other chains: staleness, and the claims that were ruled out there. */

import type { Label } from "./label.ts";
import { followRevisions, isUnrevised } from "./links.ts";
import { addressOfLink, type OutwardLink, outwardOf, stepWithUid } from "./outward.ts";
import { quotedBy } from "./quoted.ts";
import type { Standing } from "./standing.ts";
import { isVoid, stepStatus } from "./status.ts";
import type { ChainView, Undermined } from "./view.ts";

/** Why a premise in another chain no longer holds, and since when. */
export interface LostPremise {
  reason: string;
  at: string;
}

export function lostPremise(view: ChainView, link: OutwardLink): LostPremise | undefined {
  const { chain } = view;
  const premise = stepWithUid(chain, link.uid);
  if (!premise) return undefined;
  const { status, by } = stepStatus(view, premise.step);
  if (!isVoid(status) && status !== "stale" && status !== "ruled out") return undefined;
  const cause = chain.steps[by ?? view.standing.stale.get(premise.step)?.revision ?? 0];
  const who = by && (cause?.copyOf ?? addressOfLink({ chain: link.chain, step: by }));
  const retraction = chain.undoings.find(({ event }) =>
    event.type === "retract" && event.target === premise.step
  );
  return {
    reason: `rests on ${addressOfLink(link)}, which ${
      who ? `${who} ${status}` : status === "stale" ? "is stale" : `was ${status}`
    }`,
    at: retraction?.event.at ?? cause?.at ?? view.undermined.get(premise.step)?.at ??
      chain.updatedAt,
  };
}

/** The steps that are stale because of another chain: those that rest on it, and those that rest on them. */
export function underminedSteps(
  standing: Standing,
  lostAt: (link: OutwardLink) => LostPremise | undefined,
): Undermined {
  const undermined: Undermined = new Map();
  const mark = (number: number, label: Label, at: string): void => {
    const confirmed = standing.chain.steps[standing.confirmers.get(number)?.at(-1) ?? 0]?.at ?? "";
    if (confirmed <= at && isUnrevised(standing, number) && !undermined.has(number)) {
      undermined.set(number, { label, at });
    }
  };
  for (const step of standing.outward) {
    const [lost] = outwardOf(step).flatMap((link) => link.verb === "because" && lostAt(link) || []);
    if (lost) mark(step.step, [lost.reason], lost.at);
  }
  // A map's iteration takes in what is added to it on the way.
  for (const [premise, { at }] of undermined) {
    standing.dependents.get(premise)?.forEach((number) =>
      mark(number, ["rests on ", premise, ", which is stale"], at)
    );
  }
  return undermined;
}

/** The steps that rest on a chain which is no longer here, and so may have fallen unseen. */
export function uncheckableSteps(
  standing: Standing,
  isGone: (link: OutwardLink) => boolean,
): [number, Label][] {
  return standing.outward.filter(({ step }) =>
    isUnrevised(standing, step) && !standing.confirmers.has(step)
  ).flatMap((step): [number, Label][] => {
    const link = outwardOf(step).find((link) => link.verb === "because" && isGone(link));
    return link
      ? [[step.step, [`rests on ${addressOfLink(link)}, which can no longer be checked`]]]
      : [];
  });
}

/** What the chain's steps rule out elsewhere. A ruling outlives a correction of its own wording. */
export function foreignClaimsOf(
  standing: Standing,
  textAt: (link: OutwardLink) => string | undefined,
): ChainView["foreignClaims"] {
  const claims: ChainView["foreignClaims"] = new Map();
  const isRefutation = ({ verb }: { verb: string }): boolean => verb === "refutes";
  for (const step of standing.chain.steps) {
    if (!step || !(step.outward ?? step.quoted) || standing.chain.retracted.has(step.step)) {
      continue;
    }
    const link = outwardOf(step).find(isRefutation);
    const name = link ? addressOfLink(link) : quotedBy(step).find(isRefutation)?.reference;
    const { last, brokenBy } = followRevisions(standing, step);
    if (name && !brokenBy) claims.set(last.step, { name, text: link && textAt(link) });
  }
  return claims;
}
