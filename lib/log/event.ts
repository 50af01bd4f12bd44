/** The log format, version 1: a header line, then one event a line. See docs/storage.md. */
import type { Kind } from "./kinds.ts";

export const FORMAT_VERSION = 1;

export interface Header {
  format: "think";
  version: number;
  chain: string;
  at: string;
  goal: string;
  total?: number;
  /** The step number or thought id that the goal was taken from, so that `redact` clears both. */
  goalFrom?: number | string;
  /** The folder that evidence paths are relative to. */
  project?: string;
  /** The chain whose tree an MCP client was working on when it started this one. */
  treeIn?: string;
  /** Marks what an imported chain came from, so that a second import finds it. */
  source?: string;
}

export const LOST_GOAL = "(lost: the first line of the log is damaged)";

/** A header with nothing optional. Without an id it serves a chain that is only being tried out. */
export function bareHeader(at: string, goal: string, chain = ""): Header {
  return { format: "think", version: FORMAT_VERSION, chain, at, goal };
}

/** The chain's state after an event: with `step` and `at`, all that a plain `add` must know. */
export interface Head {
  total?: number;
  thoughts?: number;
  done?: true;
}

interface EveryEvent {
  at: string;
  /** A step's own number; on other events, the number of the last step so far. */
  step: number;
  head?: Head;
  /** Marks the imported item that this event came from. */
  source?: string;
  /** The byte at which the line was written. If it is elsewhere now, the log was edited. */
  offset?: number;
}

export interface Evidence {
  path: string;
  from?: number;
  to?: number;
  /** Absent when the file was too large to read. */
  fingerprint?: string;
}

export interface Step extends EveryEvent {
  type: "step";
  text: string;
  kind?: Kind;
  branch?: string;
  branchFrom?: number;
  revises?: number;
  because?: number[];
  confirms?: number[];
  answers?: number[];
  evidence?: Evidence[];
  /** Fresh fingerprints for the evidence of steps that this one confirms. */
  rechecked?: { step: number; evidence: Evidence[] }[];
  on?: string;
  total?: number;
  done?: true;
  /** The `thoughtNumber` that an MCP caller gave it, where that differs from `step`. */
  number?: number;
}

export interface Retraction extends EveryEvent {
  type: "retract";
  target: number;
}

export interface NewThought {
  id: string;
  parent?: string;
  text: string;
  complete?: true;
  deeper?: true;
  /** Only an imported thought is born with an outcome or a time of its own. */
  outcome?: string;
  createdAt?: string;
}

export interface ThoughtsAdded extends EveryEvent {
  type: "thoughts";
  thoughts: NewThought[];
}

export interface ThoughtCompleted extends EveryEvent {
  type: "complete";
  id: string;
  outcome?: string;
}

export interface ThoughtReopened extends EveryEvent {
  type: "reopen";
  id: string;
}

export type Event = Step | Retraction | ThoughtsAdded | ThoughtCompleted | ThoughtReopened;
