/** The words of an offer of earlier notes. */
import { oneLine, toJson } from "../base/text/safe.ts";
import { byteLength, cutEnd } from "../base/text/shorten.ts";
import type { Query } from "./query.ts";
import type { Note } from "./notes.ts";
import { passageOf } from "./passage.ts";

export const MOST_OFFERED = 3;
const OFFER_BYTES = 790;
const INTRODUCTION = "Earlier notes, which may be out of date:";

export interface Offered {
  /** `CHAIN:N`, or a thought's id in place of N. */
  address: string;
  note: Note;
  /** What a dead end failed for. For another goal, it may be the right way. */
  goal?: string;
  /** What the reader must know besides, such as that its evidence has changed. */
  caveats: string[];
}

function jsonBytes(text: string): number {
  return byteLength(toJson(text));
}

/** One line of at most 800 bytes, as JSON too. */
export function offerText(offered: readonly Offered[], query: Query): string {
  const weights = new Map(query.terms.map((term, place) => [term, query.weights[place] ?? 0]));
  const leads = offered.map(({ address, note, goal, caveats }) =>
    ` [${oneLine(address)}, ${
      [
        note.role === "dead end" && note.kind !== "dead-end" ? note.kind : note.role,
        note.at.slice(0, 10),
        ...caveats,
        ...goal ? [`for the goal '${cutEnd(oneLine(goal.slice(0, 300)), 110)}'`] : [],
      ].join(", ")
    }] `
  );
  let room = OFFER_BYTES - jsonBytes(INTRODUCTION + leads.join(""));
  // The shortest first, so that what it leaves of its share goes to the others.
  const bySize = offered.toSorted((a, b) => a.note.text.length - b.note.text.length);
  const texts = new Map(bySize.map((offer, place) => {
    const share = Math.floor(room / (offered.length - place));
    const { text, claim } = offer.note;
    const needsClaim = claim !== undefined && share > 150;
    const lead = needsClaim
      ? `Rules out '${passageOf(claim, weights, Math.min(120, share * 0.4))}': `
      : "";
    let passage = lead + passageOf(text, weights, share - byteLength(lead));
    while (jsonBytes(passage) - 2 > share) passage = cutEnd(passage, byteLength(passage) - 8);
    room -= jsonBytes(passage) - 2;
    return [offer, passage];
  }));
  return INTRODUCTION +
    offered.map((offer, place) => `${leads[place]}${texts.get(offer)}`).join("");
}
