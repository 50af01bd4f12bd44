/** Measuring and cutting text by UTF-8 bytes, never inside a character. */

const ELLIPSIS = "…";
const ELLIPSIS_BYTES = 3;
/** A cut moves this far to land between words. */
const WORD_REACH = 14;

/** Each half of a surrogate pair counts for half of its four bytes. */
function unitBytes(unit: number): number {
  if (unit < 0x80) return 1;
  return unit < 0x800 || (unit >= 0xd800 && unit <= 0xdfff) ? 2 : 3;
}

const encoder = new TextEncoder();
const BEYOND_ASCII = /[\x80-\uffff]/;

export function byteLength(text: string): number {
  return BEYOND_ASCII.test(text) ? encoder.encode(text).length : text.length;
}

/** How many UTF-16 units from one end of the text fit in `maxBytes`. */
function unitsWithin(text: string, maxBytes: number, from: "start" | "end"): number {
  const most = Math.max(0, Math.min(text.length, maxBytes));
  const part = from === "start" ? text.slice(0, most) : text.slice(text.length - most);
  if (!BEYOND_ASCII.test(part)) return most;
  let units = 0;
  for (let bytes = 0; units < most; units++) {
    bytes += unitBytes(part.charCodeAt(from === "start" ? units : most - 1 - units));
    if (bytes > maxBytes) break;
  }
  return units;
}

export function fitsIn(text: string, maxBytes: number): boolean {
  return text.length <= maxBytes && (text.length * 3 <= maxBytes || byteLength(text) <= maxBytes);
}

/** Latin, general punctuation and CJK ideographs never join a neighbour into one character. */
function standsAlone(unit: number): boolean {
  return unit < 0x300 || (unit >= 0x2010 && unit <= 0x2027) || (unit >= 0x4e00 && unit <= 0x9fff);
}

let segmenter: Intl.Segmenter | undefined;

/** The nearest boundary between characters, at `index` or in `direction` from it. */
export function characterBoundary(text: string, index: number, direction: -1 | 1): number {
  if (index <= 0) return 0;
  if (index >= text.length) return text.length;
  if (standsAlone(text.charCodeAt(index - 1)) && standsAlone(text.charCodeAt(index))) return index;
  // Made only when needed: it costs 10 ms, a quarter of a whole command.
  segmenter ??= new Intl.Segmenter("en");
  const found = segmenter.segment(text).containing(index);
  if (!found || found.index === index) return index;
  return direction < 0 ? found.index : found.index + found.segment.length;
}

/** Whether a cut here would leave half of a path, a number or a word of Latin letters. */
function splitsToken(text: string, index: number): boolean {
  return /^[!-~]{2}$/.test(text.slice(index - 1, index + 1));
}

function leading(text: string, maxBytes: number): string {
  const most = unitsWithin(text, maxBytes, "start");
  const space = text.lastIndexOf(" ", most);
  let end = space > most / 2 && most - space <= WORD_REACH ? space : most;
  while (end > 0 && splitsToken(text, end)) end--;
  return text.slice(0, characterBoundary(text, end || most, -1)).trimEnd();
}

function trailing(text: string, maxBytes: number): string {
  const least = text.length - unitsWithin(text, maxBytes, "end");
  const space = text.indexOf(" ", least - 1);
  let start = space >= 0 && space - least < WORD_REACH ? space + 1 : least;
  while (splitsToken(text, start)) start++;
  return text.slice(characterBoundary(text, start < text.length ? start : least, 1)).trimStart();
}

/** The text, or its opening and an ellipsis, in at most `maxBytes` (3 or more). */
export function cutEnd(text: string, maxBytes: number): string {
  return fitsIn(text, maxBytes) ? text : leading(text, maxBytes - ELLIPSIS_BYTES) + ELLIPSIS;
}

/** As `cutEnd`, but keeps the last words too: a verdict usually comes last. */
export function cutMiddle(text: string, maxBytes: number): string {
  if (fitsIn(text, maxBytes) || maxBytes < 80) return cutEnd(text, maxBytes);
  const room = maxBytes - ELLIPSIS_BYTES - 2;
  const start = leading(text, Math.floor(room / 2));
  return `${start} ${ELLIPSIS} ${trailing(text, room - byteLength(start))}`;
}

/** The text, or so many characters from each end of it, with an ellipsis on a line between them. */
export function bothEnds(text: string, characters: number): string {
  if (text.length <= 2 * characters) return text;
  return `${text.slice(0, characters)}\n${ELLIPSIS}\n${text.slice(-characters)}`;
}

/** As `cutEnd`, counting UTF-16 units, for limits that are stated in characters. */
export function cutToLength(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  return text.slice(0, characterBoundary(text, maxLength - 1, -1)).trimEnd() + ELLIPSIS;
}

/** The first sentence or line, to serve as a goal. A bare label such as "Plan:" is not enough. */
export function openingSentence(text: string): string {
  const opening = text.slice(0, 2000);
  const ends = /[.!?](?=\s|$)|[。！？]|(?<![:：\s])(?=[ \t]*\n)/g;
  for (const end of opening.matchAll(ends)) {
    const sentence = opening.slice(0, end.index + end[0].length);
    const isAbbreviation = /(?:^\d+|\b(?:e\.g|i\.e|vs|etc))\.$/i.test(sentence.slice(-8));
    if (!isAbbreviation) return cutEnd(sentence.replace(/\s+/g, " "), 300);
  }
  return cutEnd(opening.replace(/\s+/g, " "), 300);
}
