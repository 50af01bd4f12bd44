/** Ranking notes against a question, by BM25. */

import { type Candidate, rarity, Scan } from "./index.ts";
import { type NoteKind, type Role, ROLES } from "./notes.ts";
import { distinct } from "./query.ts";

const MOST_RANKED = 150;
const OPENING_WEIGHT = 0.6;
const WEIGHTS = new Map<Role, number>(ROLES);
const [SATURATION, LENGTH_EFFECT, FLOOR] = [1.2, 0.7, 0.5];

/** `length` is the text's, over the mean. */
function frequencyScore(count: number, length: number): number {
  return count &&
    FLOOR +
      count * (SATURATION + 1) /
        (count + SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * length));
}

/** Best first. Of two that score alike, the one in the earlier segment. */
export function rankNotes(
  scanned: Scan,
  wanted: number,
  isWanted: (role: Role, kind: NoteKind | undefined) => boolean,
): Candidate[] {
  const rarities = scanned.frequencies.map((frequency) => rarity(frequency, scanned.notes));
  function scoreOf({ terms, firstLine, role }: Candidate): number {
    const found = distinct(terms);
    const sum = found.reduce((total, term) => {
      const countIn = (places: number[]): number => places.filter((place) => place === term).length;
      const inText = frequencyScore(countIn(terms), terms.length * scanned.notes / scanned.length);
      return total +
        (rarities[term] ?? 0) *
          (inText + OPENING_WEIGHT * frequencyScore(countIn(terms.slice(0, firstLine)), 1));
    }, 0);
    return sum * found.length * (WEIGHTS.get(role) ?? 1);
  }
  return scanned.shortlist(
    rarities,
    Math.max(wanted, MOST_RANKED),
    (weight, role, kind) => isWanted(role, kind) ? weight * (WEIGHTS.get(role) ?? 1) : 0,
  )
    .map((note) => ({ note, score: scoreOf(note) })).sort((a, b) => b.score - a.score).map((
      { note },
    ) => note);
}
