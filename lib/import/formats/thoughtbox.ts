/** A Thoughtbox session, as its tools, its linked export or its web page write it. */
import * as z from "zod/mini";
import { isRecord } from "../../base/json.ts";
import { isoTime } from "../../base/time.ts";
import { CallList, chainsOfRuns } from "../call_chains.ts";
import type { FormatReader, ImportContext, Incoming } from "../format.ts";

const list = z.array(z.unknown());
const branch = z.union([
  list,
  z.pipe(z.object({ thoughts: list }), z.transform(({ thoughts }) => thoughts)),
]);

const document = z.object({
  session: z.object({
    title: z.nullish(z.string()),
    createdAt: z.optional(z.unknown()),
    startedAtISO: z.optional(z.unknown()),
  }),
  thoughts: z.optional(list),
  nodes: z.optional(list),
  branches: z.catch(z.optional(z.record(z.string(), branch)), undefined),
});

/** What the web page adds for its own display. */
const DISPLAY_FIELDS = /^(?:\w+Label|isTyped|runId)$/;
const WEB_NAMES = new Map([
  ["rawThought", "thought"],
  ["timestampISO", "timestamp"],
  ["displayType", "thoughtType"],
]);

/** With the web export's fields under the names that the others use. */
function plain(thought: unknown): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(isRecord(thought) ? thought : {}).filter(([name]) => !DISPLAY_FIELDS.test(name))
      .map(([name, value]) => [WEB_NAMES.get(name) ?? name, value]),
  );
}

function thoughtsOf({ thoughts, nodes, branches = {} }: z.infer<typeof document>): unknown[] {
  const main = thoughts?.map(plain) ??
    nodes?.map((node) => plain(isRecord(node) ? node.data : undefined)) ?? [];
  const keyOf = ({ branchId, thoughtNumber, thought }: Record<string, unknown>): string =>
    `${branchId} ${thoughtNumber} ${thought}`;
  const known = new Set(main.map(keyOf));
  const others = Object.entries(branches).flatMap(([branchId, thoughts]) =>
    thoughts.map((thought) => ({ branchId, ...plain(thought) }))
  ).filter((thought) => !known.has(keyOf(thought)));
  const all: Record<string, unknown>[] = [...main, ...others];
  // Branches are kept apart, and links only lead back, so each thought takes its place in time.
  const isOutOfOrder = others.length > 0 || nodes !== undefined;
  const timed = all.map((thought) => ({ thought, at: isoTime(thought.timestamp) ?? "" }));
  if (isOutOfOrder && timed.every(({ at }) => at !== "")) {
    timed.sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  }
  return timed.map(({ thought }) => thought);
}

export function thoughtboxReader(context: ImportContext): FormatReader {
  const incoming: Incoming[][] = [];
  return {
    take(value): boolean {
      const saved = document.safeParse(value).data;
      if (!saved || !(saved.thoughts ?? saved.nodes)) return false;
      const { title, createdAt, startedAtISO } = saved.session;
      const calls = new CallList(context);
      thoughtsOf(saved).forEach((call, index) => calls.add(call, `thought ${index + 1}`));
      const session = { title: title ?? undefined, at: isoTime(createdAt ?? startedAtISO) };
      // A session is one chain however it is numbered: it may count down to 1.
      incoming.push(chainsOfRuns([calls.calls], context, session));
      return true;
    },
    finish: () => incoming.flat(),
  };
}
