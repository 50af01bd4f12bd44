/** What a session did, in terms that belong to no host. A transcript's reader writes it, oldest first. */
import { isoTime } from "../base/time.ts";
import { isMereLooking } from "./shell_commands.ts";
import { ownWords } from "./user_words.ts";

export interface Moment {
  /** In the log's form, where the transcript has a time. */
  at: string | undefined;
  /** Counts up through the journal. */
  order: number;
}

export interface FileChange extends Moment {
  path: string;
  isDeleted: boolean;
}

export interface Run {
  command: string;
  /** Absent if it was still running, or was cut short. */
  exitCode?: number;
  output: string;
  folder?: string;
}

export interface Message extends Moment {
  text: string;
}

/** Of a long output, only this much of each end can hold its telling line. */
const OUTPUT_END_CHARACTERS = 6000;
const MOST_KEPT = 400;

/** Puts the entry last, and forgets the oldest once there are more than any brief could show. */
function renew<T>(entries: Map<string, T>, key: string, entry: T): void {
  entries.delete(key);
  entries.set(key, entry);
  if (entries.size > MOST_KEPT) entries.delete(entries.keys().next().value ?? key);
}

function endsOf(output: string): string {
  if (output.length <= 2 * OUTPUT_END_CHARACTERS) return output;
  const start = output.slice(0, OUTPUT_END_CHARACTERS).split("\n").slice(0, -1);
  // Joined anew, so that it does not keep the whole output in memory.
  return [...start, ...output.slice(-OUTPUT_END_CHARACTERS).split("\n").slice(1)].join("\n");
}

export class Journal {
  /** The session's working folder. */
  folder: string | undefined;
  /** The time of the record that is being read. */
  at: unknown;
  readonly files = new Map<string, FileChange>();
  readonly runs = new Map<string, Run & Moment>();
  readonly userWords = new Map<string, Message>();
  /** In a subagent's session, what its parent last asked of it. */
  assignment: Message | undefined;
  openTodos: string[] = [];
  lastReply: Message | undefined;
  /** What the reader must know of how much was read. */
  readonly cautions: string[] = [];
  #order = 0;

  #moment(): Moment {
    return { at: isoTime(this.at), order: ++this.#order };
  }

  /** `path` is absolute. */
  changed(path: string, isDeleted = false): void {
    this.files.delete(path);
    this.files.set(path, { path, isDeleted, ...this.#moment() });
  }

  ran({ command, exitCode, output, folder }: Run): void {
    if (isMereLooking(command)) return;
    const apart = folder === this.folder ? undefined : folder;
    const run = { command: command.trim(), exitCode, output: endsOf(output), folder: apart };
    renew(this.runs, `${apart} ${run.command}`, { ...run, ...this.#moment() });
  }

  userSaid(typed: string): void {
    const text = ownWords(typed);
    if (text) renew(this.userWords, text, { text, ...this.#moment() });
  }

  assigned(text: string): void {
    this.assignment = { text, ...this.#moment() };
  }

  replied(text: string): void {
    if (text.trim() !== "") this.lastReply = { text, ...this.#moment() };
  }
}
