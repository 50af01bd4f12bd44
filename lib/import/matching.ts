/** Whether a stored chain is an earlier import of the same reasoning, and what it lacks. */
import type { Event } from "../log/event.ts";
import type { Foreign, Item } from "./format.ts";

/** The items that `stored` lacks, or `undefined` if the two have gone separate ways. */
export function missingItems(
  { items, matching, withdrawn }: Foreign,
  stored: readonly Event[],
): Item[] | undefined {
  const marks = stored.flatMap(({ source }) => source ?? []);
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
