/** Erasing one text, and the copies that think itself made of it, from the lines of a log. */
import { type Chain, missingStep } from "./chain.ts";
import { ThinkError } from "./error.ts";
import type { Event, Header } from "./event.ts";
import { quote } from "./wording.ts";

export const REDACTED = "[redacted]";
/** A shorter text turns up in other words by chance. */
const DISTINCTIVE_LENGTH = 12;

export interface Redaction {
  /** What was named: a step's number, a thought's id, or `undefined` for the goal. */
  subject: number | string | undefined;
  /** The step or thought to erase: the one named, or the one that a named goal was taken from. */
  item: number | string | undefined;
  erasesGoal: boolean;
  /** The words that must not survive. */
  texts: string[];
}

function subjectOf(chain: Chain, name: string): Redaction["subject"] {
  if (name === "goal") return undefined;
  // `#7` is always a step and `thought:7` always a thought, for ids that look like something else.
  const id = name.startsWith("thought:") && !chain.tree.byId.has(name) ? name.slice(8) : name;
  const number = /^#?\d{1,9}$/.test(name) ? Number(name.replace("#", "")) : undefined;
  if (number !== undefined && chain.steps[number]) return number;
  if (chain.tree.byId.has(id)) return id;
  if (number !== undefined) throw missingStep(chain, number, "redact");
  throw new ThinkError(
    `cannot redact ${quote(name)}: it is not a step number, a thought id or \`goal\``,
    "`think search WORDS` finds where a text is",
  );
}

function outcomesOf(events: readonly Event[], id: string): (string | undefined)[] {
  return events.flatMap((event) => {
    if (event.type === "complete" && event.id === id) return [event.outcome];
    return event.type === "thoughts"
      ? event.thoughts.filter((added) => added.id === id).map(({ outcome }) => outcome)
      : [];
  });
}

function holdsCopy(text: string | undefined, originals: readonly string[]): boolean {
  return text !== undefined &&
    originals.some((original) =>
      text === original || (original.length >= DISTINCTIVE_LENGTH && text.includes(original))
    );
}

export function planRedaction(chain: Chain, events: readonly Event[], name: string): Redaction {
  const { goal, goalFrom } = chain.header;
  const subject = subjectOf(chain, name);
  const item = subject ?? goalFrom;
  const own = typeof item === "string"
    ? [chain.tree.byId.get(item)?.text, ...outcomesOf(events, item)]
    : [chain.steps[item ?? 0]?.text];
  const texts = own.filter((text) => text !== undefined).filter((text) => text !== REDACTED);
  const isTakenFromIt = texts.some((text) =>
    holdsCopy(text, [goal.replace(/…$/, "")]) || holdsCopy(goal, [text])
  );
  const erasesGoal = item === goalFrom || subject === undefined || isTakenFromIt;
  return {
    subject,
    item,
    erasesGoal,
    texts: erasesGoal && goal !== REDACTED ? [...texts, goal] : texts,
  };
}

/** The record without the erased text. Numbers, ids, kinds and links stay. */
export function redactRecord(
  record: Header | Event,
  { item, erasesGoal, texts }: Redaction,
): Header | Event {
  const outcomeOf = (id: string, outcome: string | undefined): string | undefined =>
    outcome !== undefined && (id === item || holdsCopy(outcome, texts)) ? REDACTED : outcome;
  if (!("type" in record)) return erasesGoal ? { ...record, goal: REDACTED } : record;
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

/** Whether a line that can no longer be parsed holds any stretch of the erased text. */
export function mayHoldText(damagedLine: string, { texts }: Redaction): boolean {
  return texts.some((text) => {
    const stored = JSON.stringify(text).slice(1, -1);
    const stride = Math.max(DISTINCTIVE_LENGTH, stored.length >> 8);
    for (
      let start = 0;
      start === 0 || start + DISTINCTIVE_LENGTH <= stored.length;
      start += stride
    ) {
      if (damagedLine.includes(stored.slice(start, start + DISTINCTIVE_LENGTH))) return true;
    }
    return false;
  });
}

/** Other steps and thoughts that quote the text. They are the caller's words, so the caller decides. */
export function remainingQuotes(chain: Chain, { item, texts }: Redaction): (number | string)[] {
  return [
    ...chain.steps.flatMap((step) => step && holdsCopy(step.text, texts) ? [step.step] : []),
    ...[...chain.tree.byId.values()].filter(({ text }) => holdsCopy(text, texts)).map(({ id }) =>
      id
    ),
  ].filter((other) => other !== item);
}
