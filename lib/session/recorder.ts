/** Collects the events of one session as a host's reader finds them, and forgets what was rewound. */

import { maskCredentials } from "../base/text/credentials.ts";
import { isoTime } from "../base/time.ts";
import type { CommandRun, Happening, SessionEvent, SessionHistory } from "./events.ts";
import { commitIn, pullRequestIn } from "./commits.ts";
import { isMereLooking } from "./shell_commands.ts";

/** Of a long output, only this much of each end can say how the command ended. */
const OUTPUT_END_CHARACTERS = 6000;

/** The cuts fall between lines. A private key is the one secret that spans several, so it is masked first. */
function endsOf(whole: string): string {
  if (whole.length <= 2 * OUTPUT_END_CHARACTERS) return whole;
  const output = whole.includes("PRIVATE KEY") ? maskCredentials(whole).text : whole;
  if (output.length <= 2 * OUTPUT_END_CHARACTERS) return output;
  const start = output.slice(0, OUTPUT_END_CHARACTERS).split("\n").slice(0, -1);
  // Joined anew, so that it does not keep the whole output in memory.
  return [...start, ...output.slice(-OUTPUT_END_CHARACTERS).split("\n").slice(1)].join("\n");
}

export interface Interests {
  /** The events to keep. All, unless given. */
  types?: readonly SessionEvent["type"][];
  /** The tools whose input is kept. Other inputs can be whole files. */
  inputOf?: RegExp;
  /** The file is a subagent's own, so its words are kept. */
  isSubagents?: boolean;
  /** Whether edits keep their lines, which can be whole files. */
  keepsLines?: boolean;
}

export class Recorder implements SessionHistory {
  folder: string | undefined;
  /** Every folder that it has been in. */
  readonly folders = new Set<string>();
  events: SessionEvent[] = [];
  /** The record that is being read: its offset, its time, and the subagent that it belongs to. */
  offset = 0;
  time: unknown;
  subagent: string | undefined;
  /** The ids of the subagents whose start was rewound. */
  readonly rewoundSubagents = new Set<string>();
  /** Whether a record spoke of one that was not read. Then reading only a file's end is not enough. */
  needsEarlier = false;
  #lastWords: SessionEvent | undefined;
  #branch: unknown;

  constructor(readonly interests: Interests = {}) {}

  #wants(type: SessionEvent["type"]): boolean {
    return this.interests.types?.includes(type) ?? true;
  }

  /** `from` is the offset of the call, for an event that is known only with the call's result. */
  add(happening: Happening, from = this.offset): SessionEvent | undefined {
    if (!this.#wants(happening.type)) return undefined;
    const event = {
      ...happening,
      at: isoTime(this.time),
      from,
      to: this.offset,
      subagent: this.subagent,
    };
    if (event.type === "edit" && !this.interests.keepsLines) event.lines = undefined;
    this.events.push(event);
    return event;
  }

  /** Hosts write many messages twice, in two forms. Only the first is kept. */
  said(words: Extract<Happening, { text: string }>, from?: number): SessionEvent | undefined {
    const text = words.text.trim();
    const last = this.#lastWords;
    const isRepeat = last?.type === words.type && "text" in last && last.text === text;
    const isAnothers = this.subagent !== undefined && !this.interests.isSubagents;
    if (text === "" || isRepeat || isAnothers) return undefined;
    return this.#lastWords = this.add({ ...words, text }, from);
  }

  /** A record may say which folder and branch the session is in. */
  isIn(folder: string | undefined, branch?: unknown, from?: number): void {
    this.folder ??= folder;
    if (folder) this.folders.add(folder);
    const isNamed = typeof branch === "string" && branch !== "" && branch !== "HEAD";
    if (!isNamed || branch === this.#branch) return;
    this.#branch = branch;
    this.add({ type: "branch", text: branch }, from);
  }

  called(id: unknown, name: string, input: unknown): void {
    const kept = this.interests.inputOf?.test(name) ? input : undefined;
    this.add({ type: "toolCall", id: String(id), name, input: kept });
  }

  ran(run: Omit<CommandRun, "type">, from?: number): void {
    const commit = this.#wants("commit") && commitIn(run);
    if (commit) this.isIn(undefined, commit.branch, from);
    if (commit) this.add(commit, from);
    const address = this.#wants("pullRequest") && pullRequestIn(run);
    if (address) this.add({ type: "pullRequest", text: address }, from);
    if (!this.#wants("command") || isMereLooking(run.line)) return;
    this.add({ ...run, type: "command", line: run.line.trim(), output: endsOf(run.output) }, from);
  }

  drop(event: SessionEvent | undefined): void {
    const index = event ? this.events.lastIndexOf(event) : -1;
    if (index >= 0) this.events.splice(index, 1);
  }

  /** Forgets what began between two offsets. */
  rewind(from: number, to = Infinity): void {
    this.#lastWords = undefined;
    this.events = this.events.filter((event) => {
      // A rewind changes neither the name of a session nor its branch.
      const isKept = event.from < from || event.from >= to || event.type === "title" ||
        event.type === "branch";
      if (!isKept && event.type === "subagent") this.rewoundSubagents.add(event.id);
      return isKept;
    });
  }
}
