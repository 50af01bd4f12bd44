/**
 * Tells a line of the log from a damaged one. Other input is checked with zod; this runs on every
 * line in every command, where loading and running zod would be most of the time that we add.
 */
import { isRecord } from "../base/json.ts";
import { LIMITS } from "../base/limits.ts";
import { isChainId } from "./chain_id.ts";
import type { Event, Header } from "./event.ts";
import { KINDS } from "./kinds.ts";

type Check = (value: unknown) => boolean;
type Fields = Record<string, Check>;

const text: Check = (value) => typeof value === "string";
const yes: Check = (value) => value === true;
const count: Check = (value) => Number.isSafeInteger(value) && (value as number) >= 0;
const upToLimit = (least: number): Check => (value) =>
  typeof value === "number" && value >= least && value <= LIMITS.entries && value % 1 === 0;
const lastStep = upToLimit(0);
const step = upToLimit(1);
const time: Check = (value) =>
  typeof value === "string" && /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/.test(value);
const listOf = (check: Check): Check => (value) => Array.isArray(value) && value.every(check);

const scalar: Check = (value) => typeof value !== "object" || value === null;

/** Scalar fields that we do not know are let through, so that a later release may add some. */
function shape(required: Fields, optional: Fields): Check {
  const checks: Fields = Object.assign(Object.create(null), optional, required);
  const requiredKeys = Object.keys(required);
  return (value) => {
    if (!isRecord(value)) return false;
    for (const key in value) if (!(checks[key] ?? scalar)(value[key])) return false;
    for (let index = 0; index < requiredKeys.length; index++) {
      if (value[requiredKeys[index] ?? ""] === undefined) return false;
    }
    return true;
  };
}

function event(required: Fields, optional: Fields = {}): Check {
  const head = shape({}, { total: count, thoughts: count, done: yes });
  return shape(
    { at: time, step: lastStep, ...required },
    { head, source: text, offset: count, ...optional },
  );
}

const evidence = listOf(shape({ path: text }, { from: count, to: count, fingerprint: text }));

const EVENTS = new Map<unknown, Check>([
  [
    "step",
    event({ step, text }, {
      kind: (value) => (KINDS as readonly unknown[]).includes(value),
      branch: text,
      branchFrom: step,
      revises: step,
      because: listOf(step),
      confirms: listOf(step),
      answers: listOf(step),
      evidence,
      rechecked: listOf(shape({ step, evidence }, {})),
      on: text,
      total: count,
      done: yes,
      number: count,
    }),
  ],
  ["retract", event({ target: step })],
  [
    "thoughts",
    event({
      thoughts: listOf(shape(
        { id: text, text },
        { parent: text, complete: yes, deeper: yes, outcome: text, createdAt: text },
      )),
    }),
  ],
  ["complete", event({ id: text }, { outcome: text })],
  ["reopen", event({ id: text })],
]);

const header = shape(
  { format: (value) => value === "think", version: count, chain: isChainId, at: time, goal: text },
  {
    total: count,
    goalFrom: (value) => step(value) || text(value),
    project: text,
    treeIn: isChainId,
    source: text,
  },
);

export function isEvent(value: unknown): value is Event {
  return isRecord(value) && EVENTS.get(value.type)?.(value) === true;
}

export function isHeader(value: unknown): value is Header {
  return header(value);
}
