/** A head worked out from the whole chain, for the writes that a running count cannot follow. */
import type { Event, Head } from "../log/event.ts";
import { asRanges, formatRanges, type Range } from "../log/ranges.ts";
import { type Chain, findLastKept } from "./chain.ts";
import { endingOf, frameBytes, lineBytes } from "./head.ts";
import { unrevisedSteps } from "./links.ts";
import { conclusionThatStands } from "./outcome.ts";
import type { Chapter } from "./recaps.ts";
import { standingOf } from "./standing.ts";

/** Recaps that take more than this crowd out the rest of the brief. */
const MOST_RECAP_BYTES = 5200;
/** Fewer would not keep up with the new ones. */
const RECAPS_JOINED = [4, 3];
const WIDE_GAP = 10;

export function needsRecount(event: Event): boolean {
  if (event.type !== "step") return event.type === "retract";
  return (event.revises ?? event.recaps ?? event.answers) !== undefined;
}

/** The neighbouring recaps that span the fewest steps for each line saved, so that all thin out alike. */
function recapsToJoin(chapters: readonly Chapter[]): string | undefined {
  const bytes = chapters.reduce((sum, { recap }) => sum + lineBytes(recap.step, recap.text), 0);
  if (bytes <= MOST_RECAP_BYTES || chapters.length < 2) return undefined;
  const runs = RECAPS_JOINED.map((most) => Math.min(most, chapters.length)).flatMap((count) =>
    chapters.slice(count - 1).map(({ to }, index) => {
      const from = chapters[index]?.from ?? 1;
      return { range: [from, to] as Range, cost: (to - from) / (count - 1) };
    })
  );
  return formatRanges(runs.sort((a, b) => a.cost - b.cost).slice(0, 1).map(({ range }) => range));
}

export function recount(chain: Chain): Head {
  const standing = standingOf(chain);
  const { chapters, chapterOf } = standing.recaps;
  let looseFrom = chapters.reduce((last, { to }) => Math.max(last, to), 0) + 1;
  while (chain.steps[looseFrom]?.recaps) looseFrom++;
  let bytes = frameBytes(chain.header);
  let looseBytes = 0;
  const passedOver: number[] = [];
  for (const { step, text, kind, recaps } of unrevisedSteps(standing)) {
    const isOpen = standing.open.has(step);
    const isHidden = chapterOf.has(step) && !isOpen && kind !== "constraint" && kind !== "dead-end";
    if (isHidden || (kind === "next" && !isOpen)) continue;
    const line = lineBytes(step, text);
    bytes += line;
    if (step >= looseFrom) looseBytes += line;
    else if (!recaps && !chapterOf.has(step)) passedOver.push(step);
  }
  const last = findLastKept(chain, ({ copyOf }) => !copyOf);
  const gap = asRanges(passedOver).find(([from, to]) => to - from + 1 >= WIDE_GAP);
  return {
    ...chain.head,
    total: findLastKept(chain, ({ total }) => total !== undefined)?.total ?? chain.header.total,
    thoughts: chain.tree.byId.size || undefined,
    undoings: chain.undoings.length || undefined,
    ...endingOf(last?.done && !conclusionThatStands(standing) ? undefined : last),
    bytes,
    looseFrom: looseFrom > 1 ? looseFrom : undefined,
    looseBytes,
    due: recapsToJoin(chapters) ?? (gap && formatRanges([gap])),
  };
}

/** Puts the recounted head on the chain and on `last`, the event that was last added to it. */
export function settleHead(chain: Chain, last: Event | undefined): void {
  if (last) last.head = chain.head = recount(chain);
}
