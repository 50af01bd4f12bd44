/** Which turns of a Claude Code transcript were rewound. No record says so; the parents show it. */

import { Recorder } from "../../session/recorder.ts";
import { type Fields, fieldsOf, recordsIn, stringIn } from "../records.ts";

interface Turn {
  offset: number;
  parent: Turn | undefined;
}

/** Only whole turns are dropped: the results of parallel calls lie off the chain of parents too. */
export class Turns {
  readonly #opening: Turn = { offset: 0, parent: undefined };
  readonly #turns: Turn[] = [];
  readonly #calls = new Set<string>();
  readonly #byRecord = new Map<unknown, Turn>();

  constructor(readonly recorder: Recorder) {}

  /** Whether the record was written before, as it is after a fork or a second compaction. */
  isReplayed({ uuid, message }: Fields): boolean {
    const calls = recordsIn(fieldsOf(message).content).flatMap(({ id }) => stringIn(id) ?? []);
    const isNewCall = calls.some((id) => !this.#calls.has(id));
    calls.forEach((id) => this.#calls.add(id));
    return uuid !== undefined && this.#byRecord.has(uuid) && !isNewCall;
  }

  add(record: Fields, isPrompt: boolean): void {
    if (record.uuid === undefined) return;
    const current = this.#turns.at(-1) ?? this.#opening;
    const isRoot = record.parentUuid === null && record.subtype !== "compact_boundary";
    const named = isRoot
      ? this.#opening
      : this.#byRecord.get(record.parentUuid ?? record.logicalParentUuid);
    if ((isRoot || !named) && (isPrompt || this.#byRecord.size > 0)) {
      this.recorder.needsEarlier = true;
    }
    // A parent that was never written is common, and is no rewind.
    let turn = named ?? current;
    if (isPrompt) this.#turns.push(turn = { offset: this.recorder.offset, parent: turn });
    this.#byRecord.set(record.uuid, turn);
  }

  dropRewound(): void {
    const standing = new Set<Turn>();
    for (let turn = this.#turns.at(-1); turn; turn = turn.parent) standing.add(turn);
    this.#turns.forEach((turn, index) => {
      if (!standing.has(turn)) this.recorder.rewind(turn.offset, this.#turns[index + 1]?.offset);
    });
  }
}
