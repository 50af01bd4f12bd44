/** How much a value looks like a secret, rather than a word, a type, a path or a number. */

import { PLACEHOLDER } from "./credential_shapes.ts";

export type Look =
  /** A placeholder, a path, or a word that says how something is. */
  | "none"
  /** An expression. Only in quotes or in a variable can it be a secret. */
  | "code"
  | "plain"
  /** As people make up passwords: `hunter2`, `Summer24!`. */
  | "chosen"
  /** Also the look of a commit or an id. */
  | "hex"
  | "random";

const LEAST = { chosen: 6, random: 8, hex: 16, longHex: 24, runs: 5, digitGroups: 3 };
/** The mean length of a run, below which a value is jumbled. In a long one, some read as words by chance. */
const RUN_LENGTH = { usual: 2.7, long: 3.2 };
const MOST_SHARE = { words: 0.6, vowels: 0.28 };
const CONSONANTS = /[^aeiouy\d\W]{5}/i;

const STATE =
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|empty|unset|str(?:ing)?|text|any|bool(?:ean)?|number|bytes|required|optional|missing|invalid|incorrect|wrong|expired|hidden|masked|same|unchanged|ok|todo|value|include|omit|read|write|inherit)$/i;
/** Types, encodings and algorithms end in numbers too. */
const TECHNICAL_NAME =
  /^(?:(?:big)?u?int(?:eger)?|float|n?(?:var)?char|bytes?|utf|latin|base|sha|md|hmac|aes|rsa|argon|pbkdf|[bs]crypt|blake|ed|oauth|https?|tls|ssl|rfc|v)(?![a-z]{3})[\w.-]*$/i;
const STAND_IN =
  /^(?:your|my|the|new|old)[-_ ]|\.{3}$|…|^\$[A-Z_]+\b|x{6}|X{6}|\*{3}|^[<[{(].*[>\]})]$/;
const PATH =
  /^(?:~|\.{0,2})\/[\w./-]*$|^[A-Z]:\\|^(?:\w+:)?\/\/|^[\w./-]+\.[a-z]{1,5}(?::[\d:-]+)?$|^[a-z]+\/[a-z/_-]+$/;
const CODE = /^[&*!]?[A-Za-z_$][\w$]*(?:[([<]|(?:\??\.[A-Za-z_]\w*)+(?:$|[([!])|::|->)|^[[({]/;
const HEX = /^(?=.*\d)(?=.*[a-f])(?:[\da-f]+|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i;
const NUMBERED = /^[a-z]+[-#]\d+$|^[a-z]{1,5}\d$/;
const ADDRESS = /^0x[\da-f]+$|^[\w.+-]+@[a-z-]+\.[a-z.]+$/i;
const WORD = /[A-Z]?[a-z]*[aeiou][a-z]+/g;
const RUN = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^]/g;

function shareOf(pattern: RegExp, text: string): number {
  return (text.match(pattern)?.join("").length ?? 0) / text.length;
}

/** A name is a few long runs of one case, or of digits. */
function hasShortRuns(part: string, most: number): boolean {
  const runs = part.match(RUN)?.length ?? 0;
  return runs >= LEAST.runs && part.length / runs < most;
}

function isUnpronounceable(part: string): boolean {
  const runs = part.match(RUN) ?? [];
  return part.length >= LEAST.hex && shareOf(/[aeiou]/gi, part) < MOST_SHARE.vowels &&
    (runs.some((run) => CONSONANTS.test(run)) || hasShortRuns(part, RUN_LENGTH.long));
}

function isRandomPart(part: string): boolean {
  if (HEX.test(part)) return part.length >= LEAST.longHex;
  const isJumbled = hasShortRuns(part, RUN_LENGTH.usual) && shareOf(WORD, part) < MOST_SHARE.words;
  const isStrewnWithDigits = (part.match(/\d+(?=[a-z])/gi)?.length ?? 0) >= LEAST.digitGroups;
  return part.length >= LEAST.random &&
    (isJumbled || isStrewnWithDigits || isUnpronounceable(part));
}

function isChosen(value: string): boolean {
  const hasNumberOrSymbol = /\d|[!@#$%^&*]./.test(value) || /[A-Z].*!$/.test(value);
  const isPhrase = /^[a-z]+(?:-[a-z]+){3,}$/i.test(value);
  // A status or a standard, such as HTTP500, has no small letter.
  return value.length >= LEAST.chosen &&
    (isPhrase ||
      (hasNumberOrSymbol && /^[A-Za-z!@#$]/.test(value) && !NUMBERED.test(value) &&
        /[a-z]/.test(value)));
}

export function lookOf(value: string): Look {
  const isKnown = [PLACEHOLDER, STATE, STAND_IN, ADDRESS].some((form) => form.test(value));
  if (isKnown) return "none";
  // A generated password may well hold a bracket or a dot.
  if (
    /[@#%^]/.test(value) && !PATH.test(value) && value.length >= LEAST.hex && isRandomPart(value)
  ) return "random";
  if (CODE.test(value)) return PATH.test(value) && value.includes("/") ? "none" : "code";
  if (PATH.test(value)) return "none";
  if (/[^!-~]/.test(value)) return "plain";
  if (HEX.test(value) && value.length >= LEAST.hex) return "hex";
  if (value.split(/[-_./:=,]/).some(isRandomPart)) return "random";
  if (TECHNICAL_NAME.test(value)) return "none";
  return isChosen(value) ? "chosen" : "plain";
}

/** Whether it has capitals, small letters and digits, and is not one name, as `Uint8Array` is. */
export function mixesKinds(value: string): boolean {
  return [/[A-Z]/, /[a-z]/, /\d/, /[\W_]/].every((kind) => kind.test(value));
}
