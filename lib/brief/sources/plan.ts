/** The tree: what is open, who holds it, and what each finished part came to. */
import { nameOf } from "../../base/text/safe.ts";
import {
  outcomesOf,
  planProgress,
  spell,
  TEXT_SPELLING,
  thoughtStatus,
} from "../../chain/labels.ts";
import type { Holdings } from "../../tree/claims.ts";
import { ancestorsOf, isOpen, outline, type Thought } from "../../tree/tree.ts";
import type { Entry, Part } from "../entry.ts";
import type { Material } from "../material.ts";

function thoughtParts(thought: Thought, holdings: Holdings): Part[] {
  const { parent, id } = thought;
  // Outline numbers say where a thought is; a chosen id does not.
  const under = parent && !id.startsWith(`${parent.id}.`) ? ` (under ${nameOf(parent.id)})` : "";
  return [
    `${nameOf(id)} ${spell(thoughtStatus(thought, holdings), TEXT_SPELLING)}${under}: `,
    { text: thought.text },
    ...outcomesOf(thought).flatMap((
      { lead, text },
    ): Part[] => [` → ${lead}`, { text }]),
  ];
}

function hasRivalOutcomes({ earlier }: Thought): boolean {
  return earlier.some(({ wasReopened }) => !wasReopened);
}

/** Each of these counts for more than all those after it. Depth only breaks ties. */
const PRIORITY = { live: 4, near: 2, complete: 1, eachLevel: -0.001 };

function priorityOf({ complete, depth }: Thought, isLive: boolean, isNear: boolean): number {
  let priority = depth * PRIORITY.eachLevel;
  if (isLive) priority += PRIORITY.live;
  if (isNear) priority += PRIORITY.near;
  if (complete) priority += PRIORITY.complete;
  return priority;
}

export function planEntries({ view }: Material): Entry[] {
  if (!view) return [];
  const { chain: { tree }, holdings } = view;
  const { next } = holdings;
  const path = next ? ancestorsOf(next) : [];
  const headings = [`Plan: ${planProgress(tree)}`];
  const shown = new Set(outline(tree.tops, isOpen));
  // A finished thought stands for its parts, but not for a disagreement among them.
  return outline(tree.tops).filter((thought) => shown.has(thought) || hasRivalOutcomes(thought))
    .map((thought) => {
      const isNear = thought.parent === next?.parent || path.includes(thought);
      const isLive = holdings.held.has(thought) || thought.earlier.length > 0;
      return {
        section: "Plan",
        headings,
        kind: thought === next ? "next part" : "plan",
        priority: priorityOf(thought, isLive, isNear),
        parts: () => thoughtParts(thought, holdings),
      };
    });
}
