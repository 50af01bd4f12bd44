/** What a user typed, as it is quoted: masked and, if it is long, with its pasted code and logs cut. */
import { maskCredentials } from "../base/text/credentials.ts";
import { bothEnds } from "../base/text/shorten.ts";

/** A whole message that says nothing without the question before it. */
const BARE_ANSWER =
  /^(?:(?:[a-z\d]\b|yes|yeah|yep|no|nope|ok|okay|sure|please|thanks|thank you|great|good|lgtm|continue|proceed|go|go on|go ahead|do it|keep going|好的?|是的?|继续|可以)[\s.,!。，！]*)+$/i;
const FENCED = /^ *```[^]*?(?:^ *```.*|(?![^]))/gm;
const LOG_LINE =
  /^\s*(?:at .*[:(]|File ".*line|Traceback|[[{]["\d{]|"[\w-]+": |.*","\w+":|[[\]{}],?$|[|*]\s*(?:$|commit |\w+: )|\||\$ |\d{4}-\d\d-\d\d[T ]\d|\d\d:\d\d:\d\d|\[?(?:DEBUG|INFO|WARN|ERROR|TRACE|FATAL)\b|npm (?:ERR|WARN)|(?:===|---) \w|@@ |\S+\.\w+:\d+[: ])/;
/** A run of JSON in the middle of a line. */
const INLINE_DUMP = /\{"[^\n]{150,}/g;
/** Marks a cut until neighbouring cuts are joined. A "…" of the user's own stays as it is. */
const CUT = "\uffff";
/** A message of up to this length is quoted as it is. */
const SHORT_CHARACTERS = 300;
const BARE_CHARACTERS = 40;
/** Of a longer message, only this much of each end is looked at. */
const END_CHARACTERS = 20_000;

function withoutPastes(text: string): string {
  const lines = text.replace(FENCED, CUT).replace(INLINE_DUMP, CUT).split("\n");
  // One such line is as likely the user's own, about an error or a file.
  const hasLog = lines.filter((line) => LOG_LINE.test(line)).length > 1;
  const kept = lines.map((line) => hasLog && LOG_LINE.test(line) ? CUT : line);
  const pieces = kept.join("\n").split(new RegExp(`${CUT}[\\s${CUT}]*`));
  return pieces.map((piece) => piece.trim()).join(" … ").trim();
}

export function quotable(typed: string): string {
  // A key that was cut in two could no longer be recognised, so masking comes first.
  const masked = maskCredentials(typed).text.replace(/\r\n?/g, "\n");
  return masked.length > SHORT_CHARACTERS
    ? withoutPastes(bothEnds(masked, END_CHARACTERS))
    : masked;
}

/** `undefined` for a bare answer, and for a message that is nothing but a paste. */
export function ownWords(typed: string): string | undefined {
  if (typed.length < BARE_CHARACTERS && BARE_ANSWER.test(typed)) return undefined;
  const text = quotable(typed);
  return /[^\s…]/.test(text) ? text : undefined;
}
