/** Whether an earlier note bears on what was just said. A wrong offer costs more than a missed one. */
import { sentencesOf } from "../base/text/sentences.ts";
import type { Candidate } from "./index.ts";
import { EVERYDAY, weightOf } from "./telling.ts";
import { partsOfCompounds, termsOf } from "./terms.ts";

const MOST_CHARACTERS = 6000;
const MOST_TERMS = 300;
/** Else `ClickHouse` would count as three words. */
const PART_OF_COMPOUND = 0.6;

/** A logistic regression on the sets in bench/offers/tuning/, alone and pooled. An offer needs over 0. */
const WEIGHTS = {
  inOneSentence: 1.54,
  inAll: 0.89,
  inOpening: 0.85,
  inGoal: 2.14,
  inPhrase: 0.71,
  // The more is said, the more words are shared by luck.
  cueLength: 0.76,
  noteLength: 2.3,
  projectLength: 0.55,
  bias: 3.95,
};
const OPENING_TERMS = 8;
const SHORT_NOTE_TERMS = 36;
const SMALL_PROJECT_TERMS = 1000;
/** Two words are enough, however common, where they are this much of the telling ones. */
const MOST_OF_IT = 0.6;

function excess(count: number, usual: number): number {
  return count > usual ? Math.log(count / usual) : 0;
}

/** A text that notes are held against. Its terms are known by their places in `terms`. */
export class Cue {
  readonly terms: string[];
  readonly weights: number[];
  /** How many of them are more than everyday words. */
  readonly telling: number;
  readonly #sentences: Set<number>[];
  readonly #phrases = new Set<number>();
  readonly #weight: number;

  /** `leastShare` is how much of one of its sentences a note must have. */
  constructor(whole: string, readonly leastShare = 0) {
    const text = whole.slice(0, MOST_CHARACTERS);
    const sentences = sentencesOf(text).map(({ text }) => termsOf(text, true));
    const parts = partsOfCompounds(text);
    this.terms = [...new Set(sentences.flat())].slice(0, MOST_TERMS);
    this.weights = this.terms.map((term) =>
      weightOf(term) * (parts.has(term) ? PART_OF_COMPOUND : 1)
    );
    this.telling = this.weights.filter((weight) => weight > EVERYDAY).length;
    this.#weight = this.#sum(this.terms.map((_, place) => place));
    this.#sentences = sentences.map((terms) => {
      const places = terms.map((term) => this.terms.indexOf(term));
      places.forEach((place, at) => this.#phrases.add(phraseKey(places[at - 1] ?? -1, place)));
      return new Set(places);
    });
  }

  #sum(places: readonly number[]): number {
    return places.reduce((sum, place) => sum + (this.weights[place] ?? 0), 0);
  }

  #distinct(places: readonly number[]): number[] {
    return places.filter((place, at) => place >= 0 && places.indexOf(place) === at);
  }

  isTelling(place: number): boolean {
    return (this.weights[place] ?? 0) > EVERYDAY;
  }

  /** The weight of the best two words that stand together in both. */
  #phrase(terms: readonly number[]): number {
    return terms.reduce((best, place, at) => {
      const before = terms[at - 1] ?? -1;
      const isPhrase = place >= 0 && before >= 0 && before !== place &&
        this.#phrases.has(phraseKey(before, place));
      return isPhrase ? Math.max(best, this.#sum([before, place])) : best;
    }, 0);
  }

  /** A rough `bearing`, from the weights that a note of this length and its chain's goal share. */
  promise(weight: number, goalWeight: number, length: number): number {
    return Math.exp(
      3 * Math.min(5, weight) + Math.min(2, goalWeight) -
        WEIGHTS.noteLength * excess(length, SHORT_NOTE_TERMS),
    );
  }

  /** How strongly a note bears on the cue: 0 if not enough. `length` is that of all the notes, in terms. */
  bearing({ terms, beforeClaim }: Candidate, goal: readonly number[], length: number): number {
    const shared = this.#distinct(terms);
    if (!shared.some((place) => this.isTelling(place))) return 0;
    const inAll = this.#sum(shared);
    const inOneSentence = this.#sentences.reduce((best, sentence) => {
      const weight = this.#sum(shared.filter((place) => sentence.has(place)));
      const isEnough = weight > best &&
        (this.leastShare === 0 || weight >= this.#sum([...sentence]) * this.leastShare);
      return isEnough ? weight : best;
    }, 0);
    if (inOneSentence === 0) return 0;
    const opening = terms.slice(0, Math.min(OPENING_TERMS, beforeClaim))
      .concat(terms.slice(beforeClaim, beforeClaim + OPENING_TERMS));
    const inGoalAlone = this.#distinct(goal).filter((place) => !shared.includes(place));
    const luck = WEIGHTS.noteLength * excess(beforeClaim, SHORT_NOTE_TERMS) +
      WEIGHTS.projectLength * excess(length, SMALL_PROJECT_TERMS);
    const score = WEIGHTS.inOneSentence * Math.min(4, inOneSentence) +
      WEIGHTS.inAll * Math.min(5, inAll) +
      WEIGHTS.inOpening * Math.min(2, this.#sum(this.#distinct(opening))) +
      WEIGHTS.inGoal * Math.min(2, this.#sum(inGoalAlone)) +
      WEIGHTS.inPhrase * this.#phrase(terms) -
      WEIGHTS.cueLength * Math.log(1 + this.#weight) - luck - WEIGHTS.bias;
    const telling = shared.filter((place) => this.isTelling(place)).length;
    const isMostOfIt = luck < 1 && telling > 1 && telling >= this.telling * MOST_OF_IT;
    return Math.max(score, isMostOfIt ? 0.1 : 0);
  }
}

function phraseKey(first: number, second: number): number {
  return first * (MOST_TERMS + 1) + second;
}
