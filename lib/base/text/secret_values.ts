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

const LEAST = { chosen: 6, random: 8, hex: 16 };
/** The runs of letters or digits in a name are longer than this, on average. */
const RANDOM_RUN_LENGTH = 2.7;
const LEAST_RANDOM_RUNS = 5;
const MOST_SHARE_IN_WORDS = 0.6;
/** In a long value a few runs may read as words by chance. */
const LONG = { length: 24, runLength: 3.4 };

const STATE =
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|empty|unset|str(?:ing)?|text|any|bool(?:ean)?|number|bytes|required|optional|missing|invalid|incorrect|wrong|expired|hidden|masked|same|unchanged|ok|todo|value|include|omit|read|write|inherit)$/i;
/** Types, encodings and algorithms end in numbers too. */
const TECHNICAL_NAME =
  /^(?:(?:big)?u?int(?:eger)?|float|n?(?:var)?char|bytes?|utf|latin|base|sha|md|hmac|aes|rsa|argon|pbkdf|[bs]crypt|blake|ed|oauth|https?|tls|ssl|rfc|v)(?![a-z]{3})[\w.-]*$/i;
const STAND_IN =
  /^(?:your|my|the|new|old)[-_ ]|\.{3}$|…|^\$[A-Z_]+\b|x{6}|X{6}|\*{3}|^[<[{(].*[>\]})]$/;
const PATH =
  /^(?:~|\.{0,2})\/[\w./-]*$|^[A-Z]:\\|^\w+:\/\/|^[\w./-]+\.[a-z]{1,5}(?::[\d:-]+)?$|^[a-z]+\/[a-z/_-]+$/;
const CODE = /^[&*!]?[A-Za-z_$][\w$]*(?:[([<]|(?:\??\.[A-Za-z_]\w*)+(?:$|[([!])|::|->)|^[[({]/;
const HEX = /^(?=.*\d)(?=.*[a-f])(?:[\da-f]+|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i;
const NUMBERED = /^[a-z]+[-#]\d+$|^[a-z]{1,5}\d$/;
const ADDRESS = /^0x[\da-f]+$|^[\w.+-]+@[a-z-]+\.[a-z.]+$/i;
const WORD = /[A-Z]?[a-z]*[aeiou][a-z]+/g;
const RUN = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^]/g;

function isRandomPart(part: string): boolean {
  const runs = part.match(RUN)?.length ?? 0;
  const most = part.length >= LONG.length && /\d/.test(part) ? LONG.runLength : RANDOM_RUN_LENGTH;
  const inWords = part.match(WORD)?.join("").length ?? 0;
  return inWords < MOST_SHARE_IN_WORDS * part.length && part.length >= LEAST.random &&
    runs >= LEAST_RANDOM_RUNS && part.length / runs < most &&
    !(HEX.test(part) && part.length < LEAST.hex);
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
  if (CODE.test(value)) return PATH.test(value) && value.includes("/") ? "none" : "code";
  if (PATH.test(value)) return "none";
  if (/[^!-~]/.test(value)) return "plain";
  if (HEX.test(value) && value.length >= LEAST.hex) return "hex";
  const parts = value.split(/[-_./:=,]/);
  if (parts.some((part) => isRandomPart(part) || (HEX.test(part) && part.length >= LONG.length))) {
    return "random";
  }
  if (TECHNICAL_NAME.test(value)) return "none";
  return isChosen(value) ? "chosen" : "plain";
}

/** Whether it has capitals, small letters and digits, and is not one name, as `Uint8Array` is. */
export function mixesKinds(value: string): boolean {
  return [/[A-Z]/, /[a-z]/, /\d/, /[\W_]/].every((kind) => kind.test(value));
}
