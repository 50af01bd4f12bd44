/** The lines that an edit wrote and removed. */

import type { ChangedLines } from "./events.ts";

/** A line that stands on both sides was only there to place the edit. */
export function replacedLines(before: unknown, after: unknown): ChangedLines {
  const [old, fresh] = [before, after].map((text) =>
    typeof text === "string" ? text.split("\n") : []
  );
  const [oldSet, freshSet] = [new Set(old), new Set(fresh)];
  return {
    added: fresh?.filter((line) => !oldSet.has(line)),
    removed: old?.filter((line) => !freshSet.has(line)),
  };
}

/** A whole file was written. Unless its earlier text is known, some of these lines may be older. */
export function writtenLines(content: unknown, earlier?: unknown): ChangedLines {
  return { ...replacedLines(earlier, content), isWholeFile: typeof earlier !== "string" };
}

/** From the hunks of a patch, whose lines start with `+` or `-`. */
export function patchedLines(hunks: string): ChangedLines {
  const marked = (mark: string): string =>
    hunks.split("\n").filter((line) => line.startsWith(mark)).map((line) => line.slice(1)).join(
      "\n",
    );
  return replacedLines(marked("-"), marked("+"));
}
