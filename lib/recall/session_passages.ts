/** What was said and changed in a session, cut into the passages that recall finds. */

import { maskCredentials } from "../base/text/credentials.ts";
import { bothEnds } from "../base/text/shorten.ts";
import { termCode } from "../base/text/terms.ts";
import type { ChangedLines, EventOfType } from "../session/events.ts";
import { lastingNotesIn, noteLine, withoutLastingNotes } from "../session/lasting_notes.ts";
import {
  branchKey,
  commitKey,
  lineKey,
  type Passage,
  pullRequestKey,
  removedLineKey,
  type Role,
} from "./passage.ts";

export const MESSAGE_TYPES = [
  "user",
  "remark",
  "answer",
  "rejection",
  "plan",
  "reply",
  "summary",
  "commit",
  "edit",
  "assignment",
  "report",
  "title",
  "branch",
  "pullRequest",
  "stop",
  "failure",
] as const;

/** An event that has passages. */
export type Message = EventOfType<typeof MESSAGE_TYPES[number]> & {
  /** Set if its text has been changed since it was read. */
  messageId?: number;
};

const PASSAGE_CHARACTERS = 560;
/** A passage may grow to this length rather than end with the words that lead up to a list. */
const WITH_LIST_CHARACTERS = 730;
/** A passage is never ended while it is shorter than this. */
const LEAST_CHARACTERS = 80;
/** Of a longer message, only this much of each end is searched. */
const END_CHARACTERS = 40_000;
/** A shorter block of code stays in its passage, since it may be the error or the command. */
const LONG_CODE_CHARACTERS = 240;
/** A message's id depends on its length and on this much of its opening. Stored references rely on it. */
const ID_CHARACTERS = 200;

const CODE_BLOCK = /```.*\n([^]*?)```/g;
/** A long line is cut after a sentence where that is possible. */
const PART_OF_LINE = /.{1,500}(?:[.!?。] |$)|.{1,500}/g;

