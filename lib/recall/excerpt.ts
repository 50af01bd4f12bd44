/** The part of a text that has most to do with a question. */
import { oneLine } from "../base/text/safe.ts";
import { joinSentences, JOINT_BYTES, type Sentence, sentencesOf } from "../base/text/sentences.ts";
import { cutEnd, fitsIn } from "../base/text/shorten.ts";
import { termsOf } from "../base/text/terms.ts";
import { beginningsIn } from "./word_beginnings.ts";

const MOST_CHARACTERS = 50_000;
/** Within one long sentence, the excerpt starts this many words before the first that matches. */
const LEAD_IN_WORDS = 4;

/** The numbers of as many sentences as fit, from one on. That one is taken even if it does not fit. */
function runFrom(sentences: readonly Sentence[], start: number, maxBytes: number): number[] {
  const run: number[] = [];
  let room = maxBytes - 2 * JOINT_BYTES;
  for (let index = start; index < sentences.length; index++) {
    room -= (sentences[index]?.bytes ?? 0) + "  ".length;
    if (room < 0 && index > start) break;
    run.push(index);
  }
  return run;
}

/** A run of whole sentences with as much of the terms' weight as fits, on one line. */
export function excerptOf(
  text: string,
  weights: ReadonlyMap<string, number>,
  maxBytes: number,
): string {
  if (fitsIn(text, maxBytes)) return cutEnd(oneLine(text), maxBytes);
  const matchesIn = (words: string): string[] =>
    termsOf(words).concat(beginningsIn(words)).filter((term) => weights.has(term));
  const sentences = sentencesOf(text.slice(0, MOST_CHARACTERS));
  const matches = sentences.map((sentence) => matchesIn(sentence.text));
  let best = { weight: -1, run: [0] };
  matches.forEach((own, start) => {
    if (start > 0 && own.length === 0) return;
    const run = runFrom(sentences, start, maxBytes);
    const terms = [...new Set(run.flatMap((index) => matches[index] ?? []))];
    const weight = terms.reduce((sum, term) => sum + (weights.get(term) ?? 0), 0);
    if (weight > best.weight) best = { weight, run };
  });
  const excerpt = joinSentences(sentences, new Set(best.run));
  if (fitsIn(excerpt, maxBytes)) return excerpt;
  const words = excerpt.split(/(?<=[ ，、])/);
  const start = Math.max(0, words.findIndex((word) => matchesIn(word).length > 0) - LEAD_IN_WORDS);
  return cutEnd((start > 0 ? "… " : "") + words.slice(start).join(""), maxBytes);
}
