/** One line of the brief: a fixed lead-in and tail, and a text that can be cut to an allowance. */
import { oneLine } from "../base/text/safe.ts";
import { byteLength, cutEnd, cutMiddle } from "../base/text/shorten.ts";

export interface Parts {
  lead: string;
  text: string;
  /** A thought's outcome. It shares the allowance with the text. */
  outcome?: string;
  tail?: string;
  /** Whether a cut keeps the last words too. */
  keepsEnd?: boolean;
}

interface Prepared {
  parts: Parts;
  /** The text and the outcome, each on one line. */
  text: string;
  outcome: string | undefined;
  fixedBytes: number;
  wholeBytes: number;
}

const OPENING_BYTES = 110;
/** A sentence that ends within this many bytes is finished rather than cut. */
const SENTENCE_BYTES = 170;
/** How much follows a bare heading, which says little by itself. */
const PAST_HEADING_BYTES = 64;
const ARROW = " → ";

function looksLikeHeading(line: string): boolean {
  const isSentence = /[.!?。！？]["')*]*$/.test(line);
  return line.length <= 100 &&
    (!isSentence || /^(#|\*\*.*\*\*$|[^a-z]*[A-Z]{3}[^a-z]*$)/.test(line));
}

/** How many bytes it takes to say what the step is about. */
function openingBytes(raw: string, flat: string): number {
  const lines = raw.includes("\n")
    ? raw.slice(0, 600).split("\n").map((line) => line.trim()).filter((line) => line !== "")
    : [];
  const [first = "", second = "", third] = lines;
  if (second !== "" && looksLikeHeading(first)) {
    // The second line counts as a heading too if it is short and leads up to something.
    const isSubheading = third !== undefined && second.length < 40 && looksLikeHeading(second);
    return Math.max(
      OPENING_BYTES,
      byteLength(isSubheading ? `${first}  ${second}` : first) + PAST_HEADING_BYTES,
    );
  }
  const sentence = /^.{40,}?(?:[.!?] |[。！？])/.exec(flat.slice(0, SENTENCE_BYTES))?.[0];
  const sentenceBytes = sentence === undefined ? Infinity : byteLength(sentence) + 3;
  return sentenceBytes <= SENTENCE_BYTES ? sentenceBytes : OPENING_BYTES;
}

function prepare(parts: Parts): Prepared {
  const text = oneLine(parts.text);
  const outcome = parts.outcome === undefined ? undefined : oneLine(parts.outcome);
  return {
    parts,
    text,
    outcome,
    fixedBytes: byteLength(parts.lead) + byteLength(parts.tail ?? "") + 1,
    wholeBytes: Math.max(1, byteLength(text) + (outcome ? byteLength(ARROW + outcome) : 0)),
  };
}

function body({ parts, text, outcome, wholeBytes }: Prepared, allowance: number): string {
  if (allowance >= wholeBytes) return outcome ? text + ARROW + outcome : text;
  if (!outcome) return (parts.keepsEnd ? cutMiddle : cutEnd)(text, allowance);
  const room = allowance - byteLength(ARROW);
  const title = cutEnd(text, Math.max(3, room >> 1, room - byteLength(outcome)));
  return title + ARROW + cutMiddle(outcome, Math.max(3, room - byteLength(title)));
}

export class Entry {
  declare private prepared: Prepared | undefined;

  /** `describe` runs only if the entry is considered: most of a long chain never is. */
  constructor(readonly section: string, private readonly describe: () => Parts) {}

  private get content(): Prepared {
    return this.prepared ??= prepare(this.describe());
  }

  get wholeBytes(): number {
    return this.content.wholeBytes;
  }

  get openingBytes(): number {
    return openingBytes(this.content.parts.text, this.content.text);
  }

  /** The most that the line takes at an allowance, its line feed included. */
  cost(allowance: number): number {
    return allowance === 0 ? 0 : this.content.fixedBytes + Math.min(allowance, this.wholeBytes);
  }

  line(allowance: number): string {
    const { lead, tail = "" } = this.content.parts;
    return lead + body(this.content, allowance) + tail;
  }
}

/** The bytes of text that each entry shows. One that is not here is left out. */
export type Packed = ReadonlyMap<Entry, number>;

export function isWhole(packed: Packed, entry: Entry): boolean {
  return packed.has(entry) && (packed.get(entry) ?? 0) >= entry.wholeBytes;
}
