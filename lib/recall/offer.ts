/** The words of an offer of earlier notes. */
import { oneLine, toJson } from "../base/text/safe.ts";
import { byteLength, cutEnd } from "../base/text/shorten.ts";
import { dayOf } from "../base/text/wording.ts";
import type { Note } from "./notes.ts";
import { excerptOf } from "./excerpt.ts";

export const MOST_OFFERED = 3;
const OFFER_BYTES = 790;
const GOAL_BYTES = 110;
/** A note's claim is quoted if the note has more room than this, in at most this share of it. */
const CLAIM = { leastRoom: 150, share: 0.4, mostBytes: 120 };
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

/** The bytes that a text takes inside a JSON string. */
function jsonBytes(text: string): number {
  return byteLength(toJson(text)) - '""'.length;
}

function leadOf({ address, note, goal, caveats }: Offered): string {
  // A finding that rules something out is still called a finding.
  const name = note.role === "dead end" && note.kind !== "dead-end" ? note.kind : note.role;
  const facts = [oneLine(address), name, dayOf(note.at), ...caveats];
  if (goal) facts.push(`for the goal '${cutEnd(oneLine(goal), GOAL_BYTES)}'`);
  return ` [${facts.join(", ")}] `;
}

function noteText(
  { text, respondsTo }: Note,
  weights: ReadonlyMap<string, number>,
  room: number,
): string {
  const claimBytes = Math.min(CLAIM.mostBytes, room * CLAIM.share);
  const hasClaim = respondsTo !== undefined && room > CLAIM.leastRoom;
  const lead = hasClaim ? `Rules out '${excerptOf(respondsTo, weights, claimBytes)}': ` : "";
  let shown = lead + excerptOf(text, weights, room - byteLength(lead));
  while (jsonBytes(shown) > room) shown = cutEnd(shown, byteLength(shown) - 1);
  return shown;
}

/** One line of at most 800 bytes, as JSON too. */
export function offerText(
  offered: readonly Offered[],
  weights: ReadonlyMap<string, number>,
): string {
  let room = OFFER_BYTES - jsonBytes(INTRODUCTION + offered.map(leadOf).join(""));
  // The shortest goes first, so that what it leaves of its share goes to the others.
  const bySize = offered.toSorted((a, b) => a.note.text.length - b.note.text.length);
  const texts = new Map<Offered, string>();
  for (const offer of bySize) {
    const text = noteText(offer.note, weights, Math.floor(room / (offered.length - texts.size)));
    texts.set(offer, text);
    room -= jsonBytes(text);
  }
  return INTRODUCTION + offered.map((offer) => leadOf(offer) + texts.get(offer)).join("");
}
