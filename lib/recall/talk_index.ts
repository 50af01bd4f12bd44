/** A session's passages as numbers: where each is, and the codes of its terms. They are sorted, so they spell nothing. */

import { MINUTE } from "../base/limits.ts";
import { termCode, termCodesOf } from "../base/text/terms.ts";
import {
  explains,
  PASSAGE_KINDS,
  type PassageKind,
  passagesOf,
  reversalIn,
  type Talk,
  talkId,
} from "./talk.ts";

/** For each passage: these fields, and then the codes. */
const FIELDS = [
  "size",
  "from",
  "to",
  "minute",
  "kind",
  "id",
  "piece",
  "isReversal",
  "isPrompt",
  "explains",
  "isInterim",
] as const;
const HEAD = FIELDS.length;
const KIND_NAMES = PASSAGE_KINDS.map(([name]) => name);

export interface Row {
  /** Which session it is in, and where in that one's segment. */
  session: number;
  start: number;
  /** The offsets of the records that hold it. */
  from: number;
  to: number;
  minute: number;
  kind: PassageKind;
  id: number;
  piece: number;
  isReversal: boolean;
}

/** A file is found by its name; the rest of its path is checked against the transcript. */
export function fileCode(path: string): number {
  return termCode(`file ${path.replace(/^.*[/\\]/, "").toLowerCase()}`);
}

/** `time` stands in for events that have none. */
export function talkSegment(events: readonly Talk[], time: number): Int32Array {
  const numbers: number[] = [];
  const edited = new Set<string>();
  for (const [index, event] of events.entries()) {
    if (event.type === "edit" && edited.size === edited.add(event.path).size) continue;
    time = Date.parse(event.at ?? "") || time;
    const id = talkId(event);
    const isInterim = event.type === "reply" &&
      /^(?:reply|edit|commit)$/.test(events[index + 1]?.type ?? "");
    passagesOf(event).forEach(({ kind, text }, piece) => {
      const codes = new Int32Array(kind === "edit" ? [fileCode(text)] : new Set(termCodesOf(text)))
        .sort();
      const isPrompt = piece === 0 && (event.type === "user" || event.type === "plan");
      numbers.push(
        HEAD + codes.length,
        event.from,
        event.to,
        Math.floor(time / MINUTE),
        KIND_NAMES.indexOf(kind),
        id,
        piece,
        Number(reversalIn(text) > 0),
        Number(isPrompt),
        Number(explains(text)),
        Number(isInterim),
      );
      for (let at = 0; at < codes.length; at++) numbers.push(codes[at] ?? 0);
    });
  }
  return Int32Array.from(numbers);
}

export function rowAt(segment: Int32Array, session: number, start: number): Row {
  const [, from = 0, to = 0, minute = 0, kind = 0, id = 0, piece = 0, isReversal] = segment
    .subarray(start, start + HEAD);
  return {
    session,
    start,
    from,
    to,
    minute,
    kind: KIND_NAMES[kind] ?? "reply",
    id,
    piece,
    isReversal: isReversal === 1,
  };
}

export function rowsOf(segment: Int32Array, session: number): Row[] {
  const rows: Row[] = [];
  for (let start = 0; start < segment.length; start += segment[start] || Infinity) {
    rows.push(rowAt(segment, session, start));
  }
  return rows;
}

export function codesAt(segment: Int32Array, start: number): Int32Array {
  return segment.subarray(start + HEAD, start + (segment[start] ?? 0));
}

/** Every passage of every session, with the question's terms that it has as bits. Most are never more than numbers. */
export class TalkScan {
  readonly sessions: number[] = [];
  readonly starts: number[] = [];
  readonly matches: number[] = [];
  readonly frequencies: number[];
  meanLength = 0;

  /** At most 31 codes. */
  constructor(readonly segments: readonly Int32Array[], codes: readonly number[]) {
    const mayMatch = new Uint8Array(1 << 16);
    for (const code of codes) mayMatch[code & 0xffff] = 1;
    this.frequencies = codes.map(() => 0);
    segments.forEach((segment, session) => this.#scan(segment, session, codes, mayMatch));
    this.meanLength =
      segments.reduce((sum, { length }) => sum + length, 0) / (this.starts.length || 1) - HEAD;
  }

  #scan(
    segment: Int32Array,
    session: number,
    codes: readonly number[],
    mayMatch: Uint8Array,
  ): void {
    for (let start = 0, end = 0; start < segment.length; start = end) {
      end = start + (segment[start] || Infinity);
      let bits = 0;
      for (let at = start + HEAD; at < end; at++) {
        const code = segment[at] ?? 0;
        const term = mayMatch[code & 0xffff] === 1 ? codes.indexOf(code) : -1;
        if (term < 0) continue;
        bits |= 1 << term;
        this.frequencies[term] = (this.frequencies[term] ?? 0) + 1;
      }
      this.sessions.push(session);
      this.starts.push(start);
      this.matches.push(bits);
    }
  }

  /** One field of the passage at a place in the scan. */
  field(place: number, name: typeof FIELDS[number]): number {
    return this.segments[this.sessions[place] ?? 0]
      ?.[(this.starts[place] ?? 0) + FIELDS.indexOf(name)] ?? 0;
  }

  lengthAt(place: number): number {
    return this.field(place, "size") - HEAD;
  }

  row(place: number): Row {
    const session = this.sessions[place] ?? 0;
    return rowAt(this.segments[session] ?? new Int32Array(), session, this.starts[place] ?? 0);
  }

  /** The places of the replies that follow a passage, up to the next prompt. */
  *repliesAfter(place: number): Generator<number> {
    for (
      let at = place + 1;
      this.sessions[at] === this.sessions[place] && !this.field(at, "isPrompt");
      at++
    ) {
      if (KIND_NAMES[this.field(at, "kind")] === "reply") yield at;
    }
  }

  /** The places of the prompts that came before a passage in its session, nearest first. */
  *promptsBefore(place: number): Generator<number> {
    for (let at = place; this.sessions[at] === this.sessions[place]; at--) {
      if (this.field(at, "isPrompt")) yield at;
    }
  }
}
