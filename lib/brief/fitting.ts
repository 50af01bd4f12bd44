/** An entry's lines at a given size. */
import { oneLine } from "../base/text/safe.ts";
import { byteLength } from "../base/text/shorten.ts";
import type { Entry, Passage } from "./entry.ts";
import {
  cutKeySentence,
  keySentences,
  type Purpose,
  type Ranked,
  rankSentences,
} from "./key_sentences.ts";

interface Measured extends Passage {
  flat: string;
  bytes: number;
}

/** Cut to less than this, a sentence would mislead. */
const LEAST_CUT_BYTES = 24;

export interface Fitted {
  /** Without the final line feed. */
  text: string;
  isWhole: boolean;
}

export class Fitting {
  readonly #parts: (string | Measured)[];
  readonly #ranked = new Map<Measured, Ranked>();
  /** Our own words, and the line feed. */
  readonly fixedBytes: number = 1;
  readonly passages: Measured[] = [];

  constructor(readonly entry: Entry, readonly purpose?: Purpose) {
    this.#parts = [];
    for (const part of entry.parts()) {
      if (typeof part === "string") {
        this.fixedBytes += byteLength(part);
        this.#parts.push(part);
        continue;
      }
      const flat = oneLine(part.text);
      const { text, purpose, most, mayCut } = part;
      const measured = { text, purpose, most, mayCut, flat, bytes: byteLength(flat) };
      this.passages.push(measured);
      this.#parts.push(measured);
    }
  }

  /** The most that it takes if each passage may have `allowance` bytes. */
  mostBytes(allowance: number): number {
    let total = this.fixedBytes;
    for (const { bytes, most = Infinity } of this.passages) {
      total += Math.min(bytes, most, allowance);
    }
    return total;
  }

  #shorten(passage: Measured, allowance: number, mayCut: boolean): string | undefined {
    const ranked = this.#ranked.get(passage) ??
      rankSentences(passage.text, this.purpose ?? passage.purpose);
    this.#ranked.set(passage, ranked);
    const kept = keySentences(ranked, allowance);
    if (kept !== undefined || allowance < LEAST_CUT_BYTES) return kept;
    return mayCut || passage.mayCut ? cutKeySentence(ranked, passage.flat, allowance) : undefined;
  }

  /** `undefined` if a passage has no whole sentence that fits, unless it `mayCut` into one. */
  at(allowance: number, mayCut: boolean): Fitted | undefined {
    const fitted = { text: "", isWhole: true };
    for (const part of this.#parts) {
      if (typeof part === "string") {
        fitted.text += part;
        continue;
      }
      const room = Math.min(allowance, part.most ?? Infinity);
      const text = part.bytes <= room ? part.flat : this.#shorten(part, room, mayCut);
      if (text === undefined) return undefined;
      fitted.text += text;
      if (part.bytes > room && part.most === undefined) fitted.isWhole = false;
    }
    return fitted;
  }
}
