/**
 * What credentials look like. Every pattern starts at a fixed prefix and either has a bounded length
 * or consumes what it scans, so the work is linear.
 */

export interface Shape {
  name: string;
  /** A cheap first test, which spares compiling the pattern. */
  mayBeIn(text: string): boolean;
  /** Group 1, where there is one, is a lead-in that stays. */
  pattern(): RegExp;
  isSecret(secret: string, lead: string): boolean;
}

const WORD = /^(?:[a-z]{0,20}(?:[A-Z][a-z]{2,15})*\d{0,4}|[A-Z]{1,10}\d{0,6}|[a-z\d]{1,8})$/;

/** As a branch name or a path is, and a random key is not. */
export function isMadeOfWords(text: string): boolean {
  return text.split(/[-_/.=+]/).every((part) => WORD.test(part));
}

/** Not within a word. The letter that ends an escape, such as `\n` or a colour code, is no word. */
const START =
  /(?:(?<![A-Za-z\d])|(?<=\\[nrt]|\[[\d;]{0,20}[mK]|%[\dA-F]{2}|\\u[\da-fA-F]{4}|\\x[\da-fA-F]{2}))/;

function holdingAny(...clues: string[]): Shape["mayBeIn"] {
  return (text) => clues.some((clue) => text.includes(clue));
}

function token(name: string, prefixes: string, body: RegExp): Shape {
  const clues = prefixes.split(" ");
  let pattern: RegExp | undefined;
  return {
    name,
    mayBeIn: holdingAny(...clues),
    pattern: () =>
      pattern ??= new RegExp(
        `${START.source}(?:${clues.join("|").replaceAll(".", "\\.")})(?:${body.source})`,
        "g",
      ),
    isSecret: (secret) => /[\dA-Z]/.test(secret) && !isMadeOfWords(secret),
  };
}

export const PLACEHOLDER =
  /^(?:\$\{.*|\$\(.*|\$[A-Z_][A-Z_\d]*|\$[a-z_]+|\$\d|\$env:.*|<.*>|\{.*\}|%\w+%|%[sqv]|[*xX.…]+|\[masked.*|\[?(?:redacted|REDACTED)\]?)$/;

/** Whether what stands between `://user:` and `@` is a password, and not a port and what follows it. */
function isPassword(secret: string, lead: string): boolean {
  const user = lead.slice(3, -1);
  if (PLACEHOLDER.test(secret) || /^\d{2,5}(?:[,;)|/?'<>\]\\]|[^\0-~])/.test(secret)) return false;
  // `npm://lodash:4.17.21@latest` is a version.
  if (/^[v^~]?\d+(?:\.[\dx]+){1,3}(?:-[\w.]+)?$/.test(secret)) return false;
  // Chinese and Japanese run on after an address with no space.
  if (/^[!-~]+[\u3000-\uffff]/.test(user)) return false;
  if (!/[/?\u3000-\uffff]/.test(secret)) return true;
  const isHost = /[.$]|^(?:localhost|host|hostname|[A-Z])$/.test(user);
  return !isHost && !/^(?:port\b|[$<{%])/i.test(secret);
}

/** Forty such characters are a secret by the name they are given, or by the key id before them. */
function isAwsSecret(secret: string, lead: string): boolean {
  if (/secret[ _-]?access[ _-]?key/i.test(lead)) return true;
  if (
    /^(?:0x)?[\da-f]+$/i.test(secret) || !/[a-z]/.test(secret) || !/[A-Z]/.test(secret) ||
    isMadeOfWords(secret)
  ) return false;
  if (/secret|masked AWS key/i.test(lead)) return true;
  return !/hash|sha\d*\b|digest|sum|etag|public|pub_|_id\b/i.test(lead) &&
    (/key|aws|s3|cred|token|pass/i.test(lead) || /^[A-Z][A-Z\d_]*=/.test(lead));
}

let all: readonly Shape[] | undefined;

/** Made on first use, since most text needs none of them. */
export const shapes = (): readonly Shape[] =>
  all ??= [
    { ...token("AWS key", "AKIA ASIA", /[A-Z\d]{16}(?![A-Za-z\d])/), isSecret: () => true },
    token("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", /[A-Za-z\d]{30,}/),
    token("GitHub token", "github_pat_", /\w{30,}/),
    token("GitLab token", "glpat-", /[\w-]{20,}/),
    token("Slack token", "xox xapp", /[abeoprs]?-\d[A-Za-z\d-]{9,}/),
    token("Anthropic key", "sk-ant-", /[\w-]{20,}/),
    token("OpenRouter key", "sk-or-", /v\d-[A-Za-z\d]{32,}/),
    token("Google key", "AIza", /[\w-]{30,}/),
    token("Google token", "ya29. GOCSPX-", /[\w.-]{24,}/),
    token("JWT", "eyJ", /[\w-]{8,2000}\.[\w-]{8,20000}\.[\w-]*/),
    token("OpenAI key", "sk-", /(?:proj|svcacct|admin)-[\w-]{20,}|[A-Za-z\d]{32,}/),
    token("Groq key", "gsk_", /[A-Za-z\d]{48,}/),
    token("Hugging Face token", "hf_", /[A-Za-z\d]{34,}/),
    token("npm token", "npm_", /[A-Za-z\d]{36,}/),
    token("Docker token", "dckr_pat_", /[\w-]{27,}/),
    token("Linear key", "lin_api_", /\w{32,}/),
    token("Notion token", "ntn_", /\d{11}[A-Za-z\d]{35,}/),
    token("SendGrid key", "SG.", /[\w-]{20,24}\.[\w-]{39,}/),
    token("Shopify token", "shppa_ shpca_ shpat_ shpss_", /[A-Za-z\d]{32,}/),
    token("Stripe key", "sk_live_ rk_live_ sk_test_ whsec_", /[A-Za-z\d]{24,}/),
    token("Grafana token", "glc_ glsa_", /[\w+/]{32,}={0,2}/),
    token("1Password token", "ops_ey", /[A-Za-z\d+/=]{100,}/),
    token("Vault token", "hvs. hvb. hvr.", /[\w-]{90,}/),
    token("Vercel token", "vcp_ vci_ vca_ vcr_ vck_", /[A-Za-z\d]{20,}/),
    token("Databricks token", "dapi", /[A-Fa-f\d]{32}(?:-\d)?(?![A-Za-z\d])/),
    token("Figma token", "figd_", /[\w-]{40,}/),
    {
      name: "AWS secret",
      mayBeIn: (text) => /[A-Za-z\d/+]{40}/.test(text),
      pattern: () =>
        /(\[masked AWS key\][\s,;:"'|]{1,8}|secret(?:[ _-]?access)?(?:[ _-]?key)?(?: is| \[[^\]\n]{0,30}\])?["'`*]{0,3}[\s=:]{1,16}["'`]?|(?<![\w-])[\w-]{1,60}\\?["']?[ \t]{0,8}[=:][ \t]{0,8}\\?["'`]?)[A-Z\d/+]{40}(?![\w/+=-]|\.\w)/gi,
      isSecret: isAwsSecret,
    },
    {
      name: "Slack webhook",
      mayBeIn: holdingAny("hooks.slack"),
      pattern: () => /(hooks\.slack\.com\/services\/)T\w{5,20}\/B\w{5,20}\/\w{20,}/g,
      isSecret: () => true,
    },
    {
      name: "npm token",
      mayBeIn: holdingAny("_authToken="),
      pattern: () => /(_authToken=["']?)[\w+/=.-]{16,}/g,
      isSecret: (secret) => !isMadeOfWords(secret),
    },
    {
      name: "password",
      mayBeIn: holdingAny("://"),
      // It may hold an `@` or a `/`. With both, it could not be told from a host and a path.
      pattern: () =>
        /(:\/\/[^\s:/?#"'`[\]]{0,200}:)(?:[^\s/?"`\u3000-\uffff]{1,500}|[^\s@"`]{1,500})(?=@(?!sha\d+:)[\w[$<{])/g,
      isSecret: isPassword,
    },
    {
      name: "token",
      mayBeIn: holdingAny("://"),
      pattern: () => /(:\/\/)[\w.~%+=-]{16,500}(?=:?@[\w[])/g,
      isSecret: (secret) => /\d/.test(secret) && !isMadeOfWords(secret.replace(/%\w\w/g, "-")),
    },
  ];
