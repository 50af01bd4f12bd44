/** What incoming reasoning adds to a chain. No I/O. */
import { extendChain, fold } from "../chain/fold.ts";
import { settleHead } from "../chain/recount.ts";
import { bareHeader } from "../log/event.ts";
import { type Copy, type Merge, mergeCopies } from "../merge/merge.ts";
import type { Incoming, Item } from "./format.ts";
import { missingItems } from "./matching.ts";

export interface Stored extends Copy {
  lastStep: number;
}

export type Growth =
  & Pick<Merge, "header" | "events" | "chain" | "added">
  & Partial<Pick<Merge, "renumbered" | "erased">>;

function replay({ header, events, lastStep }: Stored, items: readonly Item[]): Growth {
  const chain = { ...fold(header, events), lastStep };
  const added = items.map(({ decide, at, mark }) =>
    extendChain(chain, decide(chain), { at, source: mark, imported: true })
  );
  settleHead(chain, added.at(-1));
  return { header, events: events.concat(added), chain, added };
}

/** As a chain of its own. It throws if that would pass a limit. */
export function growAfresh(incoming: Incoming): Growth {
  const empty = { header: { ...bareHeader("", ""), ...incoming.header }, events: [], lastStep: 0 };
  return "copy" in incoming ? mergeCopies(empty, 0, incoming.copy) : replay(empty, incoming.items);
}

/** `undefined` if the two have gone separate ways, and are not to be merged. */
export function growOnto(
  stored: Stored,
  incoming: Incoming,
  mayMerge: boolean,
): Growth | undefined {
  if (!("copy" in incoming)) {
    const missing = missingItems(incoming, stored.events);
    return missing && replay(stored, missing);
  }
  const merge = mergeCopies(stored, stored.lastStep, incoming.copy);
  if (mayMerge) return merge;
  if (merge.wasAhead && merge.added.length > 0) return undefined;
  // Only a merge may take anything away.
  const { chain, added, renumbered } = merge;
  return { header: stored.header, events: stored.events.concat(added), chain, added, renumbered };
}
