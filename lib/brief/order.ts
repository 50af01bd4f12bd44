/** The order in which the brief's bytes are given out. docs/brief.md says the same in words. */

/** How many bytes each of an entry's texts may have. */
export const LINE_BYTES = 160;
const TWO_LINES_BYTES = 320;
export const PARAGRAPH_BYTES = 600;
const PAGE_BYTES = 1800;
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
    "goal": { short: LINE_BYTES, full: PARAGRAPH_BYTES },
    "constraint": { short: LINE_BYTES, full: WHOLE },
    "conclusion": { short: LINE_BYTES, full: PAGE_BYTES },
    "next": { short: LINE_BYTES, full: PAGE_BYTES },
  },
  {
    "dead end": { short: LINE_BYTES, full: PARAGRAPH_BYTES },
    "recap": { short: LINE_BYTES, full: PAGE_BYTES },
    "latest decision": { short: LINE_BYTES, full: PARAGRAPH_BYTES },
  },
  {
    "request": { short: PARAGRAPH_BYTES, full: PARAGRAPH_BYTES },
    "ending": { short: PARAGRAPH_BYTES, full: PAGE_BYTES },
    "lasting note": { short: PARAGRAPH_BYTES, full: PARAGRAPH_BYTES },
    "state": { short: LINE_BYTES, full: PARAGRAPH_BYTES },
    "earlier words": { short: TWO_LINES_BYTES, full: PARAGRAPH_BYTES },
  },
  {
    // The part of the plan that is to be worked on next.
    "next part": { short: LINE_BYTES, full: PARAGRAPH_BYTES },
    "decision": { short: LINE_BYTES, full: PARAGRAPH_BYTES },
    "unsettled": { short: LINE_BYTES, full: PARAGRAPH_BYTES },
    // A step that a decision or the conclusion rests on.
    "reason": { short: LINE_BYTES, full: TWO_LINES_BYTES },
    "plan": { short: LINE_BYTES, full: PARAGRAPH_BYTES, mostAtFirst: 20 },
  },
  {
    "first or last step": { short: PARAGRAPH_BYTES, full: PAGE_BYTES },
    "summing up": { short: PARAGRAPH_BYTES, full: PAGE_BYTES },
    "finding": { short: LINE_BYTES, full: PARAGRAPH_BYTES },
    "other step": { short: LINE_BYTES, full: PARAGRAPH_BYTES },
  },
] as const satisfies Record<string, Forms>[];

type KeysOfEach<Union> = Union extends unknown ? keyof Union : never;

/** What an entry is to the reader. */
export type EntryKind = KeysOfEach<typeof GROUPS[number]>;

export const WORK_GROUP = GROUPS.findIndex((group) => "request" in group);

/** If later groups have entries, the work so far takes only this share of the room that is left for it. */
export const WORK_SHARE = 0.5;
