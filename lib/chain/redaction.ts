/** Erasing one text, and the copies that think itself made of it, from the lines of a log. */
import { ThinkError } from "../base/error.ts";
import { quote } from "../base/text/wording.ts";
import type { Event } from "../log/event.ts";
import { allSteps, type Chain, missingStep } from "./chain.ts";
import { outcomesOf } from "./labels.ts";

export const REDACTED = "[redacted]";
/** A shorter text turns up in other words by chance. */
const DISTINCTIVE_LENGTH = 12;
/** A quotation may be cut short, so it is known by this much of its opening. */
const OPENING_LENGTH = 50;

export interface Redaction {
  /** What was named: a step's number, a thought's id, or `undefined` for the goal. */
  subject: number | string | undefined;
  /** The step or thought to erase: the one named, or the one that a named goal was taken from. */
  item: number | string | undefined;
  erasesGoal: boolean;
  /** The item's text and the goal's, whose copies go too. */
  texts: string[];
  /** A thought's outcomes. They go with it, but another thought may well have come to the same. */
  outcomes: string[];
}

function subjectOf(chain: Chain, name: string): Redaction["subject"] {
  if (name === "goal") return undefined;
  // `#7` is always a step and `thought:7` always a thought, for ids that look like something else.
  const id = name.startsWith("thought:") && !chain.tree.byId.has(name) ? name.slice(8) : name;
  const number = /^#?[1-9]\d{0,8}$/.test(name) ? Number(name.replace("#", "")) : undefined;
  if (number !== undefined && number <= chain.lastStep) return number;
  if (chain.tree.byId.has(id)) return id;
  if (number !== undefined) throw missingStep(chain, number, "redact");
  throw new ThinkError(
    `cannot redact ${quote(name)}: it is not a step number, a thought id or \`goal\``,
    { do: "findText" },
  );
}

function recordedOutcomes(events: readonly Event[], id: Redaction["item"]): (string | undefined)[] {
  return events.flatMap((event) => {
    if (event.type === "complete" && event.id === id) return [event.outcome];
    const added = event.type === "thoughts" ? event.thoughts : [];
    return added.filter((thought) => thought.id === id).map(({ outcome }) => outcome);
  });
}

export function holdsCopy(text: string | undefined, originals: readonly string[]): boolean {
  return text !== undefined &&
    originals.some((original) =>
      text === original || (original.length >= DISTINCTIVE_LENGTH && text.includes(original))
    );
}

export function planRedaction(chain: Chain, events: readonly Event[], name: string): Redaction {
  const { goal, goalFrom } = chain.header;
  const subject = subjectOf(chain, name);
  const item = subject ?? goalFrom;
  const remaining = (texts: (string | undefined)[]): string[] =>
    texts.filter((text) => text !== undefined).filter((text) => text !== REDACTED);
  const own = remaining([
    (typeof item === "string" ? chain.tree.byId.get(item) : chain.steps[item ?? 0])?.text,
  ]);
  const erasesGoal = item === goalFrom || holdsCopy(goal, own);
  return {
    subject,
    item,
    erasesGoal,
    texts: remaining([...own, erasesGoal ? goal : undefined]),
    outcomes: remaining(recordedOutcomes(events, item)),
  };
}

/** The event without the erased text. Numbers, ids, kinds and links stay. */
export function redactEvent(record: Event, { item, texts }: Redaction): Event {
  const outcomeOf = (id: string, outcome: string | undefined): string | undefined =>
    outcome !== undefined && (id === item || holdsCopy(outcome, texts)) ? REDACTED : outcome;
  if (record.type === "step") return record.step === item ? { ...record, text: REDACTED } : record;
  if (record.type === "complete") {
    return { ...record, outcome: outcomeOf(record.id, record.outcome) };
  }
  if (record.type !== "thoughts") return record;
  const thoughts = record.thoughts.map((added) => ({
    ...added,
    text: added.id === item ? REDACTED : added.text,
    outcome: outcomeOf(added.id, added.outcome),
  }));
  return { ...record, thoughts };
}

function holdsStretch(line: string, text: string): boolean {
  const stored = JSON.stringify(text).slice(1, -1);
  const stride = Math.max(DISTINCTIVE_LENGTH, stored.length >> 8);
  for (let start = 0; start === 0 || start + DISTINCTIVE_LENGTH <= stored.length; start += stride) {
    if (line.includes(stored.slice(start, start + DISTINCTIVE_LENGTH))) return true;
  }
  return false;
}

/** A line that no longer parses, blanked if it may hold the text. It keeps its number or chain id. */
export function redactDamagedLine(
  line: string,
  isFirst: boolean,
  redaction: Redaction,
): string | undefined {
  const { item, erasesGoal, texts, outcomes } = redaction;
  const label = typeof item === "string" ? `"id":${JSON.stringify(item)}` : `"step":${item},`;
  // The text of a step on a damaged line is unknown, so any line without a number may be its own.
  const mayBeItem = line.includes(label) ||
    (typeof item === "number" && texts.length === 0 && !line.includes('"step":'));
  if (
    !mayBeItem && !(isFirst && erasesGoal) &&
    ![...texts, ...outcomes].some((text) => holdsStretch(line, text))
  ) return undefined;
  const kept =
    /^\{"type":"\w+","step":\d+,|^\{"format":"think","version":\d+,"chain":"\w+"/.exec(line)?.[0] ??
      "";
  return kept.padEnd(Math.max(kept.length + 1, line.length), "#");
}

/** Other steps and thoughts that quote the text. They are the caller's words, so the caller decides. */
export function remainingQuotes(
  chain: Chain,
  { item, texts, outcomes }: Redaction,
): (number | string)[] {
  const openings = [...texts, ...outcomes].map((text) => text.slice(0, OPENING_LENGTH));
  const quotes = (text: string | undefined): boolean => holdsCopy(text, openings);
  const thoughts = [...chain.tree.byId.values()]
    .filter((thought) =>
      quotes(thought.text) ||
      outcomesOf(thought).some(({ text }) => quotes(text) && !holdsCopy(text, texts))
    );
  return [
    ...allSteps(chain).filter(({ text }) => quotes(text)).map(({ step }) => step),
    ...thoughts.map(({ id }) => id),
  ]
    .filter((other) => other !== item);
}
