/**
 * The log format: a header line, then one event a line. Each is defined once, here, and its type
 * comes from its check. Format 2 only adds to format 1. See docs/storage.md.
 */
import { isRecord } from "../base/json.ts";
import { LIMITS } from "../base/limits.ts";
import { isChainId } from "./chain_id.ts";
import { KINDS } from "./kinds.ts";
import {
  between,
  type Checked,
  either,
  isText,
  isTrue,
  listOf,
  matching,
  oneOf,
  shape,
} from "./shape.ts";

export const FORMAT_VERSION = 2;

const count = between(0, Number.MAX_SAFE_INTEGER);
const step = between(1, LIMITS.entries);
const steps = listOf(step);
const time = matching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/);
const ranges = matching(/^\d{1,6}(?:-\d{1,6})?(?:,\d{1,6}(?:-\d{1,6})?)*$/);

export const isHeader = shape(
  { format: oneOf("think"), version: count, chain: isChainId, at: time, goal: isText },
  {
    total: count,
    /** The step number or thought id that the goal was taken from, so that `redact` clears both. */
    goalFrom: either(step, isText),
    /** The folder that evidence paths are relative to. */
    project: isText,
    /** The chain whose tree an MCP client was working on when it started this one. */
    treeIn: isChainId,
    /** Marks what an imported chain came from, so that a second import finds it. */
    source: isText,
    /** It holds what was learned from past sessions, and is no task. */
    learned: isTrue,
    by: isText,
  },
);

/** The chain's state after an event: with `step` and `at`, all that a plain `add` must know. */
const head = shape({}, {
  total: count,
  thoughts: count,
  done: isTrue,
  /** With `done`: it was ended with no conclusion. */
  closed: isTrue,
  /** The least that a brief with nothing cut would take. */
  bytes: count,
  /** The first step after the last recap, and the bytes of the steps from there on. */
  looseFrom: count,
  looseBytes: count,
  /** Earlier steps or recaps that want a recap, and the step at which one was last asked for. */
  due: ranges,
  asked: count,
  /** The latest step that other writers must be told of, its writer, and the latest by another. */
  alert: count,
  alertBy: isText,
  otherAlert: count,
  /** How many steps were retracted, and claims ended by others. Neither adds a step to be told of. */
  undoings: count,
});

const EVERY_EVENT = {
  /** Survives copying and renumbering. A line without one gets it from `identity.ts`. */
  uid: isText,
  /** The session that wrote it, as `authors.ts` tells them apart. */
  by: isText,
  author: isText,
  imported: isTrue,
  /** Marks the imported item that this event came from. */
  source: isText,
  /** Its logical time, where a merge put it after events that it did not know. */
  seq: count,
  /** The step numbers in its text that a merge has changed, as `2=5,3=6`. The text stays as typed. */
  mentions: isText,
  /** On the last event of a merge: when the chain was last written, if that was after `at`. */
  latestAt: time,
  head,
  /** The byte at which the line was written. If it is elsewhere now, the log was edited. */
  offset: count,
};

/** On events other than a step, `step` is the number of the last step so far. */
const WHEN = { at: time, step: between(0, LIMITS.entries) };

const evidence = shape({ path: isText }, {
  from: count,
  to: count,
  /** Absent when the file was too large to read. */
  fingerprint: isText,
  /** How often the lines stood in the file, and the fingerprints of `reach` lines on each side. */
  around: shape({ copies: count, reach: count, above: isText, below: isText }, {}),
});

const newThought = shape({ id: isText, text: isText }, {
  parent: isText,
  complete: isTrue,
  deeper: isTrue,
  /** Only an imported thought is born with an outcome or a time of its own. */
  outcome: isText,
  createdAt: isText,
});

const EVENTS = {
  step: shape({ type: oneOf("step"), ...WHEN, step, text: isText }, {
    ...EVERY_EVENT,
    kind: oneOf(...KINDS),
    branch: isText,
    branchFrom: step,
    revises: step,
    /** It rules out what it revises. A dead end does so without this. */
    refutes: isTrue,
    amends: step,
    because: steps,
    confirms: steps,
    answers: steps,
    recaps: ranges,
    /** Its source called it a summary. */
    summary: isTrue,
    evidence: listOf(evidence),
    /** Fresh fingerprints for the evidence of steps that this one confirms. */
    rechecked: listOf(shape({ step, evidence: listOf(evidence) }, {})),
    /** The checkout that its evidence was read in, if that is not the header's project. */
    citedIn: isText,
    on: isText,
    total: count,
    done: isTrue,
    /** It ends the chain with no conclusion. */
    closes: isTrue,
    /** Its links to steps of other chains, as `chain/outward.ts` writes them. */
    outward: isText,
    /** Its links to quotations from past sessions, as `chain/quoted.ts` writes them. */
    quoted: isText,
    /** For a learned note: when the last of its quotations was said, and the keys of their sessions. */
    saidAt: time,
    saidIn: isText,
    /** For a proposed rule: its quotations, as JSON. */
    quotes: isText,
    /** For a rule: the `uid` of the proposal that it came from. */
    adopts: isText,
    /** It is a copy of this step of another chain, `CHAIN:N`, which bears on a step here. */
    copyOf: isText,
    /** The `thoughtNumber` that an MCP caller gave it, where that differs from `step`. */
    number: count,
  }),
  retract: shape({ type: oneOf("retract"), ...WHEN, target: step }, EVERY_EVENT),
  thoughts: shape({ type: oneOf("thoughts"), ...WHEN, thoughts: listOf(newThought) }, EVERY_EVENT),
  complete: shape({ type: oneOf("complete"), ...WHEN, id: isText }, {
    ...EVERY_EVENT,
    outcome: isText,
    as: isText,
  }),
  reopen: shape({ type: oneOf("reopen"), ...WHEN, id: isText }, EVERY_EVENT),
  claim: shape({ type: oneOf("claim"), ...WHEN, id: isText }, { ...EVERY_EVENT, as: isText }),
  release: shape({ type: oneOf("release"), ...WHEN, id: isText }, { ...EVERY_EVENT, as: isText }),
};

const CHECKS = new Map<unknown, (value: unknown) => boolean>(Object.entries(EVENTS));

export function isEvent(value: unknown): value is Event {
  return isRecord(value) && CHECKS.get(value.type)?.(value) === true;
}

export type Header = Checked<typeof isHeader>;
export type Head = Checked<typeof head>;
export type Evidence = Checked<typeof evidence>;
export type NewThought = Checked<typeof newThought>;

export type EventType = keyof typeof EVENTS;
export type EventOf<Type extends EventType> = Checked<typeof EVENTS[Type]>;
export type Event = EventOf<EventType>;
export type Step = EventOf<"step">;
export type TreeEvent = EventOf<Exclude<EventType, "step" | "retract">>;

/** Who writes an event, and when. */
export type Signature = Pick<Event, "at" | "uid" | "by" | "author" | "imported" | "source">;

/** An event as it is decided: before it is signed and has its place in a log. */
export type Intent<Type extends EventType = EventType> = {
  [Each in Type]:
    & { type: Each }
    & Omit<EventOf<Each>, keyof typeof EVERY_EVENT | keyof typeof WHEN>;
}[Type];

export const LOST_GOAL = "(lost: the first line of the log is damaged)";

/** A header with nothing optional. Without an id it serves a chain that is only being tried out. */
export function bareHeader(at: string, goal: string, chain = ""): Header {
  return { format: "think", version: FORMAT_VERSION, chain, at, goal };
}
