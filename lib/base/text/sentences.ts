/** A text as its sentences, and some of them as a shorter text. */
import { printable } from "./safe.ts";
import { byteLength } from "./shorten.ts";

export interface Sentence {
  text: string;
  bytes: number;
  startsLine: boolean;
}

const SENTENCE_END = /[.!?]["'”’)*]* +|[。！？]+[”’」）]*/g;
const NOT_AN_END = /(?:^\W*\d{1,3}|\b(?:e\.g|i\.e|vs|etc|cf|al|approx|Dr|Mr|Mrs|Ms|No|[A-Z]))\.$/;
const GAP = "…";
/** The most that joining a sentence to the others can add: an ellipsis between two spaces. */
export const JOINT_BYTES = 5;

export function sentencesOf(text: string): Sentence[] {
  const sentences: Sentence[] = [];
  for (const row of printable(text).split("\n")) {
    const line = row.trim();
    let start = 0;
    const take = (end: number): void => {
      const piece = line.slice(start, end).trimEnd();
      if (piece !== "") {
        sentences.push({ text: piece, bytes: byteLength(piece), startsLine: start === 0 });
      }
      start = end;
    };
    SENTENCE_END.lastIndex = 0;
    for (let end = SENTENCE_END.exec(line); end; end = SENTENCE_END.exec(line)) {
      const upTo = line.slice(start, end.index + 1);
      const isInCode = upTo.includes("`") && upTo.split("`").length % 2 === 0 && upTo.length < 400;
      if (!isInCode && !NOT_AN_END.test(upTo.slice(-12))) take(end.index + end[0].length);
    }
    take(line.length);
  }
  return sentences;
}

/** The chosen sentences on one line, in their own order, with an ellipsis wherever any are left out. */
export function joinSentences(sentences: readonly Sentence[], chosen: ReadonlySet<number>): string {
  let joined = "";
  let previous = -1;
  for (const index of [...chosen].sort((a, b) => a - b)) {
    const { text = "", startsLine } = sentences[index] ?? {};
    if (index > previous + 1) joined += previous < 0 ? `${GAP} ` : ` ${GAP} `;
    else if (previous >= 0) joined += startsLine ? "  " : /[。！？”’」）]$/.test(joined) ? "" : " ";
    joined += text;
    previous = index;
  }
  return previous < sentences.length - 1 ? `${joined} ${GAP}` : joined;
}
