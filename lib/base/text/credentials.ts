/**
 * Masks text with the unmistakable shape of a credential. Every pattern starts at a fixed prefix
 * and either has a bounded length or consumes what it scans, so the work is linear.
 */

interface Shape {
  name: string;
  /** Any match holds one of these. Looking for them first spares compiling the pattern. */
  clues: string[];
  /** Group 1, where there is one, is a lead-in that stays. */
  pattern: RegExp;
  isSecret?: (secret: string) => boolean;
}

const hasDigitOrCapital = (secret: string): boolean => /[\dA-Z]/.test(secret);
const PLACEHOLDER =
  /^(?:\$\{.*\}|\$\(.*\)|\$[A-Z_][A-Z_\d]*|\$[a-z_]+|<.*>|\{.*\}|%\w+%|%s|[*x.…]+)$/;

/** As in `http://localhost:8080,admin@example.com`. */
const PORT_IN_A_LIST = /^\d{2,5}[,;)|]/;

const SHAPES: readonly Shape[] = [
  { name: "AWS key", clues: ["AKIA", "ASIA"], pattern: /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g },
  {
    name: "AWS secret",
    // The pattern ignores case, so the clues are the "cc" of "access" in every case.
    clues: ["cc", "cC", "Cc", "CC"],
    pattern: /(secret_?access_?key["']?[ \t]{0,8}[=: ][ \t]{0,8}["']?)[A-Z\d/+]{40}(?![A-Z\d/+])/gi,
  },
  {
    name: "GitHub token",
    clues: ["_"],
    pattern: /(?<![A-Za-z\d])(?:gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{30,})/g,
  },
  {
    name: "Slack token",
    clues: ["xox", "xapp"],
    pattern: /(?<![A-Za-z\d])(?:xox[abeoprs]|xapp)-\d[A-Za-z\d-]{9,}/g,
  },
  {
    name: "Slack webhook",
    clues: ["hooks.slack"],
    pattern: /(hooks\.slack\.com\/services\/)T\w{5,20}\/B\w{5,20}\/\w{20,}/g,
  },
  {
    name: "Anthropic key",
    clues: ["sk-ant-"],
    pattern: /(?<![A-Za-z\d])sk-ant-[\w-]{20,}/g,
    isSecret: hasDigitOrCapital,
  },
  {
    name: "OpenAI key",
    clues: ["sk-"],
    pattern: /(?<![A-Za-z\d])sk-(?:(?:proj|svcacct|admin)-[\w-]{20,}|[A-Za-z\d]{32,})/g,
    isSecret: hasDigitOrCapital,
  },
  {
    name: "password",
    clues: ["://"],
    pattern: /(:\/\/[^\s:/?#"'`[\]]{0,200}:)[^\s/?"`]{1,500}(?=@[\w[$<{])/g,
    isSecret: (secret) => !PLACEHOLDER.test(secret) && !PORT_IN_A_LIST.test(secret),
  },
];

const KEY_START = /(?=-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY)/;
const KEY_END = /-----END [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----/;
const KEY_MATERIAL = /[A-Za-z\d+/=]{20,}/g;
/** Key material starts within this many characters of the marker; prose about a key has none. */
const KEY_PREAMBLE = 250;

/** Where the key that opens `piece` ends, or 0 if it only mentions one. A cut-off key counts. */
function privateKeyEnd(piece: string): number {
  if (!piece.startsWith("-----BEGIN ") || piece.search(KEY_START) !== 0) return 0;
  const close = KEY_END.exec(piece);
  const body = piece.slice(0, close?.index);
  let end = 0;
  for (const run of body.matchAll(KEY_MATERIAL)) {
    if (run.index - end > (end === 0 ? KEY_PREAMBLE : 16)) break;
    end = run.index + run[0].length;
  }
  if (!close) return end;
  const isBareBlock = /^-----[^-]+-----\s*\n[A-Za-z\d+/=\n]+$/.test(body.slice(0, KEY_PREAMBLE));
  return end > 0 || isBareBlock ? close.index + close[0].length : 0;
}

export interface Masked {
  text: string;
  /** What was masked, by name. */
  found: string[];
}

export function maskCredentials(original: string): Masked {
  const found = new Set<string>();
  const mask = (name: string): string => {
    found.add(name);
    return `[masked ${name}]`;
  };
  let text = original;
  if (text.includes("PRIVATE KEY")) {
    text = text.split(KEY_START).map((piece) => {
      const end = privateKeyEnd(piece);
      return end > 0 ? mask("private key") + piece.slice(end) : piece;
    }).join("");
  }
  for (const { name, clues, pattern, isSecret } of SHAPES) {
    if (!clues.some((clue) => text.includes(clue))) continue;
    text = text.replace(pattern, (match: string, group: unknown) => {
      const lead = typeof group === "string" ? group : "";
      return isSecret?.(match.slice(lead.length)) === false ? match : lead + mask(name);
    });
  }
  return { text, found: [...found] };
}
