/** Whose words a message holds. A user's message may hold a pasted page, whose words are not the user's. */

import { type Message, textOf } from "../recall/session_passages.ts";

export const THE_USER = "user";
/** It was in the user's message, and nothing shows who wrote it. */
export const PERHAPS_PASTED = "typed or pasted";

/** A longer message is seldom all typed. */
const MOST_TYPED_CHARACTERS = 600;
/** Code blocks, quoted lines, and text in a pair of tags. */
const MARKED_AS_QUOTED = /```[^]*?(?:```|$(?![^]))|^\s*>.*|<([\w-]+)[^>]*>[^]*?<\/\1>/gm;

const SPEAKERS: Partial<Record<Message["type"], string>> = {
  reply: "agent",
  report: "subagent",
  plan: "approved plan",
  summary: "summary",
  commit: "commit",
  failure: "failed command",
};

export interface Voiced {
  speaker: string;
  text: string;
}

export function isUsers(message: Message): boolean {
  return message.type === "user"
    ? !message.isScripted
    : ["remark", "answer", "rejection"].includes(message.type);
}

/** No host marks a paste. In a short message, only an opening line that stands apart is taken as typed. */
function typedPart(text: string): string {
  const unquoted = text.replace(MARKED_AS_QUOTED, "\n\n");
  if (unquoted.length > MOST_TYPED_CHARACTERS) return "";
  const [first = "", second = ""] = unquoted.split(/\r\n?|\n/, 2).map((line) => line.trim());
  return second === "" || first.endsWith(":") ? first : "";
}

/** A message in one part, or in two: what the user surely typed, and the rest. */
export function voicesOf(message: Message): Voiced[] {
  const text = textOf(message);
  if (!isUsers(message)) {
    return [{
      speaker: message.type === "user" ? "script" : SPEAKERS[message.type] ?? message.type,
      text,
    }];
  }
  const typed = typedPart(text);
  const rest = text.slice(typed.length).trim();
  return [{ speaker: THE_USER, text: typed }, { speaker: PERHAPS_PASTED, text: rest }].filter((
    part,
  ) => part.text !== "");
}
