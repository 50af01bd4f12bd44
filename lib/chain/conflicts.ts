/** Standing steps that cannot both hold. Confirming one of them afterwards settles it in its favour. */
import { isImported } from "../log/authors.ts";
import { findLastKept, lastConclusion, placeOf } from "./chain.ts";
import { confirmedAt, isUnrevised } from "./links.ts";
import type { Standing } from "./standing.ts";

/** Steps that are versions of one statement: through retracted revisions too, up to a refutation. */
function rivalVersions(standing: Standing): number[][] {
  const { chain } = standing;
  const rootOf = new Map<number, number>();
  chain.steps.forEach((step) => {
    if (step?.revises === undefined || (step.refutes && !chain.retracted.has(step.step))) return;
    const root = rootOf.get(step.revises) ?? step.revises;
    rootOf.set(root, root).set(step.step, root);
  });
  const current = [...rootOf.keys()].filter((number) => isUnrevised(standing, number));
  return [...Map.groupBy(current, (number) => rootOf.get(number)).values()];
}

/** What two copies said of one thing while they were apart. */
function mergedDisagreements(standing: Standing): number[][] {
  const { chain } = standing;
  if (!chain.agreed) return [];
  // The log does not say which copy a step began in, so its writer has to stand for that.
  const sideOf = (number: number): string => {
    const step = chain.steps[number];
    return `${step?.by} ${step && isImported(step)}`;
  };
  const verdicts = [...standing.revisedBy].flatMap(([revised, revision]) =>
    (standing.confirmers.get(revised) ?? []).filter((confirmation) =>
      confirmation > revision || sideOf(confirmation) !== sideOf(revision)
    ).map((confirmation) => [revision, confirmation])
  );
  const last = lastConclusion(chain)?.step ?? 0;
  const other = findLastKept(
    chain,
    ({ done, step }) => done === true && sideOf(step) !== sideOf(last),
  );
  const conclusions = other ? [other.step, last] : [];
  const restsOnOther = conclusions.some((number) =>
    chain.steps[number]?.because?.some((premise) => conclusions.includes(premise))
  );
  return [...verdicts, ...restsOnOther ? [] : [conclusions]]
    .map((group) => group.filter((number) => isUnrevised(standing, number)));
}

/** Each step in a conflict, with a step that it conflicts with. */
export function conflictsOf(standing: Standing): Map<number, number> {
  const conflicts = new Map<number, number>();
  for (const group of [...rivalVersions(standing), ...mergedDisagreements(standing)]) {
    if (group.length < 2) continue;
    const latestFirst = group.toSorted((a, b) =>
      placeOf(standing.chain, b) - placeOf(standing.chain, a)
    );
    const [latest = 0, previous = 0] = latestFirst;
    const upheld = latestFirst.find((number) =>
      confirmedAt(standing, number) > placeOf(standing.chain, latest)
    );
    for (const number of group) {
      if (number !== upheld) {
        conflicts.set(number, upheld ?? (number === latest ? previous : latest));
      }
    }
  }
  return conflicts;
}
