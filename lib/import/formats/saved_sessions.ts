/** Documents that hold a list of calls: thedotmack's state and arben-adm's export. */
import * as z from "zod/mini";
import { CallList, chainsOfRuns, splitIntoRuns } from "../call_chains.ts";
import type { FormatReader, ImportContext, Incoming } from "../format.ts";

const calls = z.array(z.unknown());

const saved = z.union([
  // Its `branches` only repeats what the history holds.
  z.pipe(z.object({ thoughtHistory: calls }), z.transform(({ thoughtHistory }) => thoughtHistory)),
  z.pipe(z.object({ thoughts: calls }), z.transform(({ thoughts }) => thoughts)),
]);

export function savedSessionReader(context: ImportContext): FormatReader {
  const incoming: Incoming[][] = [];
  return {
    take(value): boolean {
      const thoughts = saved.safeParse(value).data;
      if (!thoughts) return false;
      const list = new CallList(context);
      thoughts.forEach((call, index) => list.add(call, `thought ${index + 1}`));
      incoming.push(chainsOfRuns(splitIntoRuns(list.calls), context));
      return true;
    },
    finish: () => incoming.flat(),
  };
}
