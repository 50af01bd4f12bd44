/** Ranking passages against a question. An answer often lacks the question's words, so its surroundings count. */

import { ROLE_WEIGHTS } from "./passage.ts";
import { rarityOf } from "./rarity.ts";
import { hasTerm, type PassageIndex } from "./segment.ts";

/** What a term is worth that the passage lacks but its prompt, its neighbours or its source has. */
const SURROUNDINGS = { prompt: 0.6, neighbours: 0.35, source: 0.4 };
const NEIGHBOURS_EACH_WAY = 2;
/** An aside is seldom the answer, and a prompt mostly asks. */
const FACTORS = { aside: 0.8, prompt: 0.75 };
/** A remark of a few words says little. Its factor grows from the least to 1, at this many terms. */
const BREVITY = { leastFactor: 0.6, fullTerms: 20 };
/** A term counts about half towards its source being on the topic if one passage in this many has it. */
const USUAL_SPACING = 40;
/** How much a long passage is held against its length, as BM25's `b`. */
const LENGTH_EFFECT = 0.15;
/** A passage that is shorter than this share of the mean gains no more by it. */
const SHORTEST_LENGTH = 0.6;
/** An everyday word says little, though one project may seldom use it. Its weight goes by this power of its rarity. */
const RARITY_EXPONENT = 0.3;
/** BM25 adds this to its counts, so that none is zero. */
const SMOOTHING = 0.5;

export interface Ranked {
  passageIndex: number;
  score: number;
}

function idf(frequency: number, passages: number): number {
  return Math.log(1 + (passages - frequency + SMOOTHING) / (frequency + SMOOTHING));
}

export class Ranking {
  /** For each passage, the terms that it has, as bits. */
  readonly matches: Int32Array;
  /** For each term, how many passages have it, and what it is worth. */
  readonly frequencies: number[];
  readonly weights: number[];
  /** For each source, how much it is about the question. */
  readonly #topics: number[];
  readonly #knownWeights = new Map<number, number>();

  /** `isEnough` says of some terms, as bits, whether they count as a match at all. */
  constructor(
    readonly index: PassageIndex,
    readonly terms: readonly string[],
    readonly isEnough: (matches: number) => boolean,
  ) {
    this.matches = index.matches(terms);
    const sources = index.sources.map(() => ({ size: 0, counts: terms.map(() => 0) }));
    this.matches.forEach((matches, passage) => {
      const source = sources[index.sourceIndex(passage)];
      if (!source) return;
      source.size++;
      for (let term = 0; matches >> term > 0; term++) {
        if (hasTerm(matches, term)) source.counts[term] = (source.counts[term] ?? 0) + 1;
      }
    });
    this.frequencies = terms.map((_, term) =>
      sources.reduce((sum, { counts }) => sum + (counts[term] ?? 0), 0)
    );
    this.weights = terms.map((text, term) =>
      idf(this.frequencies[term] ?? 0, index.count) * rarityOf(text) ** RARITY_EXPONENT
    );
    this.#topics = sources.map(({ size, counts }) => {
      const saturated = counts.map((count) => count / (count + 1 + size / USUAL_SPACING));
      return saturated.reduce((sum, share, term) => sum + share * (this.weights[term] ?? 0), 0);
    });
  }

  /** What these terms are worth together. */
  weightOf(matches: number): number {
    const weight = this.#knownWeights.get(matches) ??
      this.weights.reduce((sum, each, term) => hasTerm(matches, term) ? sum + each : sum, 0);
    this.#knownWeights.set(matches, weight);
    return weight;
  }

  #inNeighbours(passage: number): number {
    const source = this.index.sourceIndex(passage);
    let matches = 0;
    for (
      let other = passage - NEIGHBOURS_EACH_WAY;
      other <= passage + NEIGHBOURS_EACH_WAY;
      other++
    ) {
      if (this.index.sourceIndex(other) === source) matches |= this.matches[other] ?? 0;
    }
    return matches;
  }

  #score(passage: number, inPrompt: number): number {
    const { index } = this;
    const own = this.matches[passage] ?? 0;
    const length = Math.max(SHORTEST_LENGTH, index.length(passage) / index.meanLength);
    const score = this.weightOf(own) / (1 - LENGTH_EFFECT + LENGTH_EFFECT * length) +
      SURROUNDINGS.prompt * this.weightOf(inPrompt & ~own) +
      SURROUNDINGS.neighbours * this.weightOf(this.#inNeighbours(passage) & ~own & ~inPrompt) +
      SURROUNDINGS.source * (this.#topics[index.sourceIndex(passage)] ?? 0);
    return score * this.#factor(passage);
  }

  #factor(passage: number): number {
    const { index } = this;
    const fullness = Math.min(1, index.length(passage) / BREVITY.fullTerms);
    let factor = BREVITY.leastFactor + (1 - BREVITY.leastFactor) * fullness;
    if (index.isAside(passage)) factor *= FACTORS.aside;
    if (index.opensTask(passage)) factor *= FACTORS.prompt;
    return factor * ROLE_WEIGHTS[index.role(passage)];
  }

  /** The wanted passages that match, or whose prompt does, best first. Of two alike, the later. */
  best(isWanted: (passage: number) => boolean): Ranked[] {
    const { index } = this;
    const ranked: Ranked[] = [];
    let inPrompt = 0;
    this.matches.forEach((own, passageIndex) => {
      const startsSource = index.sourceIndex(passageIndex) !== index.sourceIndex(passageIndex - 1);
      if (index.opensTask(passageIndex)) inPrompt = own;
      else if (startsSource) inPrompt = 0;
      if (!this.isEnough(own | inPrompt) || !isWanted(passageIndex)) return;
      const score = this.#score(passageIndex, inPrompt);
      if (score > 0) ranked.push({ passageIndex, score });
    });
    return ranked.sort((a, b) =>
      b.score - a.score || index.time(b.passageIndex) - index.time(a.passageIndex)
    );
  }
}
