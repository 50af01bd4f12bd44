/** What a session repeats of earlier ones: whole, as a fork does, or in other words, as a user does. */

import { termCode, termsOf } from "../base/text/terms.ts";
import { MINUTE } from "../base/limits.ts";
import type { PassageIndex } from "../recall/segment.ts";
import type { IndexedSession } from "../recall/session_index.ts";

type Index = PassageIndex<IndexedSession>;

/** Two messages are alike if they share this much of the weight of their terms, and at least so many terms. */
const ALIKE = { share: 0.5, terms: 2 };
/** A longer message touches on too much to be like another. */
const MOST_TERMS = 40;

function isEarlier(a: IndexedSession, b: IndexedSession): boolean {
  return a.createdAt === b.createdAt ? a.path < b.path : a.createdAt < b.createdAt;
}

/** The offset up to which a session is a copy of an earlier one, or -1. */
export function endOfCopy(index: Index, session: IndexedSession): number {
  const isTalk = (passage: number): boolean =>
    ["user", "reply", "plan", "summary"].includes(index.role(passage));
  const own = index.passagesOf(session).filter(isTalk);
  const [first] = own;
  if (first === undefined) return -1;
  const firstId = index.messageId(first);
  const ends = index.filter((passage) =>
    index.messageId(passage) === firstId && isEarlier(index.source(passage), session)
  ).map((original) => {
    const ids = new Set(
      index.passagesOf(index.source(original)).map((passage) => index.messageId(passage)),
    );
    const firstNew = own.findIndex((passage) => !ids.has(index.messageId(passage)));
    const shared = firstNew < 0 ? own : own.slice(0, firstNew);
    // A user may open two sessions with the same words, but not in the same minute, nor get the same long reply.
    const isSameMinute = Math.abs(index.time(original) - index.time(first)) < MINUTE;
    const isCopy = isSameMinute ||
      shared.some((passage) =>
        index.role(passage) === "reply" && index.length(passage) > MOST_TERMS / 2
      );
    return isCopy ? index.locator(shared.at(-1) ?? first).to : -1;
  });
  return Math.max(-1, ...ends);
}

/** Returns a search, among the user's short messages that are `wanted`, for the one most like a text. */
export function likeFinder(
  index: Index,
  isWanted: (passage: number) => boolean,
): (text: string) => number | undefined {
  const said = index.filter((passage) =>
    index.role(passage) === "user" && index.length(passage) <= MOST_TERMS
  );
  const holders = new Map<number, number[]>();
  for (const passage of said) {
    for (const code of index.codes(passage)) {
      holders.get(code)?.push(passage) ?? holders.set(code, [passage]);
    }
  }
  const weightOf = (code: number): number =>
    Math.log(1 + said.length / (holders.get(code)?.length ?? 1));
  const totalOf = (codes: Iterable<number>): number =>
    [...codes].reduce((sum, code) => sum + weightOf(code), 0);
  return (text) => {
    const codes = new Set(termsOf(text).map(termCode));
    if (codes.size > MOST_TERMS) return undefined;
    const shared = new Map<number, number[]>();
    for (const code of codes) {
      for (const passage of holders.get(code) ?? []) {
        shared.get(passage)?.push(code) ?? shared.set(passage, [code]);
      }
    }
    const likeness = [...shared].filter(([passage, common]) =>
      common.length >= ALIKE.terms && isWanted(passage)
    ).map(([passage, common]) => ({
      passage,
      share: totalOf(common) / Math.sqrt(totalOf(codes) * totalOf(index.codes(passage))),
    }));
    return likeness.filter(({ share }) => share >= ALIKE.share).sort((a, b) => b.share - a.share)[0]
      ?.passage;
  };
}
