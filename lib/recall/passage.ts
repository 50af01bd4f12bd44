/** What recall finds: a note of a chain, or a few sentences of a past session. */

/** What a passage can be, and how much that counts for. An index stores the place in this table. */
export const ROLE_WEIGHTS = {
  // A chain's notes. What settled something comes before what is still open or was replaced.
  "dead end": 1.4,
  "conclusion": 1.4,
  "decision": 1.3,
  "constraint": 1.3,
  "recap": 1.15,
  "finding": 1.15,
  "outcome": 1.15,
  "note": 1,
  "goal": 1,
  "unsettled": 0.9,
  "superseded": 0.8,
  // A session's passages. A model chose each lasting note as worth keeping.
  "lasting note": 1.3,
  "user": 1,
  "script": 1,
  "reply": 1,
  "plan": 1,
  "summary": 1,
  "commit": 1,
  "report": 1,
  "title": 1.3,
  // These are looked up by their keys, and never by their words.
  "edit": 0,
  "branch": 0,
  "pull request": 0,
  "stop": 0,
} as const;

export type Role = keyof typeof ROLE_WEIGHTS;

/** Where to read a passage again, so that an index need hold no text. */
export interface Locator {
  /** In a transcript, the offsets of the records that hold its message, and that message's id. */
  from?: number;
  to?: number;
  id?: number;
  /** Its place among the passages of that message, or among the notes of its chain. */
  piece: number;
}

export interface Passage extends Locator {
  role: Role;
  text: string;
  /** Someone else's words that it responds to: a claim that it rules out, or a question that it answers. */
  respondsTo?: string;
  /** In ms. */
  time: number;
  /** It is a goal, a prompt or a plan, which the passages after it are about. */
  opensTask?: boolean;
  /** It was said in the middle of the work, or is a long block of code. Of an edit: it wrote the whole file. */
  isAside?: boolean;
  /** The files that it edits or cites. */
  paths?: string[];
  /** What else it can be looked up by. Each has a space, so that it is no word of any text. */
  keys?: string[];
}

/** Git shortens a hash to no fewer digits. */
const SHORT_HASH_DIGITS = 7;

export function partsOfPath(path: string): string[] {
  return path.toLowerCase().split(/[/\\]/).filter((part) => !/^\.*$/.test(part));
}

/** What an index has for a path. The order of its parts is checked when the passage is read. */
export function fileKeys(path: string): string[] {
  return partsOfPath(path).map((part) => `file ${part}`);
}

/** A formatter changes a line's spacing, and not what it says. */
export function lineKey(line: string): string {
  return `line ${line.replace(/\s/g, "")}`;
}

export function removedLineKey(line: string): string {
  return `removed ${lineKey(line)}`;
}

export function commitKey(hash: string): string {
  return `commit ${hash.slice(0, SHORT_HASH_DIGITS).toLowerCase()}`;
}

export function pullRequestKey(number: number): string {
  return `pull request ${number}`;
}

export function branchKey(name: string): string {
  return `branch ${name}`;
}
