/** What a format's reader is given, and what it gives back. Adding a format is adding a reader. */
import { ThinkError } from "../base/error.ts";
import type { Chain } from "../chain/chain.ts";
import type { Header, Intent } from "../log/event.ts";
import type { Copy } from "../merge/merge.ts";
import type { Skips } from "./skips.ts";

export interface Item {
  /** Tells this item from any other, so that a second import passes over it. */
  mark: string;
  at: string;
  decide(chain: Chain): Intent;
}

/** Reasoning that was read and is not stored yet. */
interface Read {
  header: Pick<Header, "goal" | "at" | "total" | "goalFrom"> & { source: string };
  /** The working folder of the session that it came from, where the source says. */
  folder?: string;
}

/** From another tool. */
export interface Foreign extends Read {
  items: Item[];
  /** Marks of items that an earlier import may have taken, and that have since proved void. */
  withdrawn?: ReadonlySet<string>;
  /** How to tell which of the items a chain from an earlier import lacks. See `matching.ts`. */
  matching: "ids" | "sequence" | "tree";
}

/** One of our own chains, from a log or an export. */
export interface OwnCopy extends Read {
  copy: Copy;
}

export type Incoming = Foreign | OwnCopy;

export interface ImportContext {
  skips: Skips;
  /** The time for what has none. */
  now: string;
}

/** Reads one file. It is offered each JSON value in turn. */
export interface FormatReader {
  /** Whether the value was this format's. */
  take(value: unknown, place: string): boolean;
  /** Whether a line in the wrong encoding is damage to pass over, not how the file was saved. */
  isMachineWritten?: true;

  finish(): Incoming[];
}

export function tooLarge(name: string, limit: string): ThinkError {
  return new ThinkError(
    `${name} is over the limit of ${limit}`,
    "split it, and `think import` the parts",
  );
}
