/** The order in which the brief's bytes are given out. docs/brief.md says the same in words. */

/** How many bytes each of an entry's texts may have. */
export const SENTENCES = 160;
const SHORT_PARAGRAPH = 320;
export const PARAGRAPH = 600;
const PAGE = 1800;
const WHOLE = Infinity;

export interface Forms {
  short: number;
  full: number;
  /** Any more entries of the kind wait until every group has had its turn. */
  mostAtFirst?: number;
}

/** Each group's entries get their short forms, and then their full ones, before the next group's turn. */
export const GROUPS = [
  {
    "goal": { short: SENTENCES, full: PARAGRAPH },
    "constraint": { short: SENTENCES, full: WHOLE },
    "conclusion": { short: SENTENCES, full: PAGE },
    "next": { short: SENTENCES, full: PAGE },
  },
  {
    "dead end": { short: SENTENCES, full: PARAGRAPH },
    "recap": { short: SENTENCES, full: PAGE },
    "latest decision": { short: SENTENCES, full: PARAGRAPH },
  },
  {
    "request": { short: PARAGRAPH, full: PARAGRAPH },
    "lasting note": { short: PARAGRAPH, full: PARAGRAPH },
    "state": { short: SENTENCES, full: PARAGRAPH },
    "earlier words": { short: SHORT_PARAGRAPH, full: PARAGRAPH },
  },
  {
    "next part": { short: SENTENCES, full: PARAGRAPH },
    "decision": { short: SENTENCES, full: PARAGRAPH },
    "unsettled": { short: SENTENCES, full: PARAGRAPH },
    "reason": { short: SENTENCES, full: SHORT_PARAGRAPH },
    "plan": { short: SENTENCES, full: PARAGRAPH, mostAtFirst: 20 },
  },
  {
    "first or last step": { short: PARAGRAPH, full: PAGE },
    "summing up": { short: PARAGRAPH, full: PAGE },
    "finding": { short: SENTENCES, full: PARAGRAPH },
    "other step": { short: SENTENCES, full: PARAGRAPH },
  },
] as const satisfies Record<string, Forms>[];

type KeysOfEach<Union> = Union extends unknown ? keyof Union : never;

/** What an entry is to the reader. */
export type EntryKind = KeysOfEach<typeof GROUPS[number]>;

/** Beside a chain, the work so far takes only this share of the room that is left when its turn comes. */
export const WORK = { group: 2, share: 0.5 };
