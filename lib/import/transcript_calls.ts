/** The thinking calls in a host's transcript. Each is counted once, and one that failed not at all. */
import { CallList, chainsOfRuns, splitIntoRuns } from "./call_chains.ts";
import type { ImportContext, Incoming } from "./format.ts";

/** The user picks the server's name, so only the ending of the tool's is known. */
export const THINKING_TOOL = /(?:sequential[_-]?thinking(?:_tools)?|process_thought)$/i;
export const NAMES_THINKING_TOOL = THINKING_TOOL.source.replace(/\$$/, '"');

export interface TranscriptCall {
  id: string;
  input: unknown;
  timestamp: unknown;
  /** A subagent's calls may be interleaved with its parent's. */
  caller: string;
}

export class TranscriptCalls {
  readonly #list: CallList;
  readonly #callers = new Map<string, string>();
  readonly #failed = new Set<string>();

  constructor(readonly context: ImportContext) {
    this.#list = new CallList(context);
  }

  made({ id, input, timestamp, caller }: TranscriptCall, place: string): void {
    if (this.#callers.has(id)) return;
    this.#callers.set(id, caller);
    this.#list.add(input, place, timestamp, id);
  }

  failed(id: string, place: string): void {
    if (!this.#callers.has(id) || this.#failed.has(id)) return;
    this.#failed.add(id);
    this.context.skips.skip(
      "it failed, and the model may have sent it again",
      `the call answered on ${place}`,
    );
  }

  chains(): Incoming[] {
    const failed = this.#failed;
    const kept = this.#list.calls.filter(({ id = "" }) => !failed.has(id));
    const byCaller = Map.groupBy(kept, ({ id = "" }) => this.#callers.get(id));
    return chainsOfRuns([...byCaller.values()].flatMap(splitIntoRuns), this.context, {
      failed,
    });
  }
}
