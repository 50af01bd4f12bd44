/** One question against an index. The index rules out what it can, and the rest is read and checked. */

import { MINUTE } from "../base/limits.ts";
import { termsOf } from "../base/text/terms.ts";
import { basename } from "../platform/path.ts";
import { fileKeys, type Locator, type Passage } from "./passage.ts";
import {
  exactMatcher,
  isAtOrUnder,
  namesFile,
  type Question,
  wholeWordMatcher,
} from "./question.ts";
import { type Ranked, Ranking } from "./rank.ts";
import { MOST_TERMS, type PassageIndex, type Source } from "./segment.ts";
import { beginningsAsked } from "./word_beginnings.ts";

/** A source that can give its passages back. One may have gone since it was indexed. */
export interface ReadableSource<P extends Passage> extends Source {
  /** The chain or the session, which may have several files. */
  owner: string;
  read(locator: Required<Locator>): Promise<P | undefined>;
}

export interface LoadedPassage<P extends Passage> extends Ranked {
  passage: P;
  /** Whether it holds the question word for word. */
  isExact: boolean;
}

type Filter = (passage: number) => boolean;

/** Returns a test of whether a passage may edit, cite or name a file. */
function fileSieve(index: PassageIndex, path: string): Filter {
  const hasPath = index.hasAll(fileKeys(path));
  const hasName = index.hasAll(termsOf(basename(path)).slice(-1));
  return (passage) => hasPath(passage) || hasName(passage);
}

export class Search<P extends Passage, S extends ReadableSource<P> = ReadableSource<P>> {
  readonly ranking: Ranking;
  /** What each of the question's terms is worth. */
  readonly weights: Map<string, number>;
  readonly #isExact: (text: string) => boolean;
  readonly #mayConcernFile: Filter;

  constructor(readonly index: PassageIndex<S>, readonly asked: Question) {
    const { question, path } = asked;
    const terms = [...new Set(termsOf(question, true).concat(beginningsAsked(question)))].slice(
      0,
      MOST_TERMS,
    );
    this.ranking = new Ranking(index, terms, wholeWordMatcher(question, terms));
    this.weights = new Map(terms.map((term, place) => [term, this.ranking.weights[place] ?? 0]));
    this.#isExact = exactMatcher(question);
    this.#mayConcernFile = path ? fileSieve(index, path) : () => true;
  }

  isInRange(passage: number): boolean {
    const { since = 0, until = Infinity } = this.asked;
    const time = this.index.time(passage);
    return time + MINUTE > since && time <= until;
  }

  #concernsFile({ role, text, paths = [] }: P): boolean {
    const { path } = this.asked;
    if (!path || paths.some((other) => isAtOrUnder(other, path))) return true;
    return role !== "edit" && namesFile(text, path);
  }

  async load(passageIndex: number, score = 1): Promise<LoadedPassage<P> | undefined> {
    const passage = await this.index.source(passageIndex).read(this.index.locator(passageIndex));
    return passage && { passageIndex, score, passage, isExact: this.#isExact(passage.text) };
  }

  /** The latest wanted passages on the file, whatever their words. With `oneEach`, one for each chain or session. */
  async latest(most: number, isWanted: Filter, oneEach?: "oneEach"): Promise<LoadedPassage<P>[]> {
    const { index } = this;
    const candidates = index.filter((passage) =>
      this.#mayConcernFile(passage) && isWanted(passage)
    );
    candidates.sort((a, b) => index.time(b) - index.time(a) || b - a);
    const found: LoadedPassage<P>[] = [];
    const owners = new Set<string>();
    for (const candidate of candidates) {
      if (found.length >= most) break;
      const { owner } = index.source(candidate);
      if (oneEach && owners.has(owner)) continue;
      const loaded = await this.load(candidate);
      if (!loaded || !this.#concernsFile(loaded.passage)) continue;
      found.push(loaded);
      owners.add(owner);
    }
    return found;
  }

  /** An answer seldom names its file, so a file narrows a question to the chains or sessions that had to do with it. */
  async #sourcesOnFile(): Promise<Filter> {
    if (!this.asked.path) return () => true;
    const ownerOf = (passage: number): string => this.index.source(passage).owner;
    const onFile = await this.latest(Infinity, () => true, "oneEach");
    const owners = new Set(onFile.map(({ passageIndex }) => ownerOf(passageIndex)));
    return (passage) => owners.has(ownerOf(passage));
  }

  /** The best wanted passages, with those that hold the very words first. With no question, the latest. */
  async best(most: number, isWanted: Filter): Promise<LoadedPassage<P>[]> {
    const isCandidate: Filter = (passage) => this.isInRange(passage) && isWanted(passage);
    if (this.asked.question === "") return this.latest(most, isCandidate);
    const isOnFile = await this.#sourcesOnFile();
    const found: LoadedPassage<P>[] = [];
    for (
      const { passageIndex, score } of this.ranking.best((passage) =>
        isCandidate(passage) && isOnFile(passage)
      )
    ) {
      if (found.length >= most) break;
      const loaded = await this.load(passageIndex, score);
      if (loaded) found.push(loaded);
    }
    return found.sort((a, b) => Number(b.isExact) - Number(a.isExact));
  }
}

/** The first of each list, then the second of each, and so on. */
export function interleaved<T>(lists: readonly (readonly T[])[]): T[] {
  const longest = Math.max(...lists.map(({ length }) => length));
  return Array.from(
    { length: longest },
    (_, place) => lists.flatMap((list) => list.slice(place, place + 1)),
  ).flat();
}
