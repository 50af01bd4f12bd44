/** One line of the brief: a fixed lead-in and tail, and a text that can be cut to an allowance. */
import { byteLength, cutEnd, cutMiddle } from "../../domain/shorten.ts";
import { oneLine } from "../safe.ts";

export interface Parts {
  lead: string;
  text: string;
  /** A thought's outcome. It shares the allowance with the text. */
  outcome?: string;
  tail?: string;
  /** Whether a cut keeps the last words too. */
  keepsEnd?: boolean;
}

interface Prepared extends Parts {
  fixedBytes: number;
  wholeBytes: number;
  openingBytes: number;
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
  const lines = raw.slice(0, 600).split("\n").map((line) => line.trim()).filter((line) =>
    line !== ""
  );
  const firstProse = lines.findIndex((line) => !looksLikeHeading(line));
  const headings = lines.slice(0, Math.min(2, firstProse < 0 ? lines.length - 1 : firstProse));
  if (headings.length > 0) {
    // The second line counts as a heading only if it leads up to something.
    const skipped = headings.filter((line, index) => index === 0 || line.length < 40);
    return Math.max(OPENING_BYTES, byteLength(skipped.join("  ")) + PAST_HEADING_BYTES);
  }
  const sentence = /^.{40,}?(?:[.!?] |[。！？])/.exec(flat.slice(0, SENTENCE_BYTES))?.[0];
  const sentenceBytes = sentence === undefined ? Infinity : byteLength(sentence) + 3;
  return sentenceBytes <= SENTENCE_BYTES ? sentenceBytes : OPENING_BYTES;
}

export class Entry {
  /** Bytes of text to show. At 0 the entry is left out. */
  allowance = 0;
  readonly #describe: () => Parts;
  #prepared: Prepared | undefined;

  /** `describe` runs only if the entry is considered: most of a long chain never is. */
  constructor(readonly section: string, describe: () => Parts) {
    this.#describe = describe;
  }

  get #parts(): Prepared {
    if (this.#prepared) return this.#prepared;
    const parts = this.#describe();
    const text = oneLine(parts.text);
    const outcome = parts.outcome === undefined ? undefined : oneLine(parts.outcome);
    const wholeBytes = Math.max(1, byteLength(text) + (outcome ? byteLength(ARROW + outcome) : 0));
    return this.#prepared = {
      ...parts,
      text,
      outcome,
      fixedBytes: byteLength(parts.lead + (parts.tail ?? "")) + 1,
      wholeBytes,
      openingBytes: openingBytes(parts.text, text),
    };
  }

  get wholeBytes(): number {
    return this.#parts.wholeBytes;
  }

  get openingBytes(): number {
    return this.#parts.openingBytes;
  }

  get isWhole(): boolean {
    return this.allowance > 0 && this.allowance >= this.wholeBytes;
  }

  #body(allowance: number): string {
    const { text, outcome, keepsEnd, wholeBytes } = this.#parts;
    if (!outcome) return (keepsEnd ? cutMiddle : cutEnd)(text, allowance);
    if (allowance >= wholeBytes) return text + ARROW + outcome;
    const room = allowance - byteLength(ARROW);
    const title = cutEnd(text, Math.max(3, room >> 1, room - byteLength(outcome)));
    return title + ARROW + cutMiddle(outcome, Math.max(3, room - byteLength(title)));
  }

  /** The bytes that the line takes at an allowance, its line feed included. */
  cost(allowance: number): number {
    if (allowance === 0) return 0;
    const { fixedBytes, wholeBytes } = this.#parts;
    return fixedBytes + (allowance >= wholeBytes ? wholeBytes : byteLength(this.#body(allowance)));
  }

  line(): string {
    return this.#parts.lead + this.#body(this.allowance) + (this.#parts.tail ?? "");
  }
}
