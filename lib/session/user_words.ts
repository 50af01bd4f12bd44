/** What a user typed, without the code and logs that they pasted into it. */
import { maskCredentials } from "../base/text/credentials.ts";

const BARE_ANSWER =
  /^(?:(?:y|yes|yeah|yep|no|nope|ok|okay|sure|please|thanks|thank you|great|good|lgtm|continue|proceed|go|go on|go ahead|do it|keep going|好的?|是的?|继续|可以)[\s.,!。，！]*)+$/i;
const FENCED = /^ *```[^]*?(?:^ *```.*|(?![^]))/gm;
const LOG_LINE =
  /^\s*(?:at .*[:(]|File ".*line|Traceback|[[{]["\d{]|"[\w-]+": |.*","\w+":|[[\]{}],?$|[|*]\s*(?:$|commit |\w+: )|\||\$ |\d{4}-\d\d-\d\d[T ]\d|\d\d:\d\d:\d\d|\[?(?:DEBUG|INFO|WARN|ERROR|TRACE|FATAL)\b|npm (?:ERR|WARN)|(?:===|---) \w|@@ |\S+\.\w+:\d+[: ])/;
/** A run of JSON in the middle of a line. */
const INLINE_DUMP = /\{"[^\n]{150,}/g;
/** Marks a cut until neighbouring cuts are joined. A "…" of the user's own stays as it is. */
const CUT = "\uffff";
const MOST_CHARACTERS = 40_000;

/** `undefined` if nothing that is worth its bytes is left. */
export function ownWords(whole: string): string | undefined {
  const ends = whole.length > MOST_CHARACTERS
    ? `${whole.slice(0, MOST_CHARACTERS / 2)}\n…\n${whole.slice(-MOST_CHARACTERS / 2)}`
    : whole;
  // Masked first: a key that is cut off could no longer be known.
  const lines = maskCredentials(ends).text.replace(/\r\n?/g, "\n").replace(FENCED, CUT)
    .replace(INLINE_DUMP, CUT).split("\n");
  // One such line is as likely the user's own, about an error or a file.
  const isPasted = lines.filter((line) => LOG_LINE.test(line)).length > 1;
  const text = lines.map((line) => isPasted && LOG_LINE.test(line) ? CUT : line).join("\n")
    .split(CUT).map((piece) => piece.trim()).filter((piece, index, pieces) =>
      piece !== "" || index === 0 || index === pieces.length - 1
    ).join(" … ").trim();
  return /[^\s…]/.test(text) && !(text.length < 40 && BARE_ANSWER.test(text)) ? text : undefined;
}
