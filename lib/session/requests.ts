/** The user's words, in the order in which they deserve room, and whether the last were answered. */

import { maskCredentials } from "../base/text/credentials.ts";
import { sentencesOf } from "../base/text/sentences.ts";
import { type EventOfType, eventsOfType, type SessionEvent } from "./events.ts";
import { FIRMNESS, firmnessOf } from "./firmness.ts";
import { ownWords, quotable } from "./user_words.ts";

export interface Quotation {
  /** What it replied to, such as `asked "Which format?"`. */
  occasion?: { verb: "asked" | "refusing"; subject: string };
  text: string;
  at: string | undefined;
  /** The greater gets room first. */
  priority: number;
  isScripted?: boolean;
}

export interface OpenRequest {
  event: EventOfType<"user">;
  text: string;
  /** Whether the agent has done anything since. */
  isStarted: boolean;
}

export const WORD_TYPES = ["user", "remark", "answer", "rejection"] as const;
export type Words = EventOfType<typeof WORD_TYPES[number]>;

/** What is added to a message's firmness, to give its priority. */
const BONUS = {
  /** The host's summary nearly always quotes the requests of its own window, and loses older ones. */
  beforeLastWindow: 1.5,
  firstMessage: 1,
  /** A question asks for nothing that lasts, a short message needs its context, and a long one is mostly pasted. */
  slight: -1,
  /** The last message gets this much, and each earlier one less. */
  mostForRecency: 0.5,
};
const USUAL_CHARACTERS = { least: 25, most: 500 };

/** Whether the agent ended a turn among these events. */
function hasEndedTurn(acts: readonly EventOfType<"reply" | "toolCall">[]): boolean {
  return acts.some((act, index) => {
    if (act.type !== "reply" || act.isInterim) return false;
    const next = acts[index + 1];
    // Some hosts do not say whether a reply is the last of its turn.
    return act.isInterim === false ? next?.type !== "toolCall" : next === undefined;
  });
}

/** The last request, unless the agent ended its turn with a reply to it. */
export function openRequestOf(events: readonly SessionEvent[]): OpenRequest | undefined {
  const index = events.findLastIndex(({ type }) => type === "user" || type === "plan");
  const event = events[index];
  if (event?.type !== "user") return undefined;
  const acts = eventsOfType(events.slice(index), "reply", "toolCall").filter((act) =>
    !act.subagent
  );
  const text = ownWords(event.text);
  if (text === undefined || hasEndedTurn(acts)) return undefined;
  return { event, text, isStarted: acts.length > 0 };
}

function occasionOf(event: Words): Quotation["occasion"] {
  if (event.type === "answer") {
    return { verb: "asked", subject: maskCredentials(event.question).text };
  }
  if (event.type === "rejection") {
    return { verb: "refusing", subject: maskCredentials(event.of).text };
  }
  return undefined;
}

function weightOf(event: Words, text: string): number {
  // An answer or a refusal settles something, whatever its words.
  if (event.type !== "user") return FIRMNESS.rule;
  const firmness = Math.max(0, ...sentencesOf(text).map((sentence) => firmnessOf(sentence.text)));
  const isOddLength = text.length < USUAL_CHARACTERS.least || text.length > USUAL_CHARACTERS.most;
  const isSlight = firmness < FIRMNESS.rule && (isOddLength || /[?？]$/.test(text));
  return firmness + (isSlight ? BONUS.slight : 0);
}

/** Oldest first. A message that was typed again is given once, in its last place. */
export function quotationsOf(
  words: readonly Words[],
  isOld: (event: Words) => boolean,
): Quotation[] {
  const quotations = new Map<string, Quotation>();
  words.forEach((event, index) => {
    const occasion = occasionOf(event);
    const text = occasion ? quotable(event.text) : ownWords(event.text);
    if (text === undefined) return;
    let priority = weightOf(event, text) + BONUS.mostForRecency * index / words.length;
    if (isOld(event)) priority += BONUS.beforeLastWindow;
    if (index === 0) priority += BONUS.firstMessage;
    const isScripted = event.type === "user" && event.isScripted;
    const key = `${occasion?.subject} ${text}`;
    quotations.delete(key);
    quotations.set(key, { occasion, text, at: event.at, priority, isScripted });
  });
  return [...quotations.values()];
}
