/**
 * Masks text that has the shape or the label of a credential. The rules are our own because secretlint's
 * run only asynchronously, and miss keys that are cut off; a test holds ours against them.
 */
import { argumentShapes } from "./credential_arguments.ts";
import { isMadeOfWords, shapes } from "./credential_shapes.ts";
import { labelledSecrets } from "./labelled_secrets.ts";
import { LABEL_WORD } from "./secret_labels.ts";

/** Most text fails this, and pays for no other pattern. */
const COULD_HOLD_ONE = /[\w+/-]{15}|:\/\/|\w=| -[-a-z]|PRIVATE KEY/;
const KEY_START = /(?=-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY)/;
const KEY_END = /-----END [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----/;
const KEY_MATERIAL = /[A-Za-z\d+/=]{20,}/g;
const LINE_BREAK = /\r?\n|\\n/;
/** Key material starts within this many characters of the marker; prose about a key has none. */
const KEY_PREAMBLE = 250;

/** What stands before a line of a key, such as `id_rsa:12:`, apart from what changes by the line. */
function outline(lead: string): string {
  return lead.replace(/[\d\s:+-]+/g, "");
}

/** A key's last line may be short. It is known by standing where the line before it did. */
function shortLastLine(rest: string, lead: string): number {
  const [line = "", before = "", run = ""] =
    /^([^\n]{0,8}?(?:\r?\n|\\n)[^\n]{0,500}?)([A-Za-z\d+/]{1,19}={0,2})(?=(?:\\n)?["',;]*\r?(?:\n|$))/
      .exec(rest) ?? [];
  return outline(before) === outline(lead) && (run.endsWith("=") || !isMadeOfWords(run))
    ? line.length
    : 0;
}

/** Where the key that opens `piece` ends, or 0 if it only mentions one. A cut-off key counts. */
function privateKeyEnd(piece: string): number {
  if (!piece.startsWith("-----BEGIN ") || piece.search(KEY_START) !== 0) return 0;
  const close = KEY_END.exec(piece);
  const body = piece.slice(0, close?.index);
  let [end, lead] = [0, ""];
  for (const { 0: run, index } of body.matchAll(KEY_MATERIAL)) {
    const gap = body.slice(end, index);
    const tight = gap.replace(/[ \t]+/g, " ");
    if (tight.length > KEY_PREAMBLE * (end === 0 ? 2 : 1)) break;
    // A path or a commit, in the lead of a line or in the prose that follows.
    if (isMadeOfWords(run) || /^[\da-f]+$/.test(run) && /\d/.test(run)) continue;
    const breaks = gap.split(LINE_BREAK).length - 1;
    if (end > 0 && tight.length > 16 && breaks !== 1) break;
    [end, lead] = [index + run.length, end === 0 ? gap.slice(gap.search(LINE_BREAK)) : gap];
  }
  if (!close) return end && end + shortLastLine(body.slice(end, end + 600), lead);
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
  if (!COULD_HOLD_ONE.test(text) && text.search(LABEL_WORD) < 0) return { text, found: [] };
  if (text.includes("PRIVATE KEY")) {
    text = text.split(KEY_START).map((piece) => {
      const end = privateKeyEnd(piece);
      return end > 0 ? mask("private key") + piece.slice(end) : piece;
    }).join("");
  }
  for (const { name, mayBeIn, pattern, isSecret } of [...shapes(), ...argumentShapes()]) {
    if (!mayBeIn(text)) continue;
    text = text.replace(pattern(), (match: string, group: unknown) => {
      const lead = typeof group === "string" ? group : "";
      return isSecret(match.slice(lead.length), lead) ? lead + mask(name) : match;
    });
  }
  let [masked, from] = ["", 0];
  for (const { start, end, name } of labelledSecrets(text)) {
    masked += text.slice(from, start) + mask(name);
    from = end;
  }
  return { text: masked + text.slice(from), found: [...found] };
}
