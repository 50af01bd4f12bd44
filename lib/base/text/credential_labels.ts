/** Credentials that have no shape of their own, and are known by the name or the flag before them. */

import { isMadeOfWords, PLACEHOLDER, type Shape } from "./credential_shapes.ts";

/** What stands after such a name in code, in a schema or in prose. */
const NOT_A_VALUE =
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|empty|unset|str(?:ing)?|text|any|bool(?:ean)?|int(?:eger)?|number|bytes|required|optional|missing|invalid|incorrect|wrong|expired|hidden|masked|same|unchanged|ok|todo|value|include|omit|read|write|inherit)$/i;
const NAMES_ITSELF =
  /^(?:your|my|the|new|old)[-_ ]|^[a-z_ -]*(?:password|passwd|secret|token|api[-_ ]?key)s?(?:[-_ ](?:here|is|must|hash|field)\b.*)?$/i;
const CODE = /^[&*!]?[A-Za-z_$][\w$]*(?:[([<]|(?:\??\.[A-Za-z_]\w*)+(?:$|[([!])|::|->)|^[[({]/;
const PATH = /^(?:~|\.{0,2})\/[\w./-]*$|^[A-Z]:\\/;

function isLiteral(value: string): boolean {
  return !PLACEHOLDER.test(value) && !NOT_A_VALUE.test(value) && !PATH.test(value) &&
    !/^\d{1,3}$|\.{3}$|…$|^\$[A-Z_]+\b/.test(value);
}

/** Whether no person would choose it as a name. */
function looksRandom(value: string): boolean {
  return value.length >= 8 && !/\s/.test(value) &&
    ((!isMadeOfWords(value) && /\d|^.{16}/.test(value)) ||
      /^(?=.*\d)(?=.*[A-Za-z])[^./]+$/.test(value));
}

function isLabelledSecret(value: string, lead: string, isPassword: boolean): boolean {
  if (!isLiteral(value) || /^0x[\da-f]{40}$/i.test(value)) return false;
  const isQuoted = /["']$/.test(lead);
  // As in a shell, an address or a connection string, where the value can be nothing but itself.
  const isSetting = /^[\w-]+=["']?$/.test(lead);
  const isVariable = isSetting && !/[a-z]/.test(lead);
  if (!isQuoted && !isVariable && CODE.test(value)) return false;
  if (NAMES_ITSELF.test(value) && !(isVariable && /^[a-z]+$/.test(value))) return false;
  if (!isPassword) {
    return looksRandom(value) || (isVariable && /^secret/i.test(lead) && value.length >= 6);
  }
  return isSetting || isQuoted || /[\d!@#%^&*]/.test(value) ||
    /^[a-z]+(?:-[a-z]+){2,}$/i.test(value);
}

const PASSWORD_NAME = /pass(?:word|wd|phrase)|(?<=[_?&;])(?:pwd|pass)(?==)/;
const KEY_NAME =
  /secret(?:[-_]?key(?:_base)?)?|token(?<!(?:page|next|continuation)[-_]?token)|(?:api|access|private|auth|encryption|signing|master|account|subscription)[-_]?key|(?<=[?&])(?:key|sig)(?==)/;
const QUOTED_VALUE = /(?<=")(?! )[^"\n]{0,499}[^"\n\\](?=\\?")|(?<=')(?! )[^'\n]{1,500}(?=')/;
const ASSIGNMENT = /(?:\\?["'])?[ \t]{0,8}(?::=|=>|=(?!=)|:(?!:))[ \t]{0,8}/;
const BARE_VALUE = /[^\s&;,"'`\\\u3000-\uffff]{1,500}(?<![.:)\]}])/;
const ARGUMENT = /(?<=")[^"\n]{1,500}(?=")|(?<=')[^'\n]{1,500}(?=')|(?<!["'])[^\s"'`;|&]{1,500}/;

function labelled(
  name: string,
  clue: RegExp,
  pattern: () => RegExp,
  isSecret: Shape["isSecret"],
): Shape {
  return { name, mayBeIn: (text) => clue.test(text), pattern, isSecret };
}

/** The value that is given to a name. */
function assigned(name: string, label: RegExp, isSecret: Shape["isSecret"]): Shape {
  const lead = `(?:${label.source})${ASSIGNMENT.source}`;
  const pattern = new RegExp(
    `(${lead}(?:\\\\?["'])?)(?:${QUOTED_VALUE.source}|${BARE_VALUE.source})`,
    "gi",
  );
  return labelled(name, /[=:]/, () => pattern, isSecret);
}

/** The argument of a program's flag, within one command. */
function flagOf(programs: string, flag: string): Shape {
  return labelled(
    "password",
    new RegExp(programs),
    () =>
      new RegExp(
        `(\\b(?:${programs})\\b(?:[^\\n;|&]|\\\\\\n){0,300}? ${flag}["']?)(?:${ARGUMENT.source})`,
        "g",
      ),
    (value) => isLiteral(value) && !value.startsWith("-"),
  );
}

let all: readonly Shape[] | undefined;

/** Made on first use, since most text needs none of them. */
export const labelledShapes = (): readonly Shape[] =>
  all ??= [
    labelled(
      "token",
      /bearer|authorization/i,
      () =>
        /(authorization\\?["']?[ \t]{0,4}[:=,][ \t]{0,4}\\?["']?(?:(?:bearer|basic|token|bot|apikey) +)?|\bbearer +)[\w.~+/=-]{6,4000}(?<!\.)/gi,
      (value, lead) =>
        isLiteral(value) && !CODE.test(value) && !NAMES_ITSELF.test(value) &&
        (looksRandom(value) ||
          (/^a.*(?:bearer|basic) +$/i.test(lead) && !/^[A-Z]?[a-z]+$|^[A-Z_]+$/.test(value))),
    ),
    flagOf("mysql(?:dump|admin)?|mariadb(?:-dump)?", "-p"),
    flagOf("sshpass|mongo(?:sh|dump|restore)|(?:docker|podman|az) login", "-p +"),
    flagOf("redis-cli|valkey-cli", "(?:-a|--pass) +"),
    labelled(
      "password",
      /curl/,
      () =>
        /(\bcurl\b(?:[^\n;|]|\\\n){0,500}? (?:-[a-zA-Z]{0,5}u *|--(?:proxy-)?user[ =])["']?[^\s:"']{0,200}:)[^\s"'`]{1,500}/g,
      (value) => isLiteral(value) && !/^pass(?:word)?$/.test(value),
    ),
    labelled(
      "secret",
      /--\w/,
      () =>
        new RegExp(
          `(--(?:[a-z]+-)?(?:password|token|secret|api-key) +["']?)(?:${ARGUMENT.source})`,
          "g",
        ),
      (value, lead) =>
        isLiteral(value) && !/^-|^[A-Z_]+$/.test(value) &&
        (looksRandom(value) || (lead.includes("password") && /\d|["']$/.test(value + lead))),
    ),
    assigned("password", PASSWORD_NAME, (value, lead) => isLabelledSecret(value, lead, true)),
    assigned("secret", KEY_NAME, (value, lead) => isLabelledSecret(value, lead, false)),
  ];
