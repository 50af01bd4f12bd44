/** Erasing one text, and the copies that think itself made of it, from the lines of a log. */
import { ThinkError } from "../base/error.ts";
import { quote, REDACTED } from "../base/text/wording.ts";
import type { Event, Step } from "../log/event.ts";
import { allSteps, type Chain, missingStep } from "./chain.ts";
import { outcomesOf } from "./labels.ts";

/** A shorter text turns up in other words by chance. */
const DISTINCTIVE_LENGTH = 12;
/** A quotation may be cut short, so it is known by this much of its opening. */
const OPENING_LENGTH = 50;

export interface Redaction {
  /** The step or thought to erase. With neither it nor `branch`, it is the goal. */
  item: number | string | undefined;
  /** A branch whose name goes, and the name that it gets. */
  branch?: { name: string; renamed: string };
  /** The step or thought that an erased goal was taken from, which loses that sentence. */
  goalFrom?: number | string;
  /** The goal as it is to be. */
  goal: string;
  /** The erased texts, whose quotations in outcomes go too. */
  texts: string[];
  /** A thought's outcomes. They go with it, but another thought may well have come to the same. */
  outcomes: string[];
}

function subjectOf(chain: Chain, name: string): Redaction["item"] {
  if (name === "goal") return undefined;
  // `#7` is always a step and `thought:7` always a thought, for ids that look like something else.
  const id = name.startsWith("thought:") && !chain.tree.byId.has(name) ? name.slice(8) : name;
  const number = /^#?[1-9]\d{0,8}$/.test(name) ? Number(name.replace("#", "")) : undefined;
  if (number !== undefined && number <= chain.lastStep) return number;
  if (chain.tree.byId.has(id)) return id;
  if (number !== undefined) throw missingStep(chain, number, "redact");
  throw new ThinkError(
    `cannot redact ${quote(name)}: it is not a step number, a thought id, branch:NAME or \`goal\``,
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

function holdsCopy(text: string | undefined, originals: readonly string[]): boolean {
  return text !== undefined &&
    originals.some((original) =>
      text === original || (original.length >= DISTINCTIVE_LENGTH && text.includes(original))
    );
}

/** A goal is cut from its step with the spacing evened out, so spacing does not count. */
function withoutQuotation(text: string, quotation: string): string {
  const exact = text.replaceAll(quotation, REDACTED);
  if (quotation.length > 2000) return exact;
  const words = quotation.replace(/…$/, "").trim().split(/\s+/).map((word) =>
    word.replace(/[$()*+.?[-^{|}]/g, "\\$&")
  );
  return exact.replace(new RegExp(words.join("\\s+"), "g"), REDACTED);
}

export function withoutQuotations(text: string, originals: readonly string[]): string {
  return originals.includes(text)
    ? REDACTED
    : originals.filter(({ length }) => length >= DISTINCTIVE_LENGTH).reduce(withoutQuotation, text);
}

/** Whether `erased` is `original` with some or all of it redacted. */
export function isErasedFormOf(erased: string, original: string): boolean {
  const [first = "", ...rest] = erased.split(REDACTED);
  const last = rest.pop();
  if (last === undefined || erased === original || !original.startsWith(first)) return false;
  let at = first.length;
  for (const piece of rest) {
    if ((at = original.indexOf(piece, at)) < 0) return false;
    at += piece.length;
  }
  // What has more marks and fewer words is the later form.
  const words = (text: string): number => text.replaceAll(REDACTED, "").length;
  return original.slice(at).endsWith(last) && words(erased) < words(original);
}

function renaming(chain: Chain, name: string | undefined): Redaction["branch"] {
  if (name === undefined || /^b\d+$/.test(name)) return undefined;
  let count = 1;
  while (chain.branches.has(`b${count}`)) count++;
  return { name, renamed: `b${count}` };
}

/** The step that opens a branch gives it its name. A name as short as `gc` gives nothing away. */
function mayNameSecret({ branch = "", branchFrom, text }: Step): boolean {
  return branch.length > 3 && (branchFrom !== undefined || text.includes(branch));
}

export function planRedaction(chain: Chain, events: readonly Event[], name: string): Redaction {
  const { goal, goalFrom } = chain.header;
  const branch = name.startsWith("branch:") ? name.slice(7) : "";
  if (chain.branches.has(branch)) {
    return {
      item: undefined,
      branch: renaming(chain, branch),
      goal,
      texts: [branch],
      outcomes: [],
    };
  }
  const item = subjectOf(chain, name);
  const remaining = (texts: (string | undefined)[]): string[] =>
    texts.filter((text) => text !== undefined).filter((text) => text !== REDACTED);
  const step = typeof item === "number" ? chain.steps[item] : undefined;
  const own = remaining([(typeof item === "string" ? chain.tree.byId.get(item) : step)?.text]);
  const erasesGoal = item === undefined || item === goalFrom;
  return {
    item,
    branch: step && mayNameSecret(step) ? renaming(chain, step.branch) : undefined,
    goalFrom: item === undefined ? goalFrom : undefined,
    goal: erasesGoal ? REDACTED : withoutQuotations(goal, own),
    texts: remaining([...own, erasesGoal ? goal : undefined]),
    outcomes: remaining(recordedOutcomes(events, item)),
  };
}

/** A step's or a thought's text as the redaction leaves it. */
export function redactText(
  id: number | string,
  text: string,
  { item, goalFrom, texts }: Redaction,
): string {
  if (id === item) return REDACTED;
  return id === goalFrom ? texts.reduce(withoutQuotation, text) : text;
}

export function redactOutcome(id: string, outcome: string, { item, texts }: Redaction): string {
  return id === item ? REDACTED : withoutQuotations(outcome, texts);
}

/** The event without the erased text. Numbers, ids, kinds and links stay. */
export function redactEvent(record: Event, redaction: Redaction): Event {
  if (record.type === "step") {
    const isRenamed = record.branch === redaction.branch?.name;
    return {
      ...record,
      text: redactText(record.step, record.text, redaction),
      branch: isRenamed ? redaction.branch?.renamed : record.branch,
      quotes: record.step === redaction.item ? undefined : record.quotes,
    };
  }
  if (record.type === "complete") {
    return {
      ...record,
      outcome: record.outcome && redactOutcome(record.id, record.outcome, redaction),
    };
  }
  if (record.type !== "thoughts") return record;
  const thoughts = record.thoughts.map((added) => ({
    ...added,
    text: redactText(added.id, added.text, redaction),
    outcome: added.outcome && redactOutcome(added.id, added.outcome, redaction),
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
  const { item, goal, texts, outcomes } = redaction;
  const label = typeof item === "string" ? `"id":${JSON.stringify(item)}` : `"step":${item},`;
  // The text of a step on a damaged line is unknown, so any line without a number may be its own.
  const mayBeItem = line.includes(label) ||
    (typeof item === "number" && texts.length === 0 && !line.includes('"step":'));
  if (
    !mayBeItem && !(isFirst && goal.includes(REDACTED)) &&
    ![...texts, ...outcomes].some((text) => holdsStretch(line, text))
  ) return undefined;
  const kept =
    /^\{"type":"\w+","step":\d+,|^\{"format":"think","version":\d+,"chain":"\w+"/.exec(line)?.[0] ??
      "";
  return kept.padEnd(Math.max(kept.length + 1, line.length), "#");
}

/** Once it is erased: the steps and thoughts that still quote the text. They are the caller's words, so the caller decides. */
export function remainingQuotes(
  chain: Chain,
  { item, texts, outcomes }: Redaction,
): (number | string)[] {
  const openings = [...texts, ...outcomes].map((text) => text.slice(0, OPENING_LENGTH));
  const quotes = (text: string | undefined): boolean => holdsCopy(text, openings);
  const thoughts = [...chain.tree.byId.values()]
    .filter((thought) =>
      quotes(thought.text) ||
      outcomesOf(thought).some(({ text }) => quotes(text))
    );
  return [
    ...allSteps(chain).filter(({ text }) => quotes(text)).map(({ step }) => step),
    ...thoughts.map(({ id }) => id),
  ]
    .filter((other) => other !== item);
}
