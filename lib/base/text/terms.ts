/** A text as the terms that it is found by: stems of its words, and pairs of characters where it has no spaces. */
import { stemmer } from "stemmer";

const STOP_WORDS = new Set(
  ("a about after again all also am an and any are aren as at be been before being both but by can cannot could couldn d did didn do " +
    "does doesn doing don each eg else even ever for from had has have having he her here him his how i ie if in instead into is isn it its just " +
    "let lets ll m may maybe me might more most much must my no nor not now of off ok okay on once only or other our out over own please re really s same " +
    "she should shouldn so some still such t than that the their them then there these they this those to too until up us ve very via was " +
    "wasn we were what when where whether which while who why will with without won would yes yet you your")
    .split(" "),
);

/** With what is joined to it, as in `rubber-banding`, `pto_balance` and `process.exit`. */
export const ASCII_WORD = /[A-Za-z\d]+(?:[-_.][A-Za-z\d]+)*/g;
/** Where a word has parts: at a joint, a capital, or between a name and a number. */
const SEAM = /[-_.]|(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z]{3})(?=\d)|(?<=\d)(?=[A-Za-z]{1,4}$)/;
/** Not between digits: 1.5 is not 15. */
const JOINT = /[-_.](?!\d)|(?<!\d)[-_.]/g;
/** Not in `precise`, `supervise`, `advertise` or `surprise`, which have no other spelling. */
const BRITISH_ENDING = /(?<=[a-z]{4}(?<!c|v|rt|pr)[iy])s(?=e[sdr]?$|ing$|ations?$)/;
/** Chinese function words, which would pair up with whatever stands beside them. */
const PARTICLES = /为什么|怎么|什么|我们|一下|是不是|[的了吗呢吧啊把被和是在我你这那就都也]/g;

const known = new Map<string, string[]>();

function stemsOf(word: string): string[] {
  const lower = word.toLowerCase();
  return lower === "" || STOP_WORDS.has(lower) || lower.length > 40
    ? []
    : [stemmer(lower.replace(BRITISH_ENDING, "z"))];
}

/** A word's parts, and then the whole. So `lock-file`, `lockFile` and `lockfile` share a term. */
function addWord(word: string, terms: string[]): void {
  let stems = known.get(word);
  if (!stems) {
    const parts = word.split(SEAM);
    stems = parts.flatMap(stemsOf).concat(parts.length > 1 ? stemsOf(word.replace(JOINT, "")) : []);
    known.set(word, stems);
  }
  stems.forEach((stem) => terms.push(stem));
}

let scripts: RegExp | undefined;

/** The accents of Latin, Greek and Cyrillic letters, and the vowel points of Hebrew and Arabic. */
const ACCENT = /[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u065f]/g;

export function withoutAccents(text: string): string {
  return text.normalize("NFKD").replace(ACCENT, "").normalize("NFC");
}

/** Thai, Lao, Burmese and Khmer have no spaces either, and a single letter of theirs is no word. */
const UNSPACED_LETTERS = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff";

/** A text also has each ideograph as a term, so that a question can be a word of one. */
function addOtherScripts(text: string, isQuestion: boolean, terms: string[]): void {
  // Not a literal, which would be parsed, slowly, whether or not it is used.
  scripts ??= new RegExp(
    "([\u3400-\u9fff\uac00-\ud7af]+)|([\u3041-\u309f]+)|" +
      `([\u30a1-\u30fa\u30fc]+|[${UNSPACED_LETTERS}]+)|` +
      `(?:(?![\u3000-\ud7af${UNSPACED_LETTERS}])[\\p{L}\\p{M}\\d]|(?<=[A-Za-z\\d])[-_.](?=[A-Za-z\\d]))+`,
    "gu",
  );
  for (
    const [word, ideographs, hiragana, letters] of withoutAccents(text).replace(PARTICLES, " ")
      .matchAll(scripts)
  ) {
    if (!ideographs && !hiragana && !letters) addWord(word, terms);
    // Short runs of hiragana are endings and particles.
    else if (!hiragana || word.length > 3) {
      for (let index = 1; index < word.length; index++) {
        terms.push(word.slice(index - 1, index + 1));
      }
      if (ideographs && (!isQuestion || word.length === 1)) {
        for (const character of word) terms.push(character);
      }
    }
  }
}

/** Dashes, arrows, quotes and the like are no letters, and spare the slow pattern. */
const OTHER_LETTERS = /[\xc0-\xd6\xd8-\xf6\xf8-\u1fff\u2c00-\ud7ff\uf900-\uffdf]/;

export function termsOf(text: string, isQuestion = false): string[] {
  const terms: string[] = [];
  if (OTHER_LETTERS.test(text)) addOtherScripts(text, isQuestion, terms);
  else text.match(ASCII_WORD)?.forEach((word) => addWord(word, terms));
  return terms;
}

const knownCodes = new Map<string, number[]>();

/** `termsOf(text).map(termCode)`, for megabytes of text: each word is worked out once. */
export function termCodesOf(text: string): number[] {
  if (OTHER_LETTERS.test(text)) return termsOf(text).map(termCode);
  const codes: number[] = [];
  for (const word of text.match(ASCII_WORD) ?? []) {
    let own = knownCodes.get(word);
    if (!own) knownCodes.set(word, own = termsOf(word).map(termCode));
    for (let at = 0; at < own.length; at++) codes.push(own[at] ?? 0);
  }
  return codes;
}

/** What an index holds in a term's place. */
export function termCode(term: string): number {
  let code = 0x811c9dc5;
  for (let index = 0; index < term.length; index++) {
    code = Math.imul(code ^ term.charCodeAt(index), 0x01000193);
  }
  return code;
}
