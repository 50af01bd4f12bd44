/** The part of a text that has most to do with a question. */
import { oneLine } from "../base/text/safe.ts";
import { joinSentences, JOINT_BYTES, sentencesOf } from "../base/text/sentences.ts";
import { cutEnd, fitsIn } from "../base/text/shorten.ts";
import { termsOf } from "../base/text/terms.ts";

/** A run of whole sentences with as much of the terms' weight as fits, on one line. */
export function passageOf(
  text: string,
  weights: ReadonlyMap<string, number>,
  maxBytes: number,
): string {
  if (fitsIn(text, maxBytes)) return cutEnd(oneLine(text), maxBytes);
  const sentences = sentencesOf(text.slice(0, 50_000));
  const found = sentences.map(({ text }) => termsOf(text).filter((term) => weights.has(term)));
  let best = { worth: -1, run: [0] };
  sentences.forEach((_, start) => {
    if (start > 0 && !found[start]?.length) return;
    const run = [start];
    let room = maxBytes - 2 * JOINT_BYTES - (sentences[start]?.bytes ?? 0);
    for (let next = start + 1; (room -= (sentences[next]?.bytes ?? Infinity) + 2) >= 0; next++) {
      run.push(next);
    }
    const worth = [...new Set(run.flatMap((index) => found[index] ?? []))].reduce(
      (sum, term) => sum + (weights.get(term) ?? 0),
      0,
    );
    if (worth > best.worth) best = { worth, run };
  });
  const passage = joinSentences(sentences, new Set(best.run));
  if (fitsIn(passage, maxBytes)) return passage;
  // One long sentence: start at the first word that matches.
  const words = passage.split(/(?<=[ ，、])/);
  const first = Math.max(
    0,
    words.findIndex((word) => termsOf(word).some((term) => weights.has(term))) - 4,
  );
  return cutEnd((first > 0 ? "… " : "") + words.slice(first).join(""), maxBytes);
}
