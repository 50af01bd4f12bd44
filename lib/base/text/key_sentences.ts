/** Shortening a text to whole sentences: its first, its last, and then those after the first. */
import { oneLine } from "./safe.ts";
import { joinSentences, JOINT_BYTES, type Sentence, sentencesOf } from "./sentences.ts";
import { bothEnds, cutMiddle } from "./shorten.ts";

/** Of a longer text, only this much of each end is looked at. */
const END_CHARACTERS = 6000;
const LONGEST_TITLE = 120;

/** Whether a line is a title or leads up to a list, and so says nothing without what follows. */
function isLeadIn({ text }: Sentence, next: Sentence | undefined): boolean {
  const endsSentence = /[.!?。！？]["')*]*$/.test(text);
  return next?.startsLine === true && text.length <= LONGEST_TITLE && !endsSentence;
}

/** On one line. `priorityOf` puts the sentences that it rates above 0 before the others. */
export function keySentences(
  text: string,
  maxBytes: number,
  priorityOf: (sentence: string) => number = () => 0,
): string {
  const sentences = sentencesOf(bothEnds(text, END_CHARACTERS));
  const chosen = new Set<number>();
  let room = maxBytes - JOINT_BYTES;
  function choose(...indexes: number[]): boolean {
    const fresh = indexes.filter((index) => !chosen.has(index));
    const price = fresh.reduce(
      (sum, index) => sum + (sentences[index]?.bytes ?? 0) + JOINT_BYTES,
      0,
    );
    if (price > room) return false;
    room -= price;
    for (const index of fresh) chosen.add(index);
    return true;
  }

  const rated = sentences.map(({ text }, index) => ({ index, priority: priorityOf(text) }))
    .filter(({ priority }) => priority > 0)
    .sort((a, b) => b.priority - a.priority);
  const [top] = rated;
  // A lesser sentence must not stand in for the one that matters.
  if (top && !choose(top.index) && sentences.length > 1) {
    return `… ${cutMiddle(sentences[top.index]?.text ?? "", maxBytes - 2 * JOINT_BYTES)} …`;
  }
  for (const { index } of rated) choose(index);
  const first = sentences.findIndex((sentence, index) => !isLeadIn(sentence, sentences[index + 1]));
  const hasOpening = choose(...sentences.slice(0, first + 1).keys());
  if (!hasOpening && chosen.size === 0) return cutMiddle(oneLine(text), maxBytes);
  choose(sentences.length - 1);
  for (let index = first + 1; hasOpening && index < sentences.length; index++) {
    if (!choose(index)) break;
  }
  return joinSentences(sentences, chosen);
}

const SUPPOSING =
  /hypothes|assum|theory|suspect|alternative|maybe|might|probably|likely|perhaps|假设|可能/i;

/** Of a refuted step, the sentence that supposes something is quoted first. The facts around it may hold. */
export function suppositionFirst(sentence: string): number {
  return Number(SUPPOSING.test(sentence));
}
