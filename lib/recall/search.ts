/** One question against an index. The index rules out what it can, and the rest is read and checked. */

import { MINUTE } from "../base/limits.ts";
import { termsOf } from "../base/text/terms.ts";
import { basename } from "../platform/path.ts";
import { fileKey, type Locator, type Passage } from "./passage.ts";
import { exactMatcher, isSameFile, namesFile, type Question } from "./question.ts";
import { type Ranked, Ranking } from "./rank.ts";
import { MOST_TERMS, PassageIndex, type Source } from "./segment.ts";

/** A source that can give its passages back. One may have gone since it was indexed. */
export interface ReadableSource<P extends Passage> extends Source {
  read(locator: Required<Locator>): Promise<P | undefined>;
}

export interface LoadedPassage<P extends Passage> extends Ranked {
  passage: P;
  /** Whether it holds the question word for word. */
  isExact: boolean;
}

export class Search<P extends Passage, S extends ReadableSource<P> = ReadableSource<P>> {
  readonly index: PassageIndex<S>;
  readonly ranking: Ranking;
  /** What each of the question's terms is worth. */
  readonly weights: Map<string, number>;
  readonly #isExact: (text: string) => boolean;
  /** For each passage, whether it has the name of the file that is asked about. */
  readonly #hasFileName: Int32Array | undefined;

  constructor(sources: readonly S[], readonly asked: Question) {
    const { question, path } = asked;
    const terms = [...new Set(termsOf(question, true))].slice(0, MOST_TERMS);
    this.index = new PassageIndex(sources);
    this.ranking = new Ranking(this.index, terms);
    this.weights = new Map(terms.map((term, index) => [term, this.ranking.weights[index] ?? 0]));
    this.#isExact = exactMatcher(question);
    if (path) {
      this.#hasFileName = this.index.matches([fileKey(path), ...termsOf(basename(path)).slice(-1)]);
    }
  }

  #mayBeInScope(passage: number): boolean {
    const { since = 0, until = Infinity } = this.asked;
    const time = this.index.time(passage);
    return time + MINUTE > since && time <= until && this.#hasFileName?.[passage] !== 0;
  }

  #isInScope({ text, paths = [] }: P): boolean {
    const { path } = this.asked;
    return !path || namesFile(text, path) || paths.some((other) => isSameFile(other, path));
  }

  async load({ passageIndex, score }: Ranked): Promise<LoadedPassage<P> | undefined> {
    const passage = await this.index.source(passageIndex).read(this.index.locator(passageIndex));
    return passage && { passageIndex, score, passage, isExact: this.#isExact(passage.text) };
  }

  async #loadInScope(ranked: readonly Ranked[], most: number): Promise<LoadedPassage<P>[]> {
    const found: LoadedPassage<P>[] = [];
    for (const each of ranked) {
      if (found.length >= most) break;
      const loaded = await this.load(each);
      if (loaded && this.#isInScope(loaded.passage)) found.push(loaded);
    }
    return found;
  }

  /** The latest wanted passages, whatever their words. */
  latest(most: number, isWanted: (passage: number) => boolean): Promise<LoadedPassage<P>[]> {
    const { index } = this;
    const inScope = index.filter((passage) => this.#mayBeInScope(passage) && isWanted(passage));
    inScope.sort((a, b) => index.time(b) - index.time(a) || b - a);
    return this.#loadInScope(inScope.map((passageIndex) => ({ passageIndex, score: 1 })), most);
  }

  /** The best wanted passages, with those that hold the very words first. With no question, the latest. */
  async best(most: number, isWanted: (passage: number) => boolean): Promise<LoadedPassage<P>[]> {
    if (this.asked.question === "") return this.latest(most, isWanted);
    const ranked = this.ranking.best((passage) => this.#mayBeInScope(passage) && isWanted(passage));
    const found = await this.#loadInScope(ranked, most);
    return found.sort((a, b) => Number(b.isExact) - Number(a.isExact));
  }
}
