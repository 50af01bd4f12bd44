/** Giving an event its place in a log, and the counters that spare the next writer a full read. */
import { BRIEF_BYTES } from "../base/limits.ts";
import { oneLine } from "../base/text/safe.ts";
import { byteLength } from "../base/text/shorten.ts";
import type {
  Event,
  EventOf,
  EventType,
  Head,
  Header,
  Intent,
  Signature,
  Step,
} from "../log/event.ts";
import { type ChainHead, requireRoom } from "./chain.ts";

/** Less than the brief's first and last lines take. */
const FRAME_BYTES = 120;
/** The count leaves out labels, quoted claims and the work so far, and must ask before a step is dropped. */
const NEARLY_FULL_BYTES = BRIEF_BYTES * 0.65;
const STEPS_BETWEEN_REQUESTS = 10;
const FEWEST_TO_RECAP = 12;
const USUAL_RECAP_STEPS = 15;
/** A recap of less than this would save too little. */
const WORTH_RECAPPING_BYTES = 3200;

export function frameBytes({ goal }: Header): number {
  return FRAME_BYTES + byteLength(oneLine(goal));
}

export function chainHeadAfter(header: Header, last: Event | undefined): ChainHead {
  return last
    ? { header, lastStep: last.step, updatedAt: last.latestAt ?? last.at, head: last.head ?? {} }
    : { header, lastStep: 0, updatedAt: header.at, head: { total: header.total } };
}

/** The least that a step's line takes in the brief. */
export function lineBytes(step: number, text: string): number {
  return String(step).length + byteLength(oneLine(text)) + 3;
}

/** Whether the record's other writers must be told of the step. */
export function isAlerting(
  { kind, revises, amends }: Pick<Step, "kind" | "revises" | "amends">,
): boolean {
  return kind === "constraint" || revises !== undefined || amends !== undefined;
}

export function withAlert(head: Head, alert: number, alertBy: string | undefined): Head {
  return {
    ...head,
    alert,
    alertBy,
    otherAlert: alertBy === head.alertBy ? head.otherAlert : head.alert,
  };
}

/** The latest step that someone other than `by` wrote, and that `by` must be told of. */
export function latestAlertFor(by: string, { alert, alertBy, otherAlert }: Head): number {
  return (alertBy === by ? otherAlert : alert) ?? 0;
}

/** How a chain stands whose latest own step is this one. */
export function endingOf(
  step: Pick<Step, "done" | "closes"> | undefined,
): Pick<Head, "done" | "closed"> {
  return { done: step?.done ?? step?.closes, closed: step?.closes };
}

function headAfter(
  { header, head, lastStep }: ChainHead,
  intent: Intent,
  { by, imported }: Signature,
): Head {
  if (intent.type === "thoughts") {
    return { ...head, thoughts: (head.thoughts ?? 0) + intent.thoughts.length };
  }
  if (intent.type !== "step") return { ...head };
  const bytes = lineBytes(lastStep + 1, intent.text);
  const counted = {
    ...head,
    total: intent.total ?? head.total,
    ...intent.copyOf ? {} : endingOf(intent),
    bytes: (head.bytes ?? frameBytes(header)) + bytes,
    looseBytes: (head.looseBytes ?? 0) + bytes,
  };
  return isAlerting(intent) && !imported ? withAlert(counted, lastStep + 1, by) : counted;
}

/** The event that follows the head. After one that takes something back, `recount` mends its head. */
export function eventAfter<Type extends EventType>(
  chainHead: ChainHead,
  intent: Intent<Type>,
  signature: Signature,
): EventOf<Type> {
  const decided = intent as unknown as Intent;
  const isStep = decided.type === "step";
  requireRoom(chainHead, decided.type === "thoughts" ? decided.thoughts.length : Number(isStep));
  // In this order, so that a damaged line still shows its number.
  const opening = {
    type: decided.type,
    step: chainHead.lastStep + Number(isStep),
    at: signature.at,
  };
  const head = headAfter(chainHead, decided, signature);
  return { ...opening, ...decided, ...signature, head } as EventOf<Type>;
}

/** The steps that the writer of this one should now sum up, if any. */
function recapWanted({ step, head = {}, recaps, done, closes, copyOf }: Step): string | undefined {
  if (closes || copyOf) return undefined;
  const { bytes = 0, asked = -Infinity, looseFrom = 1, looseBytes = 0, due } = head;
  if (recaps || done || bytes <= NEARLY_FULL_BYTES || step - asked < STEPS_BETWEEN_REQUESTS) {
    return undefined;
  }
  const loose = step - looseFrom + 1;
  if (due && loose < USUAL_RECAP_STEPS) return due;
  if (loose < FEWEST_TO_RECAP) return undefined;
  const size = Math.max(USUAL_RECAP_STEPS, Math.ceil(WORTH_RECAPPING_BYTES * loose / looseBytes));
  // A few steps over are not left behind, and a long backlog would never be caught up with in parts.
  const takesAll = loose <= size + 5 || loose > 3 * size;
  return `${looseFrom}-${takesAll ? step : looseFrom + size - 1}`;
}

/** For an event that is about to be stored. A request is noted in its head, to be made only once. */
export function askForRecap(event: Event): string | undefined {
  const range = event.type === "step" ? recapWanted(event) : undefined;
  if (range && event.head) event.head.asked = event.step;
  return range;
}
