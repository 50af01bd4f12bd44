/** Which whole sentences of a text say most in the room that there is. */
import { joinSentences, JOINT_BYTES, type Sentence, sentencesOf } from "../base/text/sentences.ts";
import { byteLength, cutEnd, cutMiddle } from "../base/text/shorten.ts";

/** What the text is, which decides what matters in it. */
export type Purpose = "rule" | "statement" | "claim" | "summary" | "request" | "remark";

// These are for text in lower case: a pattern that ignores case is slow to compile.
const NARRATION =
  /^(?:(?:now|next|first|ok|okay|so),? )*(?:let me|let's|i(?:'ll| will| need to| want to| should|'m going to))\b/;
const VERDICT =
  /^(?:so|thus|hence)\b|\b(?:therefore|conclu\w+|verdict|key (?:insight|finding|point)|bottom line|in short|the (?:cause|fix|answer|result|problem)|found|turn(?:s|ed) out|confirm(?:s|ed)|rule[sd] out|dead end|decided|means|because|instead)\b|因此|所以|结论/;
const DEMAND =
  /\b(?:must|never|always|only|don't|do not|cannot|no|constraint|except|unless)\b|不要|必须|禁止/;
const GUESS =
  /\b(?:hypothes\w+|assum\w+|theory|suspect\w*|alternative|maybe|may|might|probably|likely|perhaps)\b|假设|可能/;
/** It makes no sense without the sentence before it. */
const DEPENDENT = /^(?:if so|that|this|these|it|but|and|also|otherwise)\b/;
const FACTS = /\d+(?:[.,]\d+)*|`[^`]+`|\w[/_.]\w|(?<=[a-z,:;(-] ?)\b[A-Z]\w+/g;

export const REQUEST =
  /\buser(?:'s)? (?:\w+ )?(?:wants?|asked|asks|said|says|needs?|told|pointed|mentioned|requested|prefers?|suggested|insists?|input|interjection|request|question)\b|用户(?:要求|希望|想|说)/i;

/** Past this, only a text's two ends are looked at. */
const MOST_CHARACTERS = 12_000;
const LEAST_WORTH_SAYING = 20;
const STAND_INS: Partial<Record<Purpose, number>> = { summary: Infinity, request: 2, remark: 1 };

/** A title, or words that lead up to a list. Neither says anything by itself. */
function isLeadIn({ text, startsLine }: Sentence, next: Sentence | undefined): boolean {
  if (!next?.startsLine || text.length > 120) return false;
  if (/[:：]\**$/.test(text)) return true;
  return startsLine && !/^(?:[-*+]|\d+[.)]) /.test(text) &&
    (!/[.!?。！？]["')*]*$/.test(text) || /^(?:#|[^a-z]*[A-Z]{3}[^a-z]*$)/.test(text));
}

function isNarration(sentence: Sentence | undefined): boolean {
  return NARRATION.test(sentence?.text.toLowerCase() ?? "");
}

function worthOf(
  { text, bytes }: Sentence,
  isFirst: boolean,
  isLast: boolean,
  purpose: Purpose,
): number {
  if (purpose === "request") return REQUEST.test(text) ? 1 : -1;
  const lower = text.toLowerCase();
  const facts = text.match(FACTS)?.length ?? 0;
  if (NARRATION.test(lower) && facts < 2 && purpose !== "rule") return -1;
  const verdict = /^\W*(?:dead end|ruled out|verdict|conclusion)\W*:/.test(lower)
    ? 6
    : VERDICT.test(lower)
    ? 2
    : 0;
  if (purpose === "summary") return 100 * facts / (bytes + 40) + verdict / 2;
  // The skill asks for an opening that can stand alone; an unmarked step's is mostly preamble.
  const opening = purpose === "remark" ? 0.5 : 3;
  return (isFirst ? opening : 0) + (isLast ? 1.5 : 0) + verdict + Math.min(facts, 2) / 2 +
    (purpose === "rule" && DEMAND.test(lower) ? 5 : 0) -
    (!isFirst && (text.endsWith("?") || DEPENDENT.test(lower)) ? 1.5 : 0) +
    (purpose === "claim" && GUESS.test(lower) ? 5 : 0);
}

/** A text's sentences, and the order in which they are given room. */
export interface Ranked {
  sentences: Sentence[];
  /** Each is a sentence, with the lead-ins that it needs. */
  picks: number[][];
  /** How many after the first are good enough to be shown without it. */
  standIns: number;
}

function sentencesAtEnds(text: string): Sentence[] {
  const skipped = { text: "", bytes: Infinity, startsLine: true };
  return sentencesOf(text.slice(0, MOST_CHARACTERS / 2)).slice(0, -1)
    .concat(skipped, sentencesOf(text.slice(-MOST_CHARACTERS / 2)).slice(1));
}

export function rankSentences(text: string, purpose: Purpose): Ranked {
  const sentences = text.length > MOST_CHARACTERS ? sentencesAtEnds(text) : sentencesOf(text);
  const leadIns = sentences.map((sentence, index) => isLeadIn(sentence, sentences[index + 1]));
  const first = leadIns.indexOf(false);
  const title = leadIns[0] && !isNarration(sentences[0]) && purpose !== "request" ? [0] : [];
  let leadIn: number[] = [];
  const scored: { worth: number; pick: number[] }[] = [];
  sentences.forEach((sentence, index) => {
    if (leadIns[index]) {
      leadIn = isNarration(sentence) ? [] : [index];
      return;
    }
    // A list's items are under its lead-in; the paragraph after it is not.
    if (sentence.startsLine && !leadIns[index - 1] && !/^(?:[-*+]|\d+[.)]) /.test(sentence.text)) {
      leadIn = [];
    }
    const isAnnounced = purpose === "request" &&
      leadIn.some((lead) => REQUEST.test(sentences[lead]?.text ?? ""));
    const worth = isAnnounced
      ? 1
      : worthOf(sentence, index === first, index === sentences.length - 1, purpose);
    const above = leadIn[0] === title[0] ? title : title.concat(leadIn);
    if (worth >= 0) scored.push({ worth, pick: above.concat(index) });
  });
  return {
    sentences,
    picks: scored.sort((a, b) => b.worth - a.worth).map(({ pick }) => pick),
    standIns: STAND_INS[purpose] ?? 0,
  };
}

/** `undefined` if the sentence that matters does not fit: lesser ones must not stand in for it. */
export function keySentences(
  { sentences, picks, standIns }: Ranked,
  maxBytes: number,
): string | undefined {
  const chosen = new Set<number>();
  let room = maxBytes - JOINT_BYTES;
  picks.forEach((pick, place) => {
    if (chosen.size === 0 && place > standIns) return;
    const price = pick.reduce(
      (sum, index) => chosen.has(index) ? sum : sum + (sentences[index]?.bytes ?? 0) + JOINT_BYTES,
      0,
    );
    if (price > room) return;
    room -= price;
    pick.forEach((index) => chosen.add(index));
  });
  const kept = chosen.size > 0 ? joinSentences(sentences, chosen) : "";
  return byteLength(kept) >= LEAST_WORTH_SAYING ? kept : undefined;
}

/** The sentence that matters, cut to fit. At the end of a text it keeps its last words, the verdict. */
export function cutKeySentence(
  { sentences, picks }: Ranked,
  whole: string,
  maxBytes: number,
): string {
  const index = picks[0]?.at(-1) ?? 0;
  const { text = "", bytes = 0 } = sentences[index] ?? {};
  if (text === "" || bytes + 2 * JOINT_BYTES <= maxBytes) return cutMiddle(whole, maxBytes);
  const opening = index > 0 ? "… " : "";
  const room = maxBytes - byteLength(opening);
  if (index === sentences.length - 1) return opening + cutMiddle(text, room);
  return opening + cutEnd(`${text} ${sentences[index + 1]?.text}`, Math.min(room, bytes));
}
