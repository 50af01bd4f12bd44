/** The words and names that say that a secret may be near. */

export interface Label {
  /** The whole name, such as `DB_PASSWORD_PROD`, and the character before it. */
  name: string;
  before: string;
  end: number;
  isPassword: boolean;
  /** It mostly means something else, as "key" and "pass" do. */
  isVague: boolean;
}

const PASSWORD_WORD =
  /pass(?:word|wort|wd|phrase|code)|securestring|kennwort|contraseña|mot de passe|senha|wachtwoord|hasło|şifre|парол[ья]|密[码碼]|口令|パスワード|비밀번호|identified(?: with \w+)? by|pass|pwd|pw/;
const KEY_WORD =
  /secret|token|key|credentials?|auth(?:orization)?|bearer|sig|密钥|令牌|トークン|キー|토큰|токен|ключ/;
export const LABEL_WORD = new RegExp(`(${PASSWORD_WORD.source})|${KEY_WORD.source}`, "giu");
/** These are clear only as a part of a longer name, or of an address. */
export const SHORT_WORD = /^(?:pass|pwd|pw|key|sig|auth)$/i;
const KIND_OF_KEY =
  /(?:api|access|private|secret|auth|encryption|signing|master|account|subscription|license|client|app|bearer|refresh|personal|bot)[-_ ]?$/i;
/** A name with one of these holds something about a secret, or a key of another kind. */
const ABOUT = {
  before:
    /(?:page|next|continuation|cache|primary|foreign|public|pub|sort|partition|idempotency|object|row|hash|host|lock|ssh|gpg)[-_ ]?$/i,
  after:
    /^[-_]?(?:ids?|file|path|dir|name|ur[il]|hash|len|size|count|type|usage|limit|ttl|expir|arn|ref|prefix|header|field|label|polic|encrypt|algo|method|reset|m(?:in|ax))/i,
};

const MOST_NAME_LENGTH = 40;
const NAME_BEFORE = /[\w-]*$/;
const NAME_AFTER = /(?:[-_][A-Za-z\d]+|[A-Z][a-z]+|\d+){0,4}(?:(?<=word)s)?/y;
const IN_MASK = /\[masked (?:\w+ ){0,2}$/;

export function matchAt(pattern: RegExp, text: string, index: number): string | undefined {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0];
}

export function labelAt(
  text: string,
  { 0: word, 1: password, index }: RegExpExecArray,
): Label | undefined {
  const earlier = text.slice(Math.max(0, index - MOST_NAME_LENGTH), index);
  const prefix = NAME_BEFORE.exec(earlier)?.[0] ?? "";
  const suffix = matchAt(NAME_AFTER, text, index + word.length) ?? "";
  const end = index + word.length + suffix.length;
  const name = prefix + word + suffix;
  const before = earlier.at(-prefix.length - 1) ?? "\n";
  const isShort = SHORT_WORD.test(word);
  const hasKind = KIND_OF_KEY.test(earlier);
  const runsOn = /[a-z]$/i.test(name) && /[a-z]/i.test(text[end] ?? "");
  const endsWord = isShort && !hasKind && /(?:[a-z]{2}|[A-Z]{2})$/.test(prefix.slice(-1) + word[0]);
  const isAbout = ABOUT.after.test(suffix) || (!password && ABOUT.before.test(earlier));
  if (runsOn || endsWord || isAbout || IN_MASK.test(earlier)) return undefined;
  const isParameter = /[?&;]/.test(before);
  const isVague = isShort && !hasKind && !isParameter && !/\w_$/.test(prefix) &&
    !(password && prefix);
  return { name, before, end, isPassword: Boolean(password), isVague };
}
