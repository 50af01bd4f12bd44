/** Telling a sentence that lays something down from one that only asks, and one that takes it back. */

import { termsOf } from "../base/text/terms.ts";

const NEGATION =
  /\b(?:don'?t|do not|never|no|not|stop|avoid|without|shouldn'?t|mustn'?t)\b|不要|不能|禁止|别/;
const FIRM =
  /\b(?:don'?t(?! (?:know|think|see|understand|get|remember))|do not|never|always|must(?:n'?t)?|from now on|make sure|remember|avoid|stop \w+ing|no need|not allowed)\b|不要|不能|必须|禁止|始终|总是|一律/;
const STEERING =
  /^(?:no|nope|wait|hold on|actually)\b|\b(?:should(?:n'?t)?|instead|rather|prefer|only|keep|leave|without|let'?s|i(?: would|'d) like|(?:i|we)(?: \w+)? (?:want|need)|(?:is|are|that'?s|it'?s) (?:not|wrong|fine|ok)|go with|stick)\b|应该|改成|而不是|保持/;
const REVERSAL =
  /\b(?:actually|instead|after all|changed? (?:of plan|my mind)|no longer|any ?more|forget|never ?mind|from now on|scratch that|on second thoughts?|(?:is|it'?s|that'?s) (?:fine|ok|okay) (?:to|now)|you (?:can|may) now)\b|改成|不再|算了/;

function lower(sentence: string): string {
  return sentence.toLowerCase().replaceAll("’", "'");
}

/** 2 for a rule, 1 for a correction or a preference, and 0 for anything else. */
export function firmnessOf(sentence: string): 0 | 1 | 2 {
  const text = lower(sentence);
  if (FIRM.test(text)) return /^(?:why|what|how|do|does|is|are)\b.*\?$/.test(text) ? 0 : 2;
  return STEERING.test(text) ? 1 : 0;
}

export function isNegative(sentence: string): boolean {
  return NEGATION.test(lower(sentence));
}

/** The words that give an order, whatever it is about. */
const ORDERING = new Set(
  termsOf(
    "always never actually make sure remember avoid stop need want use keep longer anymore forget fine",
  ),
);

/** A sentence, with what comparing it takes. */
export interface Statement {
  text: string;
  subject: Set<string>;
  isNegative: boolean;
  isReversal: boolean;
  firmness: number;
}

export function statementOf(text: string): Statement {
  return {
    text,
    subject: new Set(termsOf(text, true).filter((term) => !ORDERING.has(term))),
    isNegative: isNegative(text),
    isReversal: REVERSAL.test(lower(text)),
    firmness: firmnessOf(text),
  };
}

export function sharedTerms(one: ReadonlySet<string>, other: ReadonlySet<string>): number {
  let count = 0;
  for (const term of one) if (other.has(term)) count++;
  return count;
}

/** Whether `later` says the opposite of `earlier`, or something in its place. */
export function reverses(later: Statement, earlier: Statement): boolean {
  if (earlier.firmness === 0 || /[?？]$/.test(later.text)) return false;
  const isOpposite = later.isNegative !== earlier.isNegative;
  if (!later.isReversal && !(isOpposite && later.firmness === 2)) return false;
  const shared = sharedTerms(earlier.subject, later.subject);
  // Saying all of it again is no reversal.
  if (!isOpposite && shared === earlier.subject.size && !/instead|rather/i.test(later.text)) {
    return false;
  }
  return shared >= Math.min(2, earlier.subject.size || 1) && shared >= 0.6 * earlier.subject.size;
}
