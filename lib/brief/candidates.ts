/** All that the brief could say. A new source of entries is a file in `sources/`, and a line here. */
import type { Entry } from "./entry.ts";
import type { Material } from "./material.ts";
import { goalEntries } from "./sources/goal.ts";
import { planEntries } from "./sources/plan.ts";
import { stepEntries } from "./sources/steps.ts";
import { workEntries } from "./sources/work.ts";

type Source = (material: Material) => Entry[];

const SOURCES: readonly Source[] = [goalEntries, stepEntries, planEntries, workEntries];

/** Within a section, they are in the order in which they are printed. */
export function candidatesOf(material: Material): Entry[] {
  return SOURCES.flatMap((source) => source(material));
}
