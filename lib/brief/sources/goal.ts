import type { Entry, Part } from "../entry.ts";
import type { Material } from "../material.ts";

export function goalEntries({ view }: Material): Entry[] {
  if (!view) return [];
  const parts: Part[] = ["Goal: ", { text: view.chain.header.goal, purpose: "statement" }];
  return [{ section: "Goal", headings: [], tier: "goal", worth: 0, parts: () => parts }];
}
