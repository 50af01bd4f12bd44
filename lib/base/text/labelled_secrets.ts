/**
 * Credentials that have no shape of their own. One is known by a label nearby and a value that looks
 * like a secret. The more tightly the two are bound, the less the value needs to look like one.
 */

import { type Label, LABEL_WORD, labelAt, matchAt, SHORT_WORD } from "./secret_labels.ts";
import { type Look, lookOf, mixesKinds } from "./secret_values.ts";

/** How a value is bound to its label. */
type Bond =
  /** As in a shell, an address or a quoted field, where the value can be nothing but itself. */
  | "setting"
  /** By a colon, an equals sign, markup or "is". */
  | "assigned"
  | "adjacent"
  /** With a few words between. */
  | "near";

interface Candidate {
  start: number;
  value: string;
  bond: Bond;
}

export interface Span {
  start: number;
  end: number;
  name: string;
}

const MARKUP = /(?:[\s*`"'“”‘’«»「」\]>|(]|(?<![_\w])_+(?=\s)|__?(?=:)|\\["'n]){0,24}/.source;
const BINDER =
  /(?::=|=>|[:=：＝|>→]|-(?= )|(?<=')s\b|\b(?:is|are|was|ist|est|es)\b:?|\s(?=value\b)|[是为は][:：]?|[는은—])/
    .source;
/** A type, a scheme, or the name of the field that holds the value. */
const QUALIFIER =
  /(?:(?:[\w[\]&]{2,12} = |(?:bearer|basic|token|bot|apikey) +|value[:=]|\w{2,20} \/ ))?/.source;
const FEW_WORDS =
  /(?:[ ,;(]{1,2}[\w'.\xc0-\u04ff-]{1,24}\)?){0,5}?(?: (?:to|as)\b|\s?[:=：]| (?:is|was|now|ist|lautet|est|es)\b:?)/
    .source;
/** What may stand between a label and its value, from the tightest bond to the loosest. */
const GLUES: readonly [Bond, RegExp][] = [
  ["assigned", new RegExp(`${MARKUP}?${BINDER}${MARKUP}${QUALIFIER}${MARKUP}`, "iy")],
  ["adjacent", /[*`"']{0,3}[ \t,(]{1,8}[*`"'“‘「]{0,3}/y],
  ["near", new RegExp(`[*\`"']{0,3}${FEW_WORDS}${MARKUP}`, "y")],
];

const QUOTED_VALUE = /(?<=")[^"\n]{0,499}[^"\n\\](?=\\?")|(?<=')[^'\n]{1,500}(?=')/y;
/** It ends before the next setting of an address or a connection string, and before a closing tag. */
const BARE_VALUE =
  /(?![A-Z_]{4,40}=[^=])(?:(?![&;,][\w.-]+=|&&|<\/|\*\*)(?:[^\s"'`\\|“”‘’«»\u3000-\uffff])){1,4000}/y;
const VALUE_FIRST = /([^\s"'`*]{8,})["'`*]{0,2} (?:as|is) (?:the|my|your|its) (?:\w+ )?$/;
const LOOK_BACK = 80;
const CLOSING_PUNCTUATION = /[.,;:?)\]}]{1,8}$/;
const LEAST = { setting: 3, pinDigits: 5, afterVagueLabel: 12 };

function isSetting({ name, before }: Label, glue: string, value: string, after: string): boolean {
  if (/^\\?["']?\]? ?[:=] ?(?:\w+ = )?\\?["']$|^ '$/.test(glue)) {
    // A sentence in such a field is a text that is shown to people.
    return !/^[^a-z].* /.test(value) && !/(?:reset|forgot|confirm|change|invalid)/i.test(name);
  }
  // After a dot it is a property in a file of settings, or else a short name in code.
  const startsLine = before === "\n" || (before === "." && value.length >= LEAST.afterVagueLabel);
  const isAloneOnLine = startsLine && /^[\r\n]?$/.test(after) && !value.includes("_");
  const isOutsideCode = !/[a-z]/.test(name) || /[?&;]/.test(before) || name.startsWith("--");
  return /^=[`“]?$/.test(glue) && (isOutsideCode || isAloneOnLine);
}

function candidatesOf(text: string, label: Label): Candidate[] {
  return GLUES.flatMap(([bond, pattern]) => {
    const glue = matchAt(pattern, text, label.end);
    if (glue === undefined) return [];
    const start = label.end + glue.length;
    const bare = matchAt(BARE_VALUE, text, start)?.replace(CLOSING_PUNCTUATION, "");
    const value = (glue.length > 1 ? matchAt(QUOTED_VALUE, text, start) : undefined) ?? bare;
    if (!value) return [];
    const isQuotedPassword = label.isPassword && / (?:is|was) ["']$/.test(glue);
    if (glue.includes("\n")) return { start, value, bond: "near" };
    const after = text[start + value.length] ?? "";
    return {
      start,
      value,
      bond: (isQuotedPassword && /\d/.test(value)) || isSetting(label, glue, value, after)
        ? "setting"
        : bond,
    };
  });
}

/** As in "use VALUE as the password". */
function candidateBefore(text: string, labelStart: number): Candidate[] {
  const from = Math.max(0, labelStart - LOOK_BACK);
  const match = VALUE_FIRST.exec(text.slice(from, labelStart));
  const isWhole = match && (from === 0 || match.index > 0);
  return isWhole ? [{ start: from + match.index, value: match[1] ?? "", bond: "near" }] : [];
}

/** For a value that looks like anything else, so that only the name can say that it is a secret. */
function isSecretSetting({ name, isPassword }: Label, value: string, look: Look): boolean {
  const isVariable = !/[a-z]/.test(name);
  // Tests are full of names such as `wantPass`.
  if ((look === "code" && !isVariable) || /[a-z]Pass$/.test(name)) return false;
  if (/^\d+$/.test(value)) return isPassword && value.length >= LEAST.pinDigits;
  const hasLabel = [...value.matchAll(LABEL_WORD)].some(({ 0: word }) =>
    word === value || !SHORT_WORD.test(word)
  );
  const namesItself = hasLabel && !(isVariable && /^[a-z]+\d*$/.test(value));
  return value.length >= LEAST.setting && !namesItself && (isPassword || /SECRET/.test(name));
}

function isSecret(label: Label, { value, bond }: Candidate): boolean {
  const { name, isPassword, isVague } = label;
  const look = lookOf(value);
  const isTight = bond === "setting" || bond === "assigned";
  if (look === "none") return false;
  if (look === "random") return !isVague || value.length >= LEAST.afterVagueLabel;
  // Commits and ids are often mentioned near such words.
  if (look === "hex") {
    return isVague ? isTight && !SHORT_WORD.test(name) : bond !== "near" || !/^token/i.test(name);
  }
  if (isVague) return false;
  if (look === "chosen" && (bond !== "near" || isPassword) && mixesKinds(value)) return true;
  if (look === "chosen" && isPassword && (isTight || /^[^\W_]+(?:\d\d|\d*\W)$/.test(value))) {
    return true;
  }
  return bond === "setting" && isSecretSetting(label, value, look);
}

function maskName({ isPassword, name }: Label): string {
  if (isPassword) return "password";
  return /^authorization|^bearer/i.test(name) ? "token" : "secret";
}

/** The secrets that stand near a label, in order. */
export function labelledSecrets(text: string): Span[] {
  const spans: Span[] = [];
  for (const match of text.matchAll(LABEL_WORD)) {
    const maskedUpTo = spans.at(-1)?.end ?? 0;
    const label = match.index >= maskedUpTo && labelAt(text, match);
    if (!label) continue;
    const secret = [...candidatesOf(text, label), ...candidateBefore(text, match.index)]
      .find((candidate) => candidate.start >= maskedUpTo && isSecret(label, candidate));
    if (secret) {
      spans.push({
        start: secret.start,
        end: secret.start + secret.value.length,
        name: maskName(label),
      });
    }
  }
  return spans;
}
