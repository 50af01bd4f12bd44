/** Why a step needs a second look, other than that it is stale. */
import { placeOf } from "./chain.ts";
import { conflictsOf } from "./conflicts.ts";
import type { Label } from "./label.ts";
import { confirmedAt, followRevisions, isUnrevised, unrevisedSteps } from "./links.ts";
import type { Standing } from "./standing.ts";

export type Doubts = Map<number, Label>;

/** What made a step unsound, and the step at which that happened. */
interface Fault {
  words: Label;
  cause: number;
}

/** Doubt that spreads: to what rests on a step, and to what only that step confirms or answers. */
function shakenSteps(standing: Standing): Doubts {
  const { chain, abandoned, stale, confirmers, answerers } = standing;
  const doubts: Doubts = new Map();
  const causes = new Map<number, number>(abandoned);

  function faultOf(support: number): Fault | undefined {
    const start = chain.steps[support];
    if (!start) return undefined;
    const { last, brokenBy } = followRevisions(standing, start);
    if (brokenBy) return { words: ["which ", brokenBy.step, " refuted"], cause: brokenBy.step };
    const cause = stale.get(last.step)?.revision ?? causes.get(last.step);
    if (cause === undefined) return undefined;
    const state = stale.has(last.step)
      ? "stale"
      : abandoned.has(last.step)
      ? "ruled out"
      : "in doubt";
    return { words: [`which is ${state}`], cause };
  }

  function shake(number: number, words: Label, cause: number): void {
    if (causes.has(number) || stale.has(number) || !isUnrevised(standing, number)) return;
    doubts.set(number, words);
    causes.set(number, cause);
  }

  function checkSupport(number: number): void {
    const confirming = confirmers.get(number) ?? [];
    const supports = [...confirming, ...answerers.get(number) ?? []];
    const support = supports.at(-1);
    const fault = support && supports.every(faultOf) && faultOf(support);
    if (!fault) return;
    const verb = confirming.includes(support) ? "confirmed" : "answered";
    shake(number, [`${verb} by `, support, ", ", ...fault.words], fault.cause);
  }

  for (
    const { step, because = [], amends } of chain.retracted.size > 0 ? unrevisedSteps(standing) : []
  ) {
    for (const premise of [...because, amends ?? 0]) {
      const place = chain.retracted.get(premise);
      if (place === undefined || confirmedAt(standing, step) > place) continue;
      // The cause counts as the first step after the retraction.
      shake(
        step,
        [premise === amends ? "amends " : "rests on ", premise, ", which was retracted"],
        place + 1,
      );
    }
  }
  for (const number of [...confirmers.keys(), ...answerers.keys()]) checkSupport(number);
  // A map's iteration takes in what is added to it on the way.
  for (const [premise, cause] of causes) {
    const isRuledOut = abandoned.has(premise);
    const fate = isRuledOut ? [cause, " ruled out"] : ["is in doubt"];
    for (const number of standing.dependents.get(premise) ?? []) {
      // A dead end cites the very theory that it rules out.
      const isVerdict = number === cause ||
        (isRuledOut && chain.steps[number]?.kind === "dead-end");
      if (isVerdict || confirmedAt(standing, number) >= placeOf(chain, cause)) continue;
      shake(number, ["rests on ", premise, ", which ", ...fate], cause);
    }
    const { confirms = [], answers = [] } = chain.steps[premise] ?? {};
    [...confirms, ...answers].forEach(checkSupport);
  }
  return doubts;
}

function outdatedRecaps(standing: Standing, doubts: Doubts): void {
  const { chain, revisedBy } = standing;
  for (const { recap, steps } of standing.recaps.chapters) {
    const knownUpTo = Math.max(placeOf(chain, recap.step), confirmedAt(standing, recap.step));
    for (const number of steps) {
      const revision = revisedBy.get(number);
      if (revision && placeOf(chain, revision) > knownUpTo) {
        doubts.set(recap.step, ["covers ", number, ", which ", revision, " has since revised"]);
      } else if ((chain.retracted.get(number) ?? 0) >= knownUpTo) {
        doubts.set(recap.step, ["covers ", number, ", which has since been retracted"]);
      }
    }
  }
}

function orphanedAmendments(standing: Standing, doubts: Doubts): void {
  for (const [amended, amendments] of standing.amenders) {
    const revision = standing.revisedBy.get(amended);
    if (!revision) continue;
    for (const number of amendments.filter((number) => isUnrevised(standing, number))) {
      if (confirmedAt(standing, number) >= placeOf(standing.chain, revision)) continue;
      doubts.set(number, ["what it amends was revised by ", revision]);
    }
  }
}

export function doubtsOf(standing: Standing): Doubts {
  const doubts = shakenSteps(standing);
  for (const [claim, { ruling, overturnedBy }] of standing.revived) {
    const verb = overturnedBy.refutes ? " refuted" : " revised";
    doubts.set(claim, ["was ruled out by ", ruling.step, ", which ", overturnedBy.step, verb]);
  }
  outdatedRecaps(standing, doubts);
  orphanedAmendments(standing, doubts);
  for (const [number, rival] of conflictsOf(standing)) {
    doubts.set(number, ["conflicts with ", rival]);
  }
  return doubts;
}
