/** All that the brief could say. A new source of entries is a file in `sources/`, and a line here. */
import type { Entry } from "./entry.ts";
import type { Material } from "./material.ts";
import { planEntries } from "./sources/plan.ts";
import { stepEntries } from "./sources/steps.ts";
import { workEntries } from "./sources/work.ts";

type Source = (material: Material) => Entry[];

function goalEntries({ view }: Material): Entry[] {
  if (!view) return [];
  const parts = ["Goal: ", { text: view.chain.header.goal }];
  return [{ section: "Goal", headings: [], kind: "goal", priority: 0, parts: () => parts }];
}

const SOURCES: readonly Source[] = [goalEntries, stepEntries, planEntries, workEntries];

/** Within a section, they are in the order in which they are printed. */
export function candidatesOf(material: Material): Entry[] {
  return SOURCES.flatMap((source) => source(material));
}
