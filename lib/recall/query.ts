/** What was just said, as earlier notes are held against it. A term is known by its place in `terms`. */
import { sentencesOf } from "../base/text/sentences.ts";
import { EVERYDAY, isCoinage, weightOf } from "./term_weight.ts";
import { compoundsIn, termsOf } from "../base/text/terms.ts";

const MOST_CHARACTERS = 6000;
const MOST_TERMS = 300;

/** Such as `src/db/pool.ts:18`. Pasted errors are full of them, and so are notes on anything. */
const PATH = /\w\/\w|\.[a-z]{1,4}[:(]\d/;
const ONLY_IN_PATHS = 0.4;
const JOINING = 0.15;

/** A longer word that a term is only a part of. */
export interface Whole {
  place: number;
  /** As in `GraphQL`, and not as in `lock-file`. */
  isOneWord: boolean;
}

export class Query {
  readonly terms: string[];
  readonly weights: number[];
  /** Each sentence's terms. */
  readonly sentences: number[][];
  readonly wholes: (Whole | undefined)[] = [];
  readonly #phrases = new Set<string>();

  constructor(said: string) {
    const text = said.slice(0, MOST_CHARACTERS);
    const sentences = sentencesOf(text).map(({ text }) => termsOf(text, true));
    this.terms = [...new Set(sentences.flat())].slice(0, MOST_TERMS);
    const prose = termsOf(text.split(/\s+/).filter((word) => !PATH.test(word)).join(" "), true);
    this.weights = this.terms.map((term) =>
      weightOf(term) * (prose.includes(term) ? 1 : ONLY_IN_PATHS)
    );
    this.sentences = sentences.map((terms) => {
      const places = terms.map((term) => this.terms.indexOf(term));
      places.forEach((place, at) => this.#phrases.add(`${places[at - 1]} ${place}`));
      return distinct(places);
    });
    compoundsIn(text).forEach(({ whole, isOneWord }, part) => {
      const at = this.terms.indexOf(part);
      if (at >= 0) this.wholes[at] = { place: this.terms.indexOf(whole), isOneWord };
    });
    this.#weighCompounds();
  }

  /** No list has `re-run`, but it is hardly rarer than `run`. */
  #weighCompounds(): void {
    const ofParts = new Map<number, number>();
    this.wholes.forEach((whole, part) => {
      if (!whole || whole.isOneWord || whole.place < 0) return;
      ofParts.set(whole.place, (ofParts.get(whole.place) ?? JOINING) + (this.weights[part] ?? 0));
    });
    ofParts.forEach((most, place) =>
      this.weights[place] = Math.min(most, this.weights[place] ?? 0)
    );
  }

  isDistinctive(place: number): boolean {
    return (this.weights[place] ?? 0) > EVERYDAY;
  }

  /** Not counting what is only a path, a compound or a part of one. */
  isCoinage(place: number): boolean {
    return (this.weights[place] ?? 0) > 1 && isCoinage(this.terms[place] ?? "") &&
      !this.wholes[place] && !this.wholes.some((whole) => whole?.place === place);
  }

  hasPhrase(first: number, second: number): boolean {
    return first >= 0 && second >= 0 && first !== second && this.#phrases.has(`${first} ${second}`);
  }
}

/** Each place once, without the -1 that stands for any other term. */
export function distinct(places: readonly number[]): number[] {
  return [...new Set(places)].filter((place) => place >= 0);
}
