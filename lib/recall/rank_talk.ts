/** Ranking past passages against a question. An answer often lacks the question's words, so its surroundings count. */

import { sentencesOf } from "../base/text/sentences.ts";
import { termsOf } from "../base/text/terms.ts";
import { rarity } from "./index.ts";
import { PASSAGE_KINDS, reversalIn } from "./talk.ts";
import { TalkScan } from "./talk_index.ts";
import { weightOf } from "./term_weight.ts";

/** What a term is worth that the passage lacks but its prompt, its neighbours or its session has. */
const CONTEXT = { prompt: 0.6, neighbours: 0.35, session: 0.4 };
const NEIGHBOURS = 2;
/** Factors for a passage that gives a reason, and for a reply in the middle of the work. */
const EXPLAINING = 1.2;
const INTERIM = 0.9;
/** A session is about a term if one passage in this many has it. */
const USUAL_SPACING = 40;
const SHORT_STATEMENT_TERMS = 18;
/** How much a long passage is held against its length, as BM25's `b`. */
const LENGTH_EFFECT = 0.15;

export interface Ranked {
  /** Its place in the scan. */
  place: number;
  score: number;
}

export class TalkRanking {
  /** By the place of the term in the question. */
  readonly weights: number[];
  readonly #sums = new Map<number, number>();

  constructor(readonly scan: TalkScan, terms: readonly string[]) {
    // An everyday word says little, though these sessions may seldom use it.
    this.weights = terms.map((term, place) =>
      rarity(scan.frequencies[place] ?? 0, scan.starts.length) * weightOf(term) ** 0.3
    );
  }

  /** For each session, how much it is about the question: a term counts by how many of its passages have it. */
  #topicality(): number[] {
    const { sessions, matches, segments } = this.scan;
    const terms = this.weights.length;
    const [counts, sizes] = [
      new Int32Array(segments.length * terms),
      new Int32Array(segments.length),
    ];
    matches.forEach((bits, place) => {
      const session = sessions[place] ?? 0;
      sizes[session] = (sizes[session] ?? 0) + 1;
      for (let term = 0; term < terms && bits >> term; term++) {
        counts[session * terms + term] = (counts[session * terms + term] ?? 0) + (bits >> term & 1);
      }
    });
    return segments.map((_, session) =>
      this.weights.reduce((sum, weight, term) => {
        const count = counts[session * terms + term] ?? 0;
        return sum + weight * count / (count + 1 + (sizes[session] ?? 0) / USUAL_SPACING);
      }, 0)
    );
  }

  weightOf(bits: number): number {
    let sum = this.#sums.get(bits);
    if (sum === undefined) {
      this.#sums.set(
        bits,
        sum = this.weights.reduce(
          (total, weight, term) => bits >> term & 1 ? total + weight : total,
          0,
        ),
      );
    }
    return sum;
  }

  /** The best `most` of the passages that are wanted, best first; of two alike, the later. */
  best(most: number, isWanted: (place: number) => boolean): Ranked[] {
    const { sessions, matches, meanLength } = this.scan;
    const topicality = this.#topicality();
    let ranked: Ranked[] = [];
    let [least, inPrompt] = [0, 0];
    const trim = (): Ranked[] =>
      ranked.sort((a, b) =>
        b.score - a.score || this.scan.field(b.place, "minute") - this.scan.field(a.place, "minute")
      ).slice(0, most);
    matches.forEach((own, place) => {
      const session = sessions[place] ?? 0;
      if (session !== sessions[place - 1]) inPrompt = 0;
      if (topicality[session] && this.scan.field(place, "isPrompt")) inPrompt = own;
      if (own === 0 && inPrompt === 0) return;
      const isInterim = this.scan.field(place, "isInterim");
      let near = 0;
      for (let at = place - NEIGHBOURS; at <= place + NEIGHBOURS; at++) {
        if (sessions[at] === session) near |= matches[at] ?? 0;
      }
      const length = 1 - LENGTH_EFFECT +
        LENGTH_EFFECT * Math.max(0.6, this.scan.lengthAt(place) / meanLength);
      const score = (PASSAGE_KINDS[this.scan.field(place, "kind")]?.[1] ?? 0) * (
        this.weightOf(own) / length +
        (isInterim ? CONTEXT.prompt / 2 : CONTEXT.prompt) * this.weightOf(inPrompt & ~own) +
        CONTEXT.neighbours * this.weightOf(near & ~own & ~inPrompt) +
        CONTEXT.session * (topicality[session] ?? 0)
      ) * (this.scan.field(place, "explains") ? EXPLAINING : 1) * (isInterim ? INTERIM : 1);
      if (score <= 0 || score < least || !isWanted(place)) return;
      if (ranked.push({ place, score }) < 4 * most) return;
      ranked = trim();
      least = ranked.at(-1)?.score ?? 0;
    });
    return trim();
  }
}

function flat(text: string): string {
  return text.toLowerCase().replace(/[\s`"']+/g, " ").trim();
}

/** Whether a text holds the question word for word, or an identifier or a quotation that is in it. */
export function exactMatcher(question: string): (text: string) => boolean {
  const whole = flat(question);
  const isLiteral = whole.includes(" ")
    ? whole.length >= 12
    : /[_./:\d-]/.test(whole) || /[a-z][A-Z]/.test(question);
  const quoted = [...question.matchAll(/[`"]([^`"]{8,})[`"]/g)].map(([, words = ""]) =>
    flat(words)
  );
  const literals = [...isLiteral ? [whole] : [], ...quoted];
  return (text) => literals.length > 0 && literals.some((literal) => flat(text).includes(literal));
}

/** Whether a later passage takes back something about the same thing as an earlier one. */
export function overturns(later: string, earlier: string, asked: ReadonlySet<string>): boolean {
  const subject = new Set(termsOf(earlier));
  const sentences = sentencesOf(later).map(({ text }) => text);
  return sentences.some((sentence, index) => {
    const strength = reversalIn(sentence);
    if (strength === 0 || /[?？]$/.test(sentence)) return false;
    const terms = new Set(
      termsOf(sentence.length < 60 ? sentences.slice(index, index + 2).join(" ") : sentence),
    );
    const shared = [...terms].filter((term) => subject.has(term));
    const share = shared.length / Math.min(subject.size, terms.size);
    // A long passage shares everyday words with anything.
    const least = subject.size > SHORT_STATEMENT_TERMS ? 4 : 2;
    return shared.filter((term) => asked.has(term)).length >=
        (subject.size > SHORT_STATEMENT_TERMS ? Math.min(3, asked.size) : 1) &&
      shared.length >= Math.min(least, subject.size) &&
      (strength === 2 ? share >= 0.3 : subject.size <= SHORT_STATEMENT_TERMS && share >= 0.4);
  });
}

/** Whether a text names a file, given its path from the root. It may give less of the path, or more. */
export function namesFile(text: string, path: string): boolean {
  const wanted = path.split("/").reverse();
  return (text.match(/[\w@.~/\\-]+/g) ?? []).some((word) => {
    const parts = word.replace(/\.+$/, "").split(/[/\\]/).filter((part) => !/^\.*$/.test(part))
      .reverse();
    return parts.length > 0 &&
      parts.slice(0, wanted.length).every((part, index) => part === wanted[index]);
  });
}
