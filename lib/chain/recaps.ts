/** Which recaps stand for which steps. */
import type { Step } from "../log/event.ts";
import { numbersIn, rangesIn } from "../log/ranges.ts";
import type { Links } from "./links.ts";

export interface Chapter {
  recap: Step;
  /** The steps in its ranges, and the first and last of them. */
  steps: number[];
  from: number;
  to: number;
}

export interface Recaps {
  /** The standing recaps that no later one covers, in the order of what they cover. */
  chapters: Chapter[];
  /** For each step that a recap stands for, the latest such. */
  chapterOf: Map<number, Chapter>;
}

export function recapsOf(links: Links): Recaps {
  const { chain } = links;
  const chapters: Chapter[] = [];
  const chapterOf = new Map<number, Chapter>();
  for (const recap of links.recapSteps.toReversed()) {
    if (links.revisedBy.has(recap.step)) continue;
    // A recap is covered by what it sums up, not by its own number, or a range could go missing.
    const steps = numbersIn(rangesIn(recap.recaps ?? ""), recap.step - 1)
      .filter((number) => !chain.steps[number]?.recaps);
    const [from, to] = [steps[0], steps.at(-1)];
    if (from === undefined || to === undefined) continue;
    const outer = chapterOf.get(from);
    if (outer && steps.every((number) => chapterOf.has(number))) {
      chapterOf.set(recap.step, outer);
      continue;
    }
    const chapter = { recap, steps, from, to };
    chapters.push(chapter);
    for (const number of steps) if (!chapterOf.has(number)) chapterOf.set(number, chapter);
  }
  return { chapters: chapters.sort((a, b) => a.from - b.from || a.to - b.to), chapterOf };
}
