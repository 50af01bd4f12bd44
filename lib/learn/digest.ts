/** The passages of a session that a model learns from. They are chosen by their place, and not by their words. */

import { maskCredentials } from "../base/text/credentials.ts";
import { oneLine, toJson } from "../base/text/safe.ts";
import { cutEnd, cutMiddle } from "../base/text/shorten.ts";
import { withoutLayout } from "../recall/quotation.ts";
import { referenceTo } from "../recall/reference.ts";
import { isSkillCall, type Message, messageId, textOf } from "../recall/session_passages.ts";
import { eventsOfType, type SessionEvent } from "../session/events.ts";
import { lastingNotesIn, noteLine } from "../session/lasting_notes.ts";
import { isUsers, THE_USER, voicesOf } from "./speakers.ts";

export interface DigestEntry {
  message: Message;
  lines: string[];
}

const BYTES = {
  typed: 600,
  pasted: 320,
  reply: 500,
  plan: 240,
  commit: 100,
  note: 400,
  occasion: 140,
};
/** A shorter reply only says that the work is done. */
const LEAST_REPLY_CHARACTERS = 100;
const MOST_FAILURES = 4;
/** So that no single message can fill a batch. */
const MOST_NOTES = 25;
/** Its label names the file too, and its target is long. */
const LINK_TO_FILE = /\[([^\]\n]+)\]\(\/[^)\s]+\)/g;
const CALLS_LEARN = /["']think learn\b/;

function flowing(text: string, maxBytes: number): string {
  return cutMiddle(
    oneLine(withoutLayout(text).replace(LINK_TO_FILE, "$1").replace(/\s+/g, " ")),
    maxBytes,
  );
}

function occasionOf(message: Message): string {
  const shown = (text: string): string =>
    toJson(cutEnd(maskCredentials(text).text, BYTES.occasion));
  if (message.type === "answer") return `, asked ${shown(message.question)}`;
  return message.type === "rejection" ? `, refusing ${shown(message.of)}` : "";
}

/** Each line less its reference. */
function linesOf(message: Message, next: Message | undefined): string[] {
  const text = textOf(message);
  if (isUsers(message)) {
    return voicesOf(message).map(({ speaker, text }) =>
      `[${speaker}${occasionOf(message)}] ${
        flowing(text, speaker === THE_USER ? BYTES.typed : BYTES.pasted)
      }`
    );
  }
  switch (message.type) {
    case "reply": {
      const endsTurn = !message.isInterim && next?.type !== "reply" && next?.type !== "edit";
      return endsTurn && text.length >= LEAST_REPLY_CHARACTERS
        ? [`[agent] ${flowing(text, BYTES.reply)}`]
        : [];
    }
    case "plan":
      return [`[approved plan] ${cutEnd(flowing(text, Infinity), BYTES.plan)}`];
    case "commit":
      return [`[commit] ${flowing(text.split("\n", 1)[0] ?? "", BYTES.commit)}`];
    case "failure":
      return [`[failed command] ${oneLine(text)}`];
    case "summary":
      return lastingNotesIn(text).slice(0, MOST_NOTES).map((note) =>
        `[summary] ${flowing(noteLine(note), BYTES.note)}`
      );
    default:
      return [];
  }
}

/** Without the tasks that were themselves learning runs. */
function withoutLearning(messages: readonly Message[], events: readonly SessionEvent[]): Message[] {
  const calls = eventsOfType(events, "toolCall").filter(({ input }) =>
    CALLS_LEARN.test(JSON.stringify(input ?? ""))
  );
  const requests = messages.filter(({ type }) => type === "user" || type === "plan");
  const spans = requests.flatMap((request, index) => {
    const [start, end] = [request.from, requests[index + 1]?.from ?? Infinity];
    const isLearning = isSkillCall(request) ||
      calls.some(({ from }) => from >= start && from < end);
    return isLearning ? { start, end } : [];
  });
  return messages.filter(({ from }) =>
    !spans.some(({ start, end }) => from >= start && from < end)
  );
}

/** The entries of the transcript at `path`. What is not the user's is given once, however often it was said. */
export function digestOf(
  path: string,
  all: readonly Message[],
  events: readonly SessionEvent[],
): DigestEntry[] {
  const messages = withoutLearning(all, events);
  const given = new Set<string>();
  let failures = 0;
  return messages.flatMap((message, index) => {
    const fresh = linesOf(message, messages[index + 1]).filter((line) =>
      isUsers(message) || !given.has(line)
    );
    fresh.forEach((line) => given.add(line));
    if (fresh.length === 0 || (message.type === "failure" && ++failures > MOST_FAILURES)) return [];
    const reference = referenceTo(path, messageId(message));
    return { message, lines: fresh.map((line) => `${reference} ${line}`) };
  });
}
