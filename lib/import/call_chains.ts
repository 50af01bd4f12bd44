/** From a run of `sequentialthinking` calls to chains: what most foreign formats come down to. */
import { ThinkError } from "../base/error.ts";
import { digest } from "../base/hash.ts";
import { Arguments } from "../base/lenient.ts";
import { LIMITS } from "../base/limits.ts";
import type { Warning } from "../base/remedy.ts";
import { acceptText } from "../base/text/intake.ts";
import { openingSentence } from "../base/text/shorten.ts";
import { isoTime } from "../base/time.ts";
import { type Call, decideCall, readCall, startsAfresh } from "../chain/call.ts";
import type { Chain } from "../chain/chain.ts";
import type { Intent } from "../log/event.ts";
import { kindOfLabel } from "../log/kinds.ts";
import { type ImportContext, type Incoming, tooLarge } from "./format.ts";

export interface FoundCall {
  call: Call;
  at: string | undefined;
  /** The host's id for the call, where it has one. */
  id?: string;
}

/** Calls are held until the whole input is read, so an endless one must be stopped. */
const MOST_CALLS = 5 * LIMITS.entries;

/** What Thoughtbox's `thoughtType` says of a step. Its default, `reasoning`, says nothing. */
const THOUGHT_TYPES = new Map<string, Pick<Call, "kind" | "summary">>([
  ["decision_frame", { kind: "decision" }],
  ["action_report", { kind: "action" }],
  ["action_receipt", { kind: "action" }],
  ["assumption_update", { kind: "finding" }],
  ["finding", { kind: "finding" }],
  ["conclusion", { kind: "finding" }],
  ["question", { kind: "question" }],
  ["belief_snapshot", { summary: true }],
  ["context_snapshot", { summary: true }],
  ["progress", { summary: true }],
  ["synthesis", { summary: true }],
]);

export class CallList {
  readonly calls: FoundCall[] = [];
  #characters = 0;

  constructor(readonly context: ImportContext) {}

  /** Adds the call, or says why not. A given `timestamp` wins over the call's own. */
  add(raw: unknown, place: string, timestamp?: unknown, id?: string): void {
    const { skips } = this.context;
    const args = new Arguments(raw);
    try {
      const read = readCall(args);
      const nature = THOUGHT_TYPES.get(args.name("thoughtType") ?? "");
      const call = read.kind || kindOfLabel(read.text) ? read : { ...read, ...nature };
      this.calls.push({ call, at: isoTime(timestamp ?? args.raw("timestamp")), id });
      this.#characters += call.text.length;
      for (const field of args.unread()) skips.leaveOut(field);
    } catch (error) {
      if (!(error instanceof ThinkError)) throw error;
      skips.skip(error.message, place);
    }
    args.warnings.forEach((warning) => skips.remark(warning));
    if (this.calls.length > MOST_CALLS || this.#characters > LIMITS.logBytes) {
      throw tooLarge("the input", "500,000 calls, or 256 MiB of thoughts, in one file");
    }
  }
}

/** A new chain starts where the caller's numbers return to 1. */
export function splitIntoRuns(calls: readonly FoundCall[]): FoundCall[][] {
  const runs: FoundCall[][] = [];
  for (const found of calls) {
    const run = runs.at(-1);
    const hasBranch = (name: string): boolean =>
      run?.some(({ call }) => call.branch === name && call.fork) ?? false;
    if (run && !startsAfresh(found.call, run.at(-1)?.call.concludes ?? false, hasBranch)) {
      run.push(found);
    } else runs.push([found]);
  }
  return runs;
}

function markOf({ call, at, id }: FoundCall): string {
  return id === undefined ? digest(`${at} ${call.number} ${call.text}`).slice(8) : digest(id);
}

export interface Session {
  title?: string;
  at?: string;
  /** The ids of calls that failed. */
  failed?: Iterable<string>;
}

export function chainsOfRuns(
  runs: readonly FoundCall[][],
  { skips, now }: ImportContext,
  session: Session = {},
): Incoming[] {
  const seen = new Map<string, number>();
  const withdrawn = new Set(Array.from(session.failed ?? [], digest));
  return runs.flatMap((run): Incoming[] => {
    const [first] = run;
    if (!first) return [];
    // Two runs in one file may open with the same words, and are still two chains.
    const repeat = seen.get(markOf(first)) ?? 0;
    seen.set(markOf(first), repeat + 1);
    const start = run.find(({ at }) => at)?.at ?? now;
    let latest = start;
    const items = run.map((found) => {
      const at = latest = found.at ?? latest;
      const mark = markOf(found);
      return {
        mark,
        at,
        decide(chain: Chain): Intent {
          const warnings: Warning[] = [];
          const step = decideCall(chain, found.call, warnings);
          warnings.forEach((warning) => skips.remark(warning));
          return step;
        },
      };
    });
    const title = session.title?.trim() && acceptText(session.title, []);
    return [{
      header: {
        at: session.at ?? start,
        goal: title || openingSentence(first.call.text),
        goalFrom: title ? undefined : 1,
        source: digest(`calls ${markOf(first)} ${repeat}`),
      },
      items,
      withdrawn,
      matching: first.id === undefined ? "sequence" : "ids",
    }];
  });
}
