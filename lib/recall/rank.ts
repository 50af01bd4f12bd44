/** Ranking a scan's candidates with MiniSearch's BM25. It is handed only the question's terms, so it has nothing else to load. */
import MiniSearch, { type AsPlainObject } from "minisearch";
import { type Candidate, rarity, type Scan } from "./index.ts";
import { type NoteKind, type Role, ROLES } from "./notes.ts";

const MOST_RANKED = 150;
const OPENING_WEIGHT = 0.6;
const WEIGHTS = new Map<Role, number>(ROLES);

/** Best first. Of two that score alike, the one in the earlier segment. */
export function rankNotes(
  scanned: Scan,
  wanted: number,
  isWanted: (role: Role, kind: NoteKind | undefined) => boolean,
): Candidate[] {
  const listed = scanned.shortlist(
    scanned.frequencies.map((frequency) => rarity(frequency, scanned.notes)),
    Math.max(wanted, MOST_RANKED),
    (weight, role, kind) => isWanted(role, kind) ? weight * (WEIGHTS.get(role) ?? 1) : 0,
  );
  const countsIn = (field: (candidate: Candidate) => number[]): Record<number, number>[] => {
    const postings = scanned.frequencies.map((): Record<number, number> => ({}));
    listed.forEach((candidate, id) => {
      field(candidate).forEach((term) => {
        const counts = term >= 0 && postings[term];
        if (counts) counts[id] = (counts[id] ?? 0) + 1;
      });
    });
    return postings;
  };
  const postings = countsIn(({ terms }) => terms);
  const openings = countsIn(({ terms, firstLine }) => terms.slice(0, firstLine));
  const index: AsPlainObject = {
    documentCount: scanned.notes,
    nextId: listed.length,
    documentIds: { ...listed.map((_, id) => id) },
    fieldIds: { text: 0, opening: 1 },
    fieldLength: Object.fromEntries(listed.map(({ terms }, id) => [id, [terms.length, 1]])),
    averageFieldLength: [scanned.length / (scanned.notes || 1), 1],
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
