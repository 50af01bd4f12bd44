/** Proposed rules. They are kept as a log: a proposal is a step, more evidence a revision, and a rejection a retraction. */

import { REDACTED } from "../base/text/wording.ts";
import { isRecord, parseJson } from "../base/json.ts";
import { termsOf } from "../base/text/terms.ts";
import { allSteps, type Chain } from "../chain/chain.ts";
import type { Step } from "../log/event.ts";
import { THE_USER } from "./speakers.ts";

/** It is kept with the proposal, since the host may delete the session before the person looks. */
export interface Quote {
  reference: string;
  /** The host's own id. */
  session: string;
  speaker: string;
  at: string;
  text: string;
}

export interface Proposal {
  suggestion: number;
  text: string;
  sessions: number;
  /** When it was last said, and first. */
  at: string;
  firstAt: string;
  quotes: Quote[];
  fate: "open" | "adopted" | "rejected";
  /** The steps that state it, oldest first. */
  steps: Step[];
}

/** A rewording that cites nothing new and shares this much with a rejected proposal is that proposal. */
const SHARE_OF_REWORDING = 0.5;

export function quotesIn({ quotes = "" }: Step): Quote[] {
  const parsed = parseJson(quotes);
  return Array.isArray(parsed) ? parsed.filter(isRecord) as unknown as Quote[] : [];
}

/** A fork repeats a message with its time, and that counts once. */
function distinct(quotes: readonly Quote[]): Quote[] {
  const byMessage = new Map(
    quotes.map((quote) => [`${quote.at} ${quote.reference.split("@")[1]}`, quote]),
  );
  return [...byMessage.values()].sort((a, b) => a.at < b.at ? -1 : 1);
}

/** A proposal has the number of the step that first stated it. */
export function stepsByProposal(chain: Chain): Map<number, Step[]> {
  const firsts = new Map<number | undefined, number>();
  for (const { step, revises } of allSteps(chain)) firsts.set(step, firsts.get(revises) ?? step);
  return Map.groupBy(allSteps(chain), ({ step }) => firsts.get(step) ?? step);
}

/** `adopted` has the ids of the steps that became rules. Those that the user said most often come first. */
export function proposalsIn(
  chain: Chain,
  adopted: ReadonlySet<string | undefined>,
  isForgotten: (session: string) => boolean,
): Proposal[] {
  const proposals = [...stepsByProposal(chain)].flatMap(
    ([suggestion, steps]): Proposal[] => {
      const { text = REDACTED } = steps.at(-1) ?? {};
      const quotes = distinct(steps.flatMap(quotesIn)).filter(({ session }) =>
        !isForgotten(session)
      );
      const [first, last] = [quotes[0], quotes.at(-1)];
      if (text === REDACTED || !first || !last) return [];
      const kept = chain.retracted.has(suggestion) ? "rejected" : "open";
      const fate = steps.some(({ uid }) => uid && adopted.has(uid)) ? "adopted" : kept;
      const sessions = new Set(quotes.map(({ session }) => session)).size;
      return [{ suggestion, text, sessions, at: last.at, firstAt: first.at, quotes, fate, steps }];
    },
  );
  return proposals.sort((a, b) =>
    Number(restsOnUser(b)) - Number(restsOnUser(a)) || b.sessions - a.sessions
  );
}

export function restsOnUser({ quotes }: Pick<Proposal, "quotes">): boolean {
  return quotes.some(({ speaker }) => speaker === THE_USER);
}

export function isSameText(one: string, other: string): boolean {
  const bare = (text: string): string => text.toLowerCase().replace(/[\s.,;:!`'"。]+/g, "");
  return bare(one) === bare(other);
}

/** Whether this is a proposal over again: its words, or much of them with no new evidence. */
export function repeats(proposal: Proposal, text: string, quotes: readonly Quote[]): boolean {
  if (proposal.steps.some((step) => isSameText(step.text, text))) return true;
  const isCited = ({ reference }: Quote): boolean =>
    proposal.quotes.some((old) => old.reference === reference);
  const terms = new Set(termsOf(text));
  const shared = new Set(termsOf(proposal.text).filter((term) => terms.has(term)));
  return proposal.fate === "rejected" && quotes.every(isCited) && shared.size > 0 &&
    shared.size >= SHARE_OF_REWORDING * terms.size;
}
