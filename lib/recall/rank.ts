/** Ranking a scan's candidates with MiniSearch's BM25. It is handed only the question's terms, so it has nothing else to load. */
import MiniSearch, { type AsPlainObject } from "minisearch";
import { type Candidate, rarity, type Scan } from "./index.ts";
import { type Role, ROLES } from "./notes.ts";

const MOST_RANKED = 300;
const OPENING_WEIGHT = 0.6;
const WEIGHTS = new Map<Role, number>(ROLES);

/** The candidates that have the rarest of the terms, as far as that shows without counting them. */
function shortlist({ candidates, notes, frequencies }: Scan, most: number): Candidate[] {
  if (candidates.length <= most) return candidates;
  const rarities = frequencies.map((frequency) => rarity(frequency, notes));
  const promises = Float64Array.from(candidates, ({ found, role }) => {
    let promise = 0;
    for (let at = 0; at < found.length; at++) {
      if (found.indexOf(found[at] ?? 0) === at) promise += rarities[found[at] ?? 0] ?? 0;
    }
    return promise * (WEIGHTS.get(role) ?? 1);
  });
  const least = promises.toSorted().at(-most) ?? 0;
  const above = candidates.filter((_, at) => (promises[at] ?? 0) > least);
  return above.concat(
    candidates.filter((_, at) => promises[at] === least).slice(0, most - above.length),
  );
}

/** Best first. Of two that score alike, the one in the earlier segment. */
export function rankCandidates(scanned: Scan, wanted: number): Candidate[] {
  const listed = shortlist(scanned, Math.max(wanted, MOST_RANKED));
  const countsIn = (field: (candidate: Candidate) => number[]): Record<number, number>[] => {
    const postings = scanned.frequencies.map((): Record<number, number> => ({}));
    listed.forEach((candidate, id) => {
      for (const term of field(candidate)) {
        const counts = postings[term] ?? {};
        counts[id] = (counts[id] ?? 0) + 1;
      }
    });
    return postings;
  };
  const postings = countsIn(({ found }) => found);
  const openings = countsIn(({ found, inOpening }) => found.slice(0, inOpening));
  const index: AsPlainObject = {
    documentCount: scanned.notes,
    nextId: listed.length,
    documentIds: { ...listed.map((_, id) => id) },
    fieldIds: { text: 0, opening: 1 },
    fieldLength: Object.fromEntries(listed.map(({ length }, id) => [id, [length, 1]])),
    averageFieldLength: [scanned.meanLength, 1],
    storedFields: {},
    index: postings.map((counts, term) => [String(term), { 0: counts, 1: openings[term] ?? {} }]),
    serializationVersion: 2,
  };
  const results = MiniSearch.loadJS(index, { fields: ["text", "opening"] }).search(
    postings.map((_, term) => term).join(" "),
    {
      boost: { opening: OPENING_WEIGHT },
      boostDocument: (id: number) => WEIGHTS.get(listed[id]?.role ?? "note") ?? 1,
      // It would judge a term's rarity by the shortlist alone.
      boostTerm: (_, term) =>
        rarity(scanned.frequencies[term] ?? 0, scanned.notes) /
        rarity(Object.keys(postings[term] ?? {}).length, scanned.notes),
    },
  );
  return results.sort((a, b) => b.score - a.score || a.id - b.id).flatMap(({ id }) =>
    listed[id] ?? []
  );
}
