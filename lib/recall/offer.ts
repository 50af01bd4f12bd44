/** Which earlier notes are worth bringing up unasked. A wrong offer costs more than a missed one. */
import { oneLine, toJson } from "../base/text/safe.ts";
import { sentencesOf } from "../base/text/sentences.ts";
import { byteLength, cutEnd } from "../base/text/shorten.ts";
import type { Note } from "./notes.ts";
import { passageOf } from "./passage.ts";
import { termsOf } from "./terms.ts";

/** Words that any two messages about software may share. */
const EVERYDAY = new Set(termsOf(
  "add new use make get set put go going keep try want need like look see check run fix change update remove move switch replace write read " +
    "show find work start stop back first next last one two way thing time today good bad better think know help sure right take give turn " +
    "code file test error bug issue problem fail build commit push branch user app project function line value name case data default " +
    "could quick small big call page open long simple every few many lot bit since because using used already done wrong idea plan",
));
const EVERYDAY_WEIGHT = 0.35;
const IDEOGRAPH = /^[\u3040-\ud7af]/;
const MOST_TERMS = 300;

/** In telling words. The weights were fitted on the tuning sets in bench/offers/. */
const WEIGHTS = { opening: 0.35, goal: 0.9, phrase: 0.4, name: 0.5, length: 0.5, luck: 1.2 };
const ENOUGH = 1.75;
const OPENING_TERMS = 5;
/** A note longer than this must share more, since it has more to share. */
const SHORT_NOTE_TERMS = 36;
/** Two telling words are enough where they are this much of all that was said. */
const MOST_OF_IT = 0.55;
/** A long text shares many words with any note, by luck. */
const LEAST_OF_IT = 0.22;
/** A step shares many words with any dead end on its subject, without repeating it. */
export const LEAST_OF_A_STEP = 0.4;

/** A capital within a sentence, an identifier, or a number such as an error code. */
const NAME = /(?<=[\w,] )[A-Z]\w+|\b\w{0,40}(?:[a-z][A-Z]|[A-Z]{2}|_|\d{3}|[a-zA-Z]\d)\w*/g;

function phrasesIn(terms: readonly string[]): string[] {
  return terms.slice(1).map((term, index) => `${terms[index]} ${term}`);
}

/** What a note has that a cue might share. Without `passages`, the best is assumed of their order. */
export interface Likeness {
  terms: readonly string[];
  /** How many terms the whole note has. */
  length?: number;
  /** The terms of its text, and of the claim that it rules out, each in order. */
  passages?: readonly (readonly string[])[];
  /** Its chain's goal says what it is about, so these count too. */
  goalTerms?: readonly string[];
}

/** A text that notes are held against, whole and a sentence at a time. */
export class Cue {
  readonly terms: string[];
  readonly weights = new Map<string, number>();
  readonly #names: Set<string>;
  readonly #parts: { terms: Set<string>; phrases: string[]; weight: number }[];

  /** `leastShare` is how much of it, or of one of its sentences, a note must have. */
  constructor(text: string, readonly leastShare = LEAST_OF_IT) {
    const sentences = sentencesOf(text.slice(0, 6000)).map(({ text }) => termsOf(text, true));
    this.terms = [...new Set(sentences.flat())].slice(0, MOST_TERMS);
    this.#names = new Set(termsOf(text.slice(0, 6000).match(NAME)?.join(" ") ?? ""));
    for (const term of this.terms) {
      // A word of Chinese or Japanese is several pairs, and some pairs lie across two words.
      const weight = IDEOGRAPH.test(term)
        ? 0.6
        : EVERYDAY.has(term) || /^(?:\d{1,2}|.)$/.test(term)
        ? EVERYDAY_WEIGHT
        : 1;
      this.weights.set(term, weight);
    }
    this.#parts = [sentences.flat(), ...sentences.length > 1 ? sentences : []].map((all) => {
      const terms = new Set(all);
      return { terms, phrases: phrasesIn(all), weight: this.weightOf(terms) };
    });
  }

  weightOf(terms: Iterable<string>): number {
    let total = 0;
    for (const term of terms) total += this.weights.get(term) ?? 0;
    return total;
  }

  /** How strongly a note bears on the cue: 0 if not enough to bring it up. */
  bearing({ terms, length = 0, passages, goalTerms = [] }: Likeness): number {
    const distinct = new Set(terms);
    const phrases = passages && new Set(passages.flatMap(phrasesIn));
    const opening = passages?.flatMap((passage) => passage.slice(0, OPENING_TERMS));
    const inGoalAlone = new Set(goalTerms.filter((term) => !distinct.has(term)));
    const luck = Math.log(Math.max(1, length / SHORT_NOTE_TERMS));
    let best = 0;
    for (const part of this.#parts) {
      const own = [...distinct].filter((term) => part.terms.has(term));
      if (own.every((term) => (this.weights.get(term) ?? 0) <= EVERYDAY_WEIGHT)) continue;
      const shared = this.weightOf(own);
      const around = Math.min(
        2,
        this.weightOf([...inGoalAlone].filter((term) => part.terms.has(term))),
      );
      const early = Math.min(
        2,
        this.weightOf(own.filter((term) => opening?.includes(term) ?? true)),
      );
      const hasPhrase = own.length > 1 && part.phrases.some((each) => phrases?.has(each) ?? true);
      const score = shared + WEIGHTS.goal * around + WEIGHTS.opening * early +
        WEIGHTS.phrase * Number(hasPhrase) +
        WEIGHTS.name * Number(own.some((term) => this.#names.has(term))) -
        WEIGHTS.length * Math.log(1 + part.weight) - WEIGHTS.luck * luck;
      const isMostOfIt = part === this.#parts[0] &&
        shared >= Math.max(2 + luck, part.weight * MOST_OF_IT);
      const isEnough = score >= ENOUGH && shared + around >= part.weight * this.leastShare;
      if (isEnough || isMostOfIt) best = Math.max(best, score);
    }
    return best;
  }
}

export const MOST_OFFERED = 3;
const OFFER_BYTES = 590;
const INTRODUCTION = "Earlier notes, which may be out of date:";

export interface Offered {
  /** `CHAIN:N`, or a thought's id in place of N. */
  address: string;
  note: Note;
  /** What the reader must know besides, such as that its evidence has changed. */
  caveats: string[];
}

function jsonBytes(text: string): number {
  return byteLength(toJson(text));
}

/** One line of at most 600 bytes, as JSON too. */
export function offerText(offered: readonly Offered[], cue: Cue): string {
  const leads = offered.map(({ address, note, caveats }) =>
    ` [${oneLine(address)}, ${
      [
        note.role === "dead end" && note.kind !== "dead-end" ? note.kind : note.role,
        note.at.slice(0, 10),
        ...caveats,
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
      ? `Rules out '${passageOf(claim, cue.weights, Math.min(120, share * 0.4))}': `
      : "";
    let passage = lead + passageOf(text, cue.weights, share - byteLength(lead));
    while (jsonBytes(passage) - 2 > share) passage = cutEnd(passage, byteLength(passage) - 8);
    room -= jsonBytes(passage) - 2;
    return [offer, passage];
  }));
  return INTRODUCTION +
    offered.map((offer, place) => `${leads[place]}${texts.get(offer)}`).join("");
}
