/** Which of the user's words are worth repeating after a compaction, and whether the last were answered. */

import { maskCredentials } from "../base/text/credentials.ts";
import { sentencesOf } from "../base/text/sentences.ts";
import { termsOf } from "../base/text/terms.ts";
import { reverses, statementOf } from "./directives.ts";
import { type EventOfType, eventsOfType, type SessionEvent } from "./events.ts";
import { ownWords } from "./user_words.ts";

export interface Quotation {
  /** What it replied to, such as `asked "Which format?"`. */
  occasion?: { verb: "asked" | "refusing"; subject: string };
  text: string;
  at: string | undefined;
  /** The greater gets room first. */
  worth: number;
}

export interface OpenRequest {
  text: string;
  at: string | undefined;
  /** Whether the agent has done anything since. */
  isStarted: boolean;
}

type Words = EventOfType<"user" | "remark" | "answer" | "rejection">;

/** With fewer terms than this, as in "fix it up", a message means nothing without its context. */
const LEAST_TERMS = 2;
/** The host's summary nearly always quotes its own window's requests, so only the latest are repeated. */
const LATEST_REQUESTS = 3;
const PASTED_CHARACTERS = 500;
const MOST_COMPARED = 300;

/** The last request, unless the agent ended its turn with a reply to it. */
export function openRequestOf(
  events: readonly SessionEvent[],
): (OpenRequest & { event: SessionEvent }) | undefined {
  const index = events.findLastIndex(({ type }) => type === "user" || type === "plan");
  const event = events[index];
  if (event?.type !== "user") return undefined;
  const acts = eventsOfType(events.slice(index), "reply", "toolCall").filter(({ subagent }) =>
    !subagent
  );
  const hasEnded = acts.some((act, at) =>
    act.type === "reply" && !act.isInterim && acts[at + 1]?.type !== "toolCall" &&
    (act.isInterim === false || at === acts.length - 1)
  );
  const text = hasEnded ? undefined : ownWords(event.text);
  const isStarted = acts.length > 0;
  if (text === undefined || (isStarted && termsOf(text).length < LEAST_TERMS)) return undefined;
  return { event, text, at: event.at, isStarted };
}

function occasionOf(event: Words): Quotation["occasion"] {
  if (event.type === "answer") {
    return { verb: "asked", subject: maskCredentials(event.question).text };
  }
  return event.type === "rejection"
    ? { verb: "refusing", subject: maskCredentials(event.of).text }
    : undefined;
}

/** Oldest first. `isOld` says what came before the previous compaction, which is what summaries lose. */
export function quotationsOf(
  events: readonly Words[],
  isOld: (event: SessionEvent) => boolean,
  isShownElsewhere: (event: SessionEvent) => boolean,
): Quotation[] {
  const messages = events.flatMap((event) => {
    const text = event.type === "answer" ? maskCredentials(event.text).text : ownWords(event.text);
    if (text === undefined) return [];
    return { event, text, statements: sentencesOf(text).map(({ text }) => statementOf(text)) };
  }).filter(({ event, statements }, index) =>
    event.type !== "user" ||
    statements.some(({ subject, firmness }) =>
      subject.size >= (firmness > 0 || index === 0 ? 1 : LEAST_TERMS)
    )
  );
  return messages.flatMap(({ event, text, statements }, index) => {
    const later = messages.slice(index + 1, index + MOST_COMPARED);
    const isSuperseded = later.some((other) =>
      event.type === "answer"
        ? other.event.type === "answer" && other.event.question === event.question
        : other.text === text
    );
    const standing = statements.filter((earlier) =>
      earlier.firmness === 0 ||
      !later.some((other) => other.statements.some((each) => reverses(each, earlier)))
    );
    if (isShownElsewhere(event) || isSuperseded || standing.length === 0) return [];
    const firmness = Math.max(
      ...standing.map(({ firmness, isReversal }) => isReversal ? 2 : firmness),
    );
    const isQuestion = standing.every(({ text }) =>
      /[?？]$/.test(text) && !/\b(?:can|could) (?:you|we) (?!tell|explain|give me|show)/i.test(text)
    );
    // A long message with no rule in it is mostly pasted, such as a reviewer's comment.
    const isPasted = text.length > PASTED_CHARACTERS && firmness < 2;
    const weight = event.type === "user" ? firmness - Number(isQuestion || isPasted) : 2;
    const isAtAnEnd = index === 0 || index >= messages.length - LATEST_REQUESTS;
    if (weight < (isOld(event) ? 0 : 1) && !isAtAnEnd) return [];
    return {
      occasion: occasionOf(event),
      text: standing.length === statements.length
        ? text
        : standing.map(({ text }) => text).join(" … "),
      at: event.at,
      worth: weight + (isOld(event) ? 1.5 : 0) + (index === 0 ? 1 : 0) +
        index / messages.length / 2,
    };
  });
}
