/** Whether a stored chain is an earlier import of the same reasoning, and what it lacks. */
import { digest } from "../base/hash.ts";
import type { Event, Header } from "../log/event.ts";
import type { Incoming, Item } from "./format.ts";

/** What a chain came from. One that began here is its own source, so that its export is known again. */
export function sourceOf(header: Header): string {
  return header.source ?? digest(`think ${header.chain} ${header.at}`);
}

/** Marks an event of our own format. Not by its text, so that a redacted chain still matches. */
export function logMark({ type, step, at }: Event): string {
  return `${type} ${step} ${at}`;
}

/** The items that `stored` lacks, or `undefined` if the two have gone separate ways. */
export function missingItems(
  { items, matching, withdrawn }: Incoming,
  stored: readonly Event[],
): Item[] | undefined {
  const marks = matching === "log"
    ? stored.map(logMark)
    : stored.flatMap(({ source }) => source ?? []);
  if (matching === "ids" || matching === "tree") {
    const known = new Set(marks);
    const missing = items.filter(({ mark }) => !known.has(mark));
    if (missing.length === 0) return missing;
    const kept = items.length - missing.length +
      marks.filter((mark) => withdrawn?.has(mark)).length;
    // Two forks of one session share their first calls, and are still two chains.
    if (matching === "ids") return kept === known.size ? missing : undefined;
    // A tree only takes new thoughts if every old one is unchanged, and no id was given out since.
    const hasOwnThoughts = stored.some((event) =>
      event.type === "thoughts" && event.source === undefined
    );
    return !hasOwnThoughts && kept === known.size ? missing : undefined;
  }
  const agrees = marks.every((mark, index) => index >= items.length || items[index]?.mark === mark);
  return agrees ? items.slice(marks.length) : undefined;
}
