/** Reads a tree in the `FractalThought` shape, as the fractal-thinking server's users hold it. */
import * as z from "zod/mini";
import { ThinkError } from "../base/error.ts";
import { acceptName, acceptText } from "../base/text/intake.ts";
import { openingSentence } from "../base/text/shorten.ts";
import { quote } from "../base/text/wording.ts";
import { isoTime } from "../base/time.ts";
import type { EventOf, Header, NewThought } from "../log/event.ts";
import { decideThought } from "../tree/decide.ts";
import { emptyChain, extendChain } from "./fold.ts";

const flag = z.nullish(z.union([z.boolean(), z.stringbool()]));

// Not recursive: the walk below is a loop, so no nesting can overflow the stack.
const node = z.object({
  thoughtId: z.union([z.string(), z.number()]),
  thought: z.string().check(z.regex(/\S/)),
  parentId: z.nullish(z.union([z.string(), z.number()])),
  subThoughts: z.nullish(z.array(z.unknown())),
  isComplete: flag,
  needsDeeperAnalysis: flag,
  createdAt: z.nullish(z.string().check(z.maxLength(100))),
  outcome: z.nullish(z.string()),
});

const hasThoughtId = z.object({ thoughtId: node.shape.thoughtId });

/** Whether a JSON value is meant as a tree: one thought, or an array of them. */
export function isTreeDocument(value: unknown): boolean {
  const first: unknown = Array.isArray(value) ? value[0] : value;
  return hasThoughtId.safeParse(first).success;
}

function parseNode(value: unknown, place: number): z.infer<typeof node> {
  const parsed = node.safeParse(value);
  if (parsed.success) return parsed.data;
  const field = parsed.error.issues[0]?.path[0] ?? "thoughtId";
  throw new ThinkError(
    `thought ${place} of the tree has no usable \`${String(field)}\``,
    "each thought needs a `thoughtId` and a `thought`, and `subThoughts` must be an array",
  );
}

/** The tree as a log. `base.at` is the time of any thought that has none. */
export function treeAsLog(
  document: unknown,
  base: Header,
  warnings: string[],
): { header: Header; events: EventOf<"thoughts">[] } {
  const chain = emptyChain(base);
  const events: EventOf<"thoughts">[] = [];
  const tops: unknown[] = Array.isArray(document) ? document : [document];
  const pending = tops.map((value): [unknown, string | undefined] => [value, undefined]).reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const read = parseNode(next[0], events.length + 1);
    const given = String(read.thoughtId);
    // A flat list names its parents instead of nesting. Our own outline ids may be of any length.
    const named = String(read.parentId);
    const parentId = next[1] ?? (chain.tree.byId.has(named) ? named : undefined);
    if (parentId === undefined && read.parentId && named !== "root") {
      warnings.push(
        `${quote(given)} went to the top: its parent ${quote(named)} does not come before it`,
      );
    }
    const isOutlineId = given.startsWith(`${parentId}.`) &&
      /^\d{1,6}$/.test(given.slice(`${parentId}.`.length));
    const wanted = isOutlineId ? given : acceptName(given, "thought id", warnings);
    const text = acceptText(read.thought, warnings);
    const at = isoTime(read.createdAt) ?? base.at;
    const id = chain.tree.byId.has(wanted) ? undefined : wanted;
    const [placed] = decideThought(chain.tree, { id, parentId, text }).thoughts;
    if (!placed) continue;
    if (id === undefined) warnings.push(`a second thought ${quote(wanted)} is now ${placed.id}`);
    const thought: NewThought = {
      ...placed,
      complete: read.isComplete || undefined,
      deeper: read.needsDeeperAnalysis || undefined,
      outcome: read.outcome?.trim() ? acceptText(read.outcome, warnings) : undefined,
      createdAt: read.createdAt === at ? undefined : read.createdAt ?? undefined,
    };
    events.push(extendChain(chain, { type: "thoughts", thoughts: [thought] }, { at }));
    for (const child of (read.subThoughts ?? []).toReversed()) pending.push([child, placed.id]);
  }
  const [first] = chain.tree.tops;
  const goal = openingSentence(first?.text ?? "");
  return { header: { ...base, at: events[0]?.at ?? base.at, goal, goalFrom: first?.id }, events };
}
