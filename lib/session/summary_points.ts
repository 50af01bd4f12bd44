/** The points of a summary that has no lasting notes, chosen by the headings that they stand under. */

import { sentencesOf } from "../base/text/sentences.ts";
import { firmnessOf } from "./firmness.ts";

export interface SummaryPoint {
  text: string;
  /** The greater gets room first. */
  priority: number;
}

/** The hosts' headings for how things stood at the time, which is no longer so. */
const PASSING =
  /files?\b|pending|current|next|user messages|progress|task_state|recent|artifact|remaining|to-?do/i;
const PRIORITIES: [heading: RegExp, priority: number][] = [
  [/request|intent|goal|constraint|preference|instruction/i, 2],
  [/decision|knowledge|discover|learn/i, 2],
  [/problem|error|fail|dead end/i, 1],
];

/** A Markdown heading, a numbered title, or an opening tag. */
const HEADING =
  /^(?:#{1,4} +(?:\d+\. *)?|\d{1,2}\. +(?=\**[A-Z][^.:]{3,45}:?\**:?\s*$)|\s*<(?=\w+>))\**([^:*>]+)/;
const AFTER_OPENING_TAG = /^\s*<\w+>(.*)/;
const LIST_ITEM = /^(\s*)(?:[-*+•]|\d{1,2}[.)])\s+/;
const CODE_OR_CLOSING_TAG = /^ *```[^]*?^ *```|<\/\w+>/gm;
/** A shorter item is a title or a name, and says nothing by itself. */
const LEAST_CHARACTERS = 40;

interface Section {
  heading: string;
  lines: string[];
}

function sectionsOf(summary: string): Section[] {
  const sections: Section[] = [];
  for (const line of summary.replace(CODE_OR_CLOSING_TAG, "").split("\n")) {
    const [, heading] = HEADING.exec(line) ?? [];
    if (heading) sections.push({ heading, lines: [] });
    const rest = heading ? AFTER_OPENING_TAG.exec(line)?.[1] : line;
    if (rest?.trim()) sections.at(-1)?.lines.push(rest);
  }
  return sections;
}

/** Each top item of a list with the lines under it, and each sentence of the prose around it. */
function itemsOf(lines: readonly string[]): string[] {
  const margin = Math.min(...lines.map((line) => LIST_ITEM.exec(line)?.[1]?.length ?? Infinity));
  const items: string[] = [];
  for (const line of lines) {
    const text = line.replace(LIST_ITEM, "").replaceAll("**", "").trim();
    const isNested = line.search(/\S/) > margin && items.length > 0;
    if (isNested) items.push(`${items.pop()}\n${text}`);
    else if (LIST_ITEM.test(line)) items.push(text);
    else items.push(...sentencesOf(text).map((sentence) => sentence.text));
  }
  return items.filter((text) => text.length >= LEAST_CHARACTERS && !text.endsWith(":"));
}

export function summaryPoints(summary: string): SummaryPoint[] {
  return sectionsOf(summary).flatMap(({ heading, lines }) => {
    if (PASSING.test(heading)) return [];
    const [, priority = 0] = PRIORITIES.find(([words]) => words.test(heading)) ?? [];
    return itemsOf(lines).map((text) => ({ text, priority: priority + firmnessOf(text) }));
  });
}
