/** Documents that hold a list of calls: thedotmack's state, arben-adm's export and Thoughtbox's. */
import * as z from "zod/mini";
import { isoTime } from "../../base/time.ts";
import { CallList, chainsOfRuns, splitIntoRuns } from "../call_chains.ts";
import type { FormatReader, Incoming, Surroundings } from "../format.ts";

const calls = z.array(z.unknown());

const saved = z.union([
  // Its `branches` only repeats what the history holds.
  z.pipe(
    z.object({ thoughtHistory: calls }),
    z.transform(({ thoughtHistory }) => ({ thoughts: thoughtHistory, session: undefined })),
  ),
  z.object({
    thoughts: calls,
    session: z.catch(
      z.optional(z.object({ title: z.nullish(z.string()), createdAt: z.optional(z.unknown()) })),
      undefined,
    ),
  }),
]);

export function savedSessionReader(surroundings: Surroundings): FormatReader {
  const incoming: Incoming[][] = [];
  return {
    take(value): boolean {
      const document = saved.safeParse(value).data;
      if (!document) return false;
      const { thoughts, session } = document;
      const list = new CallList(surroundings);
      thoughts.forEach((call, index) => list.add(call, `thought ${index + 1}`));
      // A Thoughtbox session is one chain however it is numbered: it may count down to 1.
      const runs = session ? [list.calls] : splitIntoRuns(list.calls);
      incoming.push(
        chainsOfRuns(runs, surroundings, {
          title: session?.title ?? undefined,
          at: isoTime(session?.createdAt),
        }),
      );
      return true;
    },
    finish: () => incoming.flat(),
  };
}
