/** A guess at how firmly a sentence of the user's lays something down. It only ever sets an order. */

const RULE =
  /\b(?:don'?t(?! (?:know|think|see|understand|get|remember))|do not|never|always|must(?:n'?t)?|from now on|make sure|remember|avoid|stop \w+ing|no need|not allowed)\b|不要|不能|必须|禁止|始终|总是|一律/;
const PREFERENCE =
  /^(?:no|nope|wait|hold on)\b|\b(?:actually|should(?:n'?t)?|instead|rather|prefer|only|keep|leave|without|let'?s|i(?: would|'d) like|(?:i|we)(?: \w+)? (?:want|need)|(?:is|are|that'?s|it'?s) (?:not|wrong|fine|ok)|go with|stick)\b|应该|改成|而不是|保持/;
const QUESTION = /^(?:why|what|how|do|does|is|are)\b.*\?$/;

export const FIRMNESS = { none: 0, preference: 1, rule: 2 } as const;

export function firmnessOf(sentence: string): number {
  // A pattern that ignores case is slow to compile.
  const text = sentence.toLowerCase().replaceAll("’", "'");
  if (QUESTION.test(text)) return FIRMNESS.none;
  if (RULE.test(text)) return FIRMNESS.rule;
  return PREFERENCE.test(text) ? FIRMNESS.preference : FIRMNESS.none;
}
