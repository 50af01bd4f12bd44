/** What was said in a session, cut into the passages that recall finds. */

import { maskCredentials } from "../base/text/credentials.ts";
import { termCode } from "../base/text/terms.ts";
import type { EventOfType } from "../session/events.ts";
import { lastingNotesIn } from "../session/lasting_notes.ts";

export const TALK_TYPES = [
  "user",
  "remark",
  "answer",
  "rejection",
  "plan",
  "reply",
  "summary",
  "commit",
  "edit",
] as const;
export type Talk = EventOfType<typeof TALK_TYPES[number]>;

/** What a passage is, and how much that counts for. An index stores the place in this list. */
export const PASSAGE_KINDS = [
  ["user", 1],
  ["question", 0.7],
  ["reply", 1],
  ["plan", 0.95],
  ["summary", 1],
  ["commit", 1],
  ["lasting note", 1.3],
  ["edit", 0],
] as const;
export type PassageKind = typeof PASSAGE_KINDS[number][0];

export interface TalkPassage {
  kind: PassageKind;
  text: string;
}

const PASSAGE_CHARACTERS = 560;
const MOST_CHARACTERS = 40_000;
const NARRATION = /\b(?:let me|let's|i'll|i need to)\b/i;
const TAKES_BACK =
  /\b(?:no longer (?:true|holds?|needed|appl)|turn(?:s|ed) out|(?:was|were) (?:wrong|mistaken|incorrect)|correction:|reverted|after all|scratch that|changed? (?:of plan|my mind)|ruled out|(?:we|i) (?:switched|moved|went back|dropped)|(?:not|wasn't|isn't) the (?:cause|problem|issue|culprit)|from now on)|不再|改为|其实/i;
/** Weaker signs, which count only in a sentence that is about little else. */
const REPLACES =
  /\b(?:no longer|any ?more|instead|actually|now uses?|switch(?:ed|ing)? (?:back|from|to))\b/i;
const EXPLAINS =
  /\b(?:because|caused?s?|reason|since|so that|which means|the (?:issue|problem|bug|fix)|due to|decided|decision|why|previously)\b|因为|原因/i;

/** Masked. */
export function textOf(event: Talk): string {
  if (event.type === "edit") return event.path;
  const text = event.type === "answer" ? `${event.question} → ${event.text}` : event.text;
  return maskCredentials(text.slice(0, MOST_CHARACTERS)).text;
}

/** Names an event within its session, wherever in the file it is. */
export function talkId(event: Talk): number {
  return termCode(
    event.type === "edit" ? event.path : `${event.text.length} ${event.text.slice(0, 200)}`,
  );
}

/** 2 if the text says that something earlier was wrong, 1 if it may replace something, and else 0. */
export function reversalIn(text: string): number {
  return TAKES_BACK.test(text) ? 2 : Number(REPLACES.test(text));
}

export function explains(text: string): boolean {
  return EXPLAINS.test(text);
}

/** The code is in the repository. A short block stays: it may be the error or the command. */
function withoutLongCode(text: string): string {
  return text.includes("```")
    ? text.replace(
      /```.*\n([^]*?)```/g,
      (_block, code: string) =>
        code.length < 240 ||
          /error|fail|panic|exception/i.test(code.slice(0, 240)) && !/[{;]\n/.test(code)
          ? code
          : "…",
    )
    : text;
}

/** Whole lines where they fit, and a new passage at a heading. */
function pieces(text: string): string[] {
  if (text.length <= PASSAGE_CHARACTERS) return [text];
  const all = [""];
  for (const line of text.split("\n")) {
    for (
      const part of line.length > PASSAGE_CHARACTERS
        ? line.match(/.{1,500}(?:[.!?。] |$)|.{1,500}/g) ?? []
        : [`${line}\n`]
    ) {
      const last = all.at(-1) ?? "";
      const isLeadIn = /:\**\s*$/.test(last) && last.length < 1.3 * PASSAGE_CHARACTERS;
      const isBreak = !isLeadIn &&
        (last.length + part.length > PASSAGE_CHARACTERS ||
          (last.length > PASSAGE_CHARACTERS / 2 && /^(?:#|\*\*)/.test(part)));
      if (isBreak && last.length > 80) all.push(part);
      else all[all.length - 1] = last + part;
    }
  }
  return all;
}

export function passagesOf(event: Talk): TalkPassage[] {
  const text = textOf(event);
  if (event.type === "edit") return [{ kind: "edit", text }];
  if (
    event.type === "reply" && text.length < 200 && NARRATION.test(text) &&
    (!explains(text) || /^[^.]*:$/.test(text))
  ) {
    return [];
  }
  const notes = event.type === "summary" ? lastingNotesIn(text) ?? [] : [];
  const rest = notes.length > 0
    ? text.split("\n").filter((line) =>
      !notes.some((note) => line.includes(note.text.slice(0, 40)))
    ).join("\n")
    : text;
  const isQuestion = /[?？]$/.test(text) && text.length < 300;
  const kind = PASSAGE_KINDS.find(([name]) => name === event.type && name !== "user")?.[0] ??
    (isQuestion ? "question" : "user");
  return [
    ...pieces(withoutLongCode(rest)).map((text): TalkPassage => ({ kind, text })),
    ...notes.map(({ label, text }): TalkPassage => ({
      kind: "lasting note",
      text: label ? `${label}: ${text}` : text,
    })),
  ];
}
