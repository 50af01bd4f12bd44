/** From a summary that has no lasting notes: what the user asked for, what was decided, and what failed. */

import { sentencesOf } from "../base/text/sentences.ts";

export interface SummaryPoint {
  text: string;
  /** The greater gets room first. */
  worth: number;
}

/** How much a section is worth, by its heading. Files, progress and next steps are soon out of date. */
const SECTIONS: [heading: RegExp, worth: number][] = [
  [
    /files?\b|pending|current|next|user messages|progress|task_state|recent|artifact|remaining|to-?do/i,
    -Infinity,
  ],
  [/request|intent|goal|constraint|preference|instruction/i, 2],
  [/decision|knowledge|discover|learn/i, 1.5],
  [/problem|error|fail|dead end/i, 0.5],
];
const HEADING =
  /^(?:#{1,4} +(?:\d+\. *)?|\d{1,2}\. +(?=\**[A-Z][^.:]{3,45}:?\**:?\s*$)|\s*<(?=\w+>))\**([^:*>]+)/;
const ITEM = /^(\s*)(?:[-*+•]|\d{1,2}[.)])\s+/;

const BY_THE_USER =
  /\buser\b[^.]{0,30}\b(?:want|prefer|said|told|clarif|correct|reject|point|cho[os]|decid|confirm|insist|explicit|feedback|suggest|agree)/i;
const DECISION =
  /\b(?:decided|decision|chose|instead of|rather than|because|by design|intentional\w*|must|should|never|only|root cause|reverted|rejected|(?:doesn't|does not|didn't|did not|can't|cannot) \w+)\b/i;
/** It names something and says what of it, unlike "Organised the feedback". */
const SPECIFIC = /\S[:→] ?\s\S.{25}|`[^`]+`.*`[^`]+`/;
/** Slips that were put right at once. */
const PASSING =
  /\b(?:lint\w*|unused|imports?|gofmt|formatt\w+|typo|compil\w+|undefined|syntax|no (?:\w+ )?errors)\b/i;
/** How things stood at the time, which is no longer so. */
const IN_HAND =
  /\b(?:in progress|currently|not yet|still \w+ing|ongoing|latest|most recent|(?:is|are) failing|needs? to be|pending)\b|\(current|\bcurrent (?:request|issue|task|work|problem)/i;

/** Each top item of a section with the lines under it, or each sentence of its prose. */
function itemsOf(lines: readonly string[]): string[] {
  const margin = Math.min(...lines.map((line) => ITEM.exec(line)?.[1]?.length ?? Infinity));
  const items: string[] = [];
  for (const line of lines) {
    const indent = line.search(/\S/);
    const text = line.replace(ITEM, "").replaceAll("**", "").trim();
    if (indent > margin && items.length > 0) items[items.length - 1] += `\n${text}`;
    else if (ITEM.test(line)) items.push(text);
    else {items.push(
        ...sentencesOf(text).map(({ text }) => text).filter((text) => !text.endsWith(":")),
      );}
  }
  return items;
}

export function summaryPoints(summary: string): SummaryPoint[] {
  const sections: { worth: number; lines: string[] }[] = [{ worth: 0, lines: [] }];
  for (
    const line of summary.replace(/^ *```[^]*?^ *```/gm, "").replace(/<\/\w+>/g, "").split("\n")
  ) {
    const heading = HEADING.exec(line);
    if (heading) {
      sections.push({
        worth: SECTIONS.find(([words]) => words.test(heading[1] ?? ""))?.[1] ?? 0,
        lines: [],
      });
    }
    const rest = heading ? /^\s*<\w+>(.*)/.exec(line)?.[1] ?? "" : line;
    if (rest.trim() !== "") sections.at(-1)?.lines.push(rest);
  }
  return sections.flatMap(({ worth: base, lines }) =>
    itemsOf(lines).filter((text) => text.length >= 40 && !IN_HAND.test(text)).map((text) => ({
      text,
      worth: base + Number(SPECIFIC.test(text)) + 2 * Number(BY_THE_USER.test(text)) +
        1.5 * Number(DECISION.test(text)) -
        2 * Number(PASSING.test(text)),
    }))
  ).filter(({ worth }) => worth >= 1.5);
}
