/** Whether an earlier note bears on what was just said. A wrong offer costs more than a missed one. */
import { Cue, distinct } from "./cue.ts";
import { type Candidate, Scan } from "./index.ts";

/** The log-odds that each sign adds. bench/README.md says how they were fitted. */
export const WEIGHTS = {
  // The weight of the cue's words that the note has: in all, of the cue's best sentence, of that
  // sentence close together, in the note's opening, and in its goal too.
  inAll: 0.92,
  inSentence: 0.65,
  together: 0.96,
  inOpening: 1.06,
  inGoalToo: 1.32,
  // Pairs of words that stand side by side in both.
  phrases: 1.21,
  // Of its other words, those that the note's goal has, and those that the rest of its chain has.
  inGoal: 2.47,
  inChain: 0.59,
  // That sentence's words that no note has, which show that it is about something else.
  unheardOf: -0.4,
  sentenceLength: 1.72,
  // The more is said, the more words are shared by luck.
  cueLength: -1.8,
  noteLength: -1.56,
  meanNoteLength: -1.04,
  notes: -0.35,
  always: -4.44,
};

type Signs = Record<keyof typeof WEIGHTS, number>;

const OPENING_TERMS = 8;
const RARE_NOTES = 2;
const CLOSE_TERMS = 12;
const SHORT_NOTE_TERMS = 36;
const USUAL = { noteTerms: 20, notes: 50, fewestNotes: 10 };
/** A word that many of the project's chains have says less: its weight goes by this power of their number. */
const SPREAD = -0.15;
/** What a part of a word keeps of its weight, by whether the note has the whole too. */
const PART = { alone: 0.75, withWhole: 0.3, withOneWord: 0 };
/** Two telling words are enough, however common, where they are this much of all that were said. */
const MOST_OF_IT = 0.6;

function excess(count: number, usual: number): number {
  return count > usual ? Math.log(count / usual) : 0;
}

function sum(weights: readonly number[], places: readonly number[]): number {
  return places.reduce((total, place) => total + (weights[place] ?? 0), 0);
}

/** One cue, against the notes of one project. */
export class Bearing {
  readonly weights: number[];

  /** `leastShare` is how much of one of the cue's sentences a note must have. */
  constructor(readonly cue: Cue, readonly scanned: Scan, readonly leastShare = 0) {
    this.weights = cue.weights.map((weight, place) =>
      weight * (scanned.chainCounts[place] || 1) ** SPREAD
    );
  }

  /** A rough `of`, above 0, from the weights that a note of this length and its chain's goal share. */
  promise(weight: number, goalWeight: number, length: number): number {
    const luck = WEIGHTS.noteLength * excess(length, SHORT_NOTE_TERMS);
    return 100 + 3 * Math.min(5, weight) + Math.min(2, goalWeight) + luck;
  }

  /** So that `GraphQL` does not count as three words. */
  #weightsWhere(shared: readonly number[]): number[] {
    return this.weights.map((weight, place) => {
      const whole = this.cue.wholes[place];
      if (!whole) return weight;
      if (!shared.includes(whole.place)) return weight * PART.alone;
      return weight * (whole.isOneWord ? PART.withOneWord : PART.withWhole);
    });
  }

  #bestSentence(weights: number[], shared: readonly number[]): number[] | undefined {
    let most = 0;
    let best: number[] | undefined;
    for (const sentence of this.cue.sentences) {
      const weight = sum(weights, sentence.filter((place) => shared.includes(place)));
      if (weight <= most || weight < sum(weights, sentence) * this.leastShare) continue;
      most = weight;
      best = sentence;
    }
    return best;
  }

  /** `undefined` if they share nothing telling. Without `hasContext`, its goal and chain do not count. */
  signsOf({ terms, beforeClaim, chain }: Candidate, hasContext: boolean): Signs | undefined {
    const { cue, scanned } = this;
    const shared = distinct(terms);
    const weights = this.#weightsWhere(shared);
    const sentence = this.#bestSentence(weights, shared);
    if (!sentence || !shared.some((place) => cue.isTelling(place))) return undefined;
    const upTo = (most: number, places: readonly number[]): number =>
      Math.min(most, sum(weights, places));
    const inSentence = terms.map((place) => sentence.includes(place) ? place : -1);
    const closeTo = (place: number, at: number): number =>
      place < 0 ? 0 : upTo(4, distinct(inSentence.slice(at, at + CLOSE_TERMS)));
    const phrases = terms.filter((place, at) => cue.hasPhrase(terms[at - 1] ?? -1, place));
    const goal = hasContext ? scanned.termsOfGoal(chain) : [];
    const rest = hasContext ? scanned.termsOfChain(chain) : [];
    const telling = shared.concat(goal).filter((place) => cue.isTelling(place));
    // One word alone must single the note out.
    if (distinct(telling).length < 2 && (scanned.frequencies[telling[0] ?? 0] ?? 0) > RARE_NOTES) {
      return undefined;
    }
    return {
      inAll: upTo(5, shared),
      inSentence: upTo(4, distinct(inSentence)),
      together: inSentence.reduce((most, place, at) => Math.max(most, closeTo(place, at)), 0),
      inOpening: upTo(2, distinct(terms.slice(0, Math.min(OPENING_TERMS, beforeClaim)))),
      inGoalToo: upTo(2, goal.filter((place) => shared.includes(place))),
      phrases: Math.min(3, distinct(phrases).length),
      inGoal: upTo(2, goal.filter((place) => !shared.includes(place))),
      inChain: upTo(3, rest.filter((place) => !shared.includes(place) && !goal.includes(place))),
      unheardOf: upTo(
        3,
        sentence.filter((place) => !scanned.frequencies[place] && (weights[place] ?? 0) > 0.6),
      ),
      sentenceLength: Math.log(1 + sum(weights, sentence)),
      cueLength: Math.log(weights.reduce((total, weight) => total + weight, 1)),
      noteLength: excess(beforeClaim, SHORT_NOTE_TERMS),
      meanNoteLength: excess(scanned.length / scanned.notes, USUAL.noteTerms),
      notes: Math.log(Math.max(USUAL.fewestNotes, scanned.notes) / USUAL.notes),
      always: 1,
    };
  }

  #isMostOfCue({ terms, beforeClaim }: Candidate): boolean {
    const telling = (places: readonly number[]): number =>
      places.filter((place) => this.cue.isTelling(place) && !this.cue.wholes[place]).length;
    const shared = telling(distinct(terms));
    return shared > 1 && beforeClaim <= SHORT_NOTE_TERMS &&
      shared >= MOST_OF_IT * telling(this.weights.map((_, place) => place));
  }

  /** Above 0 if the note is worth bringing up. */
  of(candidate: Candidate, hasContext: boolean): number {
    const signs = this.signsOf(candidate, hasContext);
    if (!signs) return -Infinity;
    let odds = 0;
    for (const name in signs) odds += signs[name as keyof Signs] * WEIGHTS[name as keyof Signs];
    return odds <= 0 && this.#isMostOfCue(candidate) ? Number.MIN_VALUE : odds;
  }
}