/** A line that `recall` printed is a copy of what was said before. */
const RECALLED_LINE = /\b[\da-f]{6}@[\da-f]{6} \[.*/g;

/** Masked. */
export function textOf(message: Message): string {
  if (message.type === "edit") return message.path;
  return bothEnds(maskCredentials(message.text).text, END_CHARACTERS).replace(RECALLED_LINE, "…");
}

/** Names a message within its session, wherever in the file it is. */
export function messageId(message: Message): number {
  if (message.messageId !== undefined) return message.messageId;
  if (message.type === "edit") return termCode(`${message.path} ${message.at}`);
  return termCode(`${message.text.length} ${message.text.slice(0, ID_CHARACTERS)}`);
}

/** Whether it starts the skill that learns from past sessions. */
export function isSkillCall(message: Message): boolean {
  return message.type === "user" && /^[/$](?:think:)?think-learn\b/.test(message.text);
}

export function roleOf(message: Message): Role {
  if (message.type === "user" && message.isScripted) return "script";
  const { type } = message;
  if (type === "pullRequest") return "pull request";
  if (type === "assignment") return "script";
  if (type === "failure") return "stop";
  return type === "remark" || type === "answer" || type === "rejection" ? "user" : type;
}

function endsPassage(passage: string, next: string): boolean {
  if (passage.length <= LEAST_CHARACTERS) return false;
  if (/:\**\s*$/.test(passage) && passage.length < WITH_LIST_CHARACTERS) return false;
  const isAtHeading = /^(?:#|\*\*)/.test(next) && passage.length > PASSAGE_CHARACTERS / 2;
  return isAtHeading || passage.length + next.length > PASSAGE_CHARACTERS;
}

function piecesOf(text: string): string[] {
  if (text.length <= PASSAGE_CHARACTERS) return [text];
  const parts = text.split(/(?<=\n)/).flatMap((line) =>
    line.length > PASSAGE_CHARACTERS ? line.match(PART_OF_LINE) ?? [] : line
  );
  const pieces: string[] = [];
  let piece = "";
  for (const part of parts) {
    if (endsPassage(piece, part)) {
      pieces.push(piece);
      piece = "";
    }
    piece += part;
  }
  return [...pieces, piece];
}

type Piece = Pick<Passage, "text"> & Partial<Passage>;

/** The prose comes first, in one flow, and then the long blocks of code that stood in it. */
function proseAndCode(text: string): Piece[] {
  const blocks: string[] = [];
  const prose = text.replace(CODE_BLOCK, (_block, code: string) => {
    if (code.length < LONG_CODE_CHARACTERS) return code;
    blocks.push(code);
    return "…";
  });
  const code = blocks.flatMap(piecesOf).map((piece) => ({ text: piece, isAside: true }));
  return [...piecesOf(prose).map((piece) => ({ text: piece })), ...code];
}

/** A line that only changed its spacing was neither written nor removed. */
function lineKeys({ added = [], removed = [] }: ChangedLines): string[] {
  const onlyIn = (lines: string[], others: string[]): string[] => {
    const excluded = new Set(["", ...others].map(lineKey));
    return lines.filter((line) => !excluded.has(lineKey(line)));
  };
  return [...onlyIn(added, removed).map(lineKey), ...onlyIn(removed, added).map(removedLineKey)];
}

function piecesOfMessage(message: Message): Piece[] {
  const text = textOf(message);
  if (message.type === "edit") {
    const { lines = {} } = message;
    return [{ text, paths: [text], keys: lineKeys(lines), isAside: lines.isWholeFile }];
  }
  if (message.type === "assignment") return [];
  if (message.type === "branch") return [{ text, keys: [branchKey(message.text)] }];
  if (message.type === "pullRequest") {
    return [{ text, keys: [pullRequestKey(Number(text.split("/").at(-1)))] }];
  }
  if (message.type === "commit" && message.hash) {
    const keys = [commitKey(message.hash)];
    return proseAndCode(text).map((piece) => ({ ...piece, keys }));
  }
  if (message.type === "answer") {
    return [{ text, respondsTo: maskCredentials(message.question).text }];
  }
  if (message.type !== "summary") return proseAndCode(text);
  const notes = lastingNotesIn(text).map((note): Piece => ({
    role: "lasting note",
    text: noteLine(note),
  }));
  return [...proseAndCode(notes.length > 0 ? withoutLastingNotes(text) : text), ...notes];
}

export function passagesOf(message: Message, time: number, isAside = false): Passage[] {
  const { type, from, to } = message;
  const common = { role: roleOf(message), time, from, to, id: messageId(message), isAside };
  return piecesOfMessage(message).map((own, piece) => {
    const opensTask = piece === 0 && (type === "user" || type === "plan");
    return { ...common, ...own, piece, opensTask };
  });
}

function isMidWork(reply: EventOfType<"reply">, next: Message | undefined): boolean {
  return reply.isInterim || next?.type === "reply" || next?.type === "edit" ||
    next?.type === "commit";
}

/** What a subagent did, and what it reported. Its file may open with a copy of its parent's. */
export function subagentsOwn(messages: readonly Message[]): Message[] {
  const own = messages.slice(Math.max(0, messages.findIndex(({ type }) => type === "assignment")));
  return own.flatMap((message, index): Message[] => {
    if (message.type === "reply") {
      return isMidWork(message, own[index + 1]) ? [] : [{ ...message, type: "report" }];
    }
    return ["edit", "commit", "pullRequest"].includes(message.type) ? [message] : [];
  });
}

/** `fileTime` stands in for the time of messages that have none, if no other has one. */
export function sessionPassages(messages: readonly Message[], fileTime: number): Passage[] {
  let time = Date.parse(messages.find(({ at }) => at)?.at ?? "") || fileTime;
  // Hosts write a session's name again and again.
  const lastTitle = messages.findLast(({ type }) => type === "title");
  const kept = messages.filter((message) => message.type !== "title" || message === lastTitle);
  return kept.flatMap((message, index) => {
    time = Date.parse(message.at ?? "") || time;
    return passagesOf(
      message,
      time,
      message.type === "reply" && isMidWork(message, kept[index + 1]),
    );
  });
}
