/** All that the brief could say. A new source of entries is a file in `sources/`, and a line here. */
import type { ChainView } from "../chain/view.ts";
import type { Journal } from "../work/journal.ts";
import type { Entry } from "./entry.ts";
import { goalEntries } from "./sources/goal.ts";
import { planEntries } from "./sources/plan.ts";
import { stepEntries } from "./sources/steps.ts";
import { workEntries } from "./sources/work.ts";

export interface Material {
  /** Absent for a session that has no chain. */
  view?: ChainView;
  /** Its paths are as they are to be shown. */
  work?: Journal;
}

type Source = (material: Material) => Entry[];

const SOURCES: readonly Source[] = [goalEntries, stepEntries, planEntries, workEntries];

/** Within a section, they are in the order in which they are printed. */
export function candidatesOf(material: Material): Entry[] {
  return SOURCES.flatMap((source) => source(material));
}
