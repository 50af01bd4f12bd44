/** What one note has in common with a query, as numbers. Words count by their weights, up to a limit. */
import { distinct, type Query } from "./query.ts";
import type { Candidate, Scan } from "./index.ts";

export interface Features {
  /** The query's words that the note has: in all, of the query's best sentence, and of those close together. */
  inAll: number;
  inSentence: number;
  together: number;
  /** Of the shared words: those that open the note, and those that its goal has too. */
  inOpening: number;
  inGoalToo: number;
  /** How many are coinages, such as `bsdiff`, that hardly another note has. */
  coinages: number;

  /** 1 if such a coinage opens the note: it is about just that. */
  opensWithCoinage: number;
  /** How many pairs stand side by side in both. */
  phrases: number;
  /** Of the query's other words: those that the note's goal has, and those that the rest of its chain has. */
  inGoal: number;
  inChain: number;
  /** How much of the query the whole chain has. */
  chainShare: number;
  /** The sentence is about something else: it has words that no note has. */
  unheardOf: number;

  /** Logarithms, since the more is said, the more words are shared by luck. */
  sentenceLength: number;
  queryLength: number;
  meanNoteLength: number;
  notes: number;
}

/** A longer note is too long to be offered for what its end says. */
const MOST_TERMS = 1500;
const OPENING_TERMS = 8;
const CLOSE_TERMS = 12;
/** A word that no more notes than this have singles them out. */
const FEW_NOTES = 2;
const USUAL = { shortNoteTerms: 36, noteTerms: 20, notes: 50, fewestNotes: 10, mostNotes: 600 };
/** A word that many of the project's chains have says less: its weight goes by this power of their number. */
const SPREAD = { power: -0.15, mostChains: 10 };
/** What a part of a word keeps of its weight, so that `GraphQL` does not count as three words. */
const PART = { alone: 0.75, withWhole: 0.3, withOneWord: 0 };

function excess(count: number, usual: number): number {
  return count > usual ? Math.log(count / usual) : 0;
}

export function noteLength(terms: number): number {
  return excess(terms, USUAL.shortNoteTerms);
}

function sum(weights: readonly number[], places: readonly number[]): number {
  return places.reduce((total, place) => total + (weights[place] ?? 0), 0);
}

/** One query, against the notes of one project. */
export class Comparison {
  readonly weights: number[];

  /** `leastShare` is how much of one of the query's sentences a note must have. */
  constructor(readonly query: Query, readonly scanned: Scan, readonly leastShare = 0) {
    this.weights = query.weights.map((weight, place) =>
      weight * Math.min(scanned.chainCounts[place] || 1, SPREAD.mostChains) ** SPREAD.power
    );
  }

  #weightsWhere(shared: readonly number[]): number[] {
    return this.weights.map((weight, place) => {
      const whole = this.query.wholes[place];
      if (!whole) return weight;
      if (!shared.includes(whole.place)) return weight * PART.alone;
      return weight * (whole.isOneWord ? PART.withOneWord : PART.withWhole);
    });
  }

  #bestSentence(weights: number[], shared: readonly number[]): number[] | undefined {
    let most = 0;
    let best: number[] | undefined;
    for (const sentence of this.query.sentences) {
      const weight = sum(weights, sentence.filter((place) => shared.includes(place)));
      if (weight <= most || weight < sum(weights, sentence) * this.leastShare) continue;
      most = weight;
      best = sentence;
    }
    return best;
  }

  #isRare(place: number): boolean {
    return (this.scanned.frequencies[place] ?? 0) <= FEW_NOTES;
  }

  /** One distinctive word that few notes have, or one with another, which may be the goal's. */
  #tellsEnough(shared: readonly number[], goal: readonly number[]): boolean {
    const distinctive = (place: number): boolean => this.query.isDistinctive(place);
    const first = shared.find(distinctive);
    return first !== undefined &&
      (this.#isRare(first) ||
        shared.concat(goal).some((place) => place !== first && distinctive(place)));
  }

  /** `undefined` if they share too little. Without `hasContext`, its goal and chain do not count. */
  featuresOf(note: Candidate, hasContext: boolean): Features | undefined {
    const { beforeClaim, chain } = note;
    const terms = note.terms.slice(0, MOST_TERMS);
    const { query, scanned } = this;
    const shared = distinct(terms);
    const goal = hasContext ? scanned.termsOfGoal(chain) : [];
    const weights = this.#weightsWhere(shared);
    const sentence = this.#tellsEnough(shared, goal) && this.#bestSentence(weights, shared);
    if (!sentence) return undefined;
    const upTo = (most: number, places: readonly number[]): number =>
      Math.min(most, sum(weights, places));
    const isOther = (place: number): boolean => !shared.includes(place);
    const inSentence = terms.map((place) => sentence.includes(place) ? place : -1);
    const closeTo = (place: number, at: number): number =>
      place < 0 ? 0 : upTo(4, distinct(inSentence.slice(at, at + CLOSE_TERMS)));
    const coinages = distinct(inSentence).filter((place) =>
      this.#isRare(place) && query.isCoinage(place)
    );
    const phrases = terms.filter((place, at) => query.hasPhrase(terms[at - 1] ?? -1, place));
    const inChain = hasContext ? scanned.termsOfChain(chain) : shared;
    const unheardOf = sentence.filter((place) =>
      !scanned.frequencies[place] && (weights[place] ?? 0) > 0.6
    );
    const queryWeight = weights.reduce((total, weight) => total + weight);
    return {
      inAll: upTo(5, shared),
      inSentence: upTo(4, distinct(inSentence)),
      together: inSentence.reduce((most, place, at) => Math.max(most, closeTo(place, at)), 0),
      inOpening: upTo(2, distinct(terms.slice(0, Math.min(OPENING_TERMS, beforeClaim)))),
      inGoalToo: upTo(2, goal.filter((place) => !isOther(place))),
      coinages: Math.min(2, coinages.length),

      opensWithCoinage: Number(
        terms.slice(0, Math.min(OPENING_TERMS, beforeClaim)).some((place) =>
          coinages.includes(place)
        ),
      ),
      phrases: Math.min(3, distinct(phrases).length),
      inGoal: upTo(2, goal.filter(isOther)),
      inChain: upTo(3, inChain.filter((place) => isOther(place) && !goal.includes(place))),
      chainShare: sum(weights, inChain) / queryWeight,
      unheardOf: upTo(3, unheardOf),

      sentenceLength: Math.log(1 + sum(weights, sentence)),
      queryLength: Math.log(1 + queryWeight),

      meanNoteLength: excess(scanned.length / scanned.notes, USUAL.noteTerms),
      notes: Math.log(
        Math.min(USUAL.mostNotes, Math.max(USUAL.fewestNotes, scanned.notes)) / USUAL.notes,
      ),
    };
  }
}
