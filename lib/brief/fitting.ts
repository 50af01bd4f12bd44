/** An entry's lines at a given size. */
import { keySentences } from "../base/text/key_sentences.ts";
import { oneLine } from "../base/text/safe.ts";
import { byteLength, fitsIn } from "../base/text/shorten.ts";
import type { Entry, Part } from "./entry.ts";

export interface Fitted {
  /** Without the final line feed, which `bytes` does count. */
  text: string;
  bytes: number;
  /** Whether more room would show no more of it. */
  isWhole: boolean;
}

export class Fitting {
  readonly #parts: Part[];
  /** The bytes of our own words, and of the line feed. */
  readonly ownBytes: number;
  readonly textCount: number;

  constructor(entry: Entry) {
    this.#parts = entry.parts();
    const ownWords = this.#parts.filter((part) => typeof part === "string");
    this.ownBytes = byteLength(ownWords.join("")) + 1;
    this.textCount = this.#parts.length - ownWords.length;
  }

  /** With each of its texts in at most so many bytes. */
  at(textBytes: number): Fitted {
    let isWhole = true;
    const pieces = this.#parts.map((part) => {
      if (typeof part === "string") return part;
      const { text, mostBytes = Infinity, priorityOf } = part;
      const room = Math.min(textBytes, mostBytes);
      const whole = oneLine(text);
      if (fitsIn(whole, room)) return whole;
      if (room < mostBytes) isWhole = false;
      return keySentences(text, room, priorityOf);
    });
    const text = pieces.join("");
    return { text, bytes: byteLength(text) + 1, isWhole };
  }
}
