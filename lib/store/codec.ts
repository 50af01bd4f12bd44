/** Bytes to events and back, telling an unfinished last line from a damaged one. No I/O. */
import { digest } from "../base/hash.ts";
import { LIMITS } from "../base/limits.ts";
import type { Chain } from "../chain/chain.ts";
import { applyEvent, emptyChain, fold } from "../chain/fold.ts";
import { chainIdFrom, isChainId } from "../log/chain_id.ts";
import {
  bareHeader,
  type Event,
  type Header,
  isEvent,
  isHeader,
  LOST_GOAL,
  type Step,
} from "../log/event.ts";
import {
  LINE_FEED,
  parseLine,
  parseLineBytes,
  refuseNewerFormat,
  unpadded,
  utf8,
} from "../log/lines.ts";
import { basename } from "../platform/path.ts";

const MAGIC = '{"format":"think",';
/** A file whose header is damaged is ours if it has an event among this many lines. */
const RECOGNITION_LINES = 50;

/** Prose, a comment, a merge marker or other JSON: someone put it there, and it never was a step. */
const JUNK = /^\s*(?:[\p{L}#<=>|/-]|\{.*\}\s*$)/u;

export interface Log {
  chain: Chain;
  events: Event[];
  /** False where only the state is wanted: a long log reads faster if its events are let go. */
  keepsEvents: boolean;
  /** Line numbers, counting from 1. */
  damaged: number[];
  /** Lines whose step number an earlier line has, and the number that each is read under. */
  doubled: { line: number; was: number; now?: number }[];
  /** Whether a merge has put events out of the order that they count in. */
  isMerged: boolean;
  /** How many line feeds have been read. */
  lines: number;
  /** Where the next line belongs. Bytes past it are an unfinished write. */
  end: number;
  /** Whether the last line is whole but lacks its line feed. */
  unterminated: boolean;
}

/** What can be read of bytes that are not UTF-8, with a mark at the end so that it never parses. */
function lossy(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes) + "\ufffd";
}

/** Visits the lines of `bytes`, which ends in a line feed. One that is not UTF-8 cannot parse. */
function eachLine(bytes: Uint8Array, visit: (line: string) => void, blockBytes = 65536): void {
  for (let start = 0; start < bytes.length;) {
    const end = bytes.indexOf(LINE_FEED, Math.min(start + blockBytes, bytes.length - 1));
    const block = bytes.subarray(start, end);
    // Decoding strictly is five times as slow, so it is kept for lines that may need it.
    const text = new TextDecoder().decode(block);
    if (!text.includes("\ufffd")) text.split("\n").forEach(visit);
    else if (blockBytes > 0) eachLine(bytes.subarray(start, end + 1), visit, 0);
    else visit(utf8(block) ?? lossy(block));
    start = end + 1;
  }
}

/** An id that is the same on every read, for a file that does not state one. */
export function chainIdOfPath(path: string): string {
  const stem = basename(path).replace(/\.jsonl$/, "");
  if (stem.length === 6 && isChainId(stem)) return stem;
  return chainIdFrom((digest(path).match(/../g) ?? []).map((pair) => parseInt(pair, 16)));
}

function standInHeader(damagedLine: string, path: string, at: string | undefined): Header {
  const id = /"chain":"([a-z0-9]{6})"/.exec(damagedLine.slice(0, 200))?.[1] ?? chainIdOfPath(path);
  return bareHeader(at ?? new Date(0).toISOString(), LOST_GOAL, id);
}

export function emptyLog(header: Header, keepsEvents = true): Log {
  return {
    chain: emptyChain(header),
    events: [],
    keepsEvents,
    damaged: [],
    doubled: [],
    isMerged: false,
    lines: 0,
    end: 0,
    unterminated: false,
  };
}

/** A damaged line may have been an acknowledged step, whose number must not be given out again. */
function takeDamage(log: Log, line: string, number: number): void {
  log.damaged.push(number);
  const { chain } = log;
  const claimed = Number(/"step":(\d{1,6}),/.exec(line.slice(0, 200))?.[1]);
  const isJunk = JUNK.test(line) && !/"(?:step|uid|offset)":/.test(line);
  if (number === 1 || isJunk || claimed === chain.lastStep || chain.lastStep >= LIMITS.entries) {
    return;
  }
  chain.lastStep++;
  if (!claimed) chain.unusedNumbers = (chain.unusedNumbers ?? 0) + 1;
}

export function takeEvent(log: Log, event: Event): void {
  applyEvent(log.chain, event);
  if (log.keepsEvents) log.events.push(event);
}

/** Whether bytes that lack a line feed could be a write that was cut off, and so not acknowledged. */
function isUnfinished(tail: string): boolean {
  return /^(?:\{(?:"|\ufffd?$)|\ufffd?$)/.test(unpadded(tail));
}

/** Reads on from `log.end`: `bytes` is the rest of the file. */
export function continueLog(log: Log, bytes: Uint8Array): void {
  const displaced: [step: Step, line: number][] = [];
  let needsOrdering = false;
  const take = (event: Event, line: number): void => {
    const earlier = event.type === "step" ? log.chain.steps[event.step] : undefined;
    if (!earlier || event.type !== "step") {
      needsOrdering ||= event.seq !== undefined;
      takeEvent(log, event);
    } else if (earlier.text !== event.text) displaced.push([event, line]);
    else log.doubled.push({ line, was: event.step });
  };
  const finished = bytes.lastIndexOf(LINE_FEED) + 1;
  eachLine(bytes.subarray(0, finished), (line) => {
    log.lines++;
    const value = parseLine(line);
    if (isEvent(value)) take(value, log.lines);
    else if (line.trim() !== "" && !isHeader(value)) takeDamage(log, line, log.lines);
  });
  log.end += finished;

  let end = bytes.length;
  while (end > finished && bytes[end - 1] === 0) end--;
  const tail = bytes.subarray(finished, end);
  const last = tail.length > 0 ? parseLineBytes(tail) : undefined;
  const isGarbled = tail.length > 0 && !isEvent(last) && !isHeader(last) &&
    !isUnfinished(lossy(tail));
  if (isEvent(last)) take(last, log.lines + 1);
  if (isGarbled) takeDamage(log, lossy(tail), log.lines + 1);
  log.unterminated = isGarbled || isEvent(last) || isHeader(last);
  if (log.unterminated) log.end += tail.length;

  // Neither text may be lost, and no other step may move, so the later line goes after them all.
  for (const [step, line] of displaced) {
    const { lastStep, head, updatedAt } = log.chain;
    takeEvent(log, { ...step, step: lastStep + 1, head });
    log.chain.updatedAt = updatedAt > step.at ? updatedAt : step.at;
    log.doubled.push({ line, was: step.step, now: lastStep + 1 });
  }
  log.isMerged ||= needsOrdering;
  if (needsOrdering) {
    log.chain = { ...fold(log.chain.header, log.events), lastStep: log.chain.lastStep };
  }
}

/** The first lines that hold anything, finished or not. */
function* openingLines(bytes: Uint8Array): Generator<string> {
  for (let start = 0, count = 0; start < bytes.length && count < RECOGNITION_LINES; count++) {
    const feed = bytes.indexOf(LINE_FEED, start);
    const end = feed < 0 ? bytes.length : feed;
    const line = bytes.subarray(start, end);
    const text = unpadded(utf8(line) ?? lossy(line));
    if (text !== "") yield text;
    start = end + 1;
  }
}

/** `empty`: nothing, or only the start of a header. `foreign`: some other kind of file. */
export function decodeLog(
  bytes: Uint8Array,
  path: string,
  keepsEvents = true,
): Log | "empty" | "foreign" {
  const opening = openingLines(bytes);
  const firstLine: string | undefined = opening.next().value;
  if (firstLine === undefined) return unpadded(utf8(bytes) ?? "?") === "" ? "empty" : "foreign";
  const parsed = parseLine(firstLine);
  refuseNewerFormat(parsed, path);
  const isOurs = (value: unknown): value is Header | Event => isHeader(value) || isEvent(value);
  const first = isOurs(parsed) ? parsed : Array.from(opening, parseLine).find(isOurs);
  refuseNewerFormat(first, path);
  if (!first) {
    const startsLikeOurs = firstLine.startsWith(MAGIC) || MAGIC.startsWith(firstLine);
    if (startsLikeOurs && !bytes.includes(LINE_FEED)) return "empty";
    if (!firstLine.startsWith(MAGIC)) return "foreign";
  }
  const header = isHeader(first) ? first : standInHeader(firstLine, path, first?.at);
  const log = emptyLog(header, keepsEvents);
  continueLog(log, bytes);
  return log.isMerged && !keepsEvents ? decodeLog(bytes, path) : log;
}
