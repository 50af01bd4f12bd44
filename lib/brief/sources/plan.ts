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
    { text: thought.text, purpose: "statement" },
    ...outcomesOf(thought).flatMap((
      { lead, text },
    ): Part[] => [` → ${lead}`, { text, purpose: "statement" }]),
  ];
}

function hasRivalOutcomes({ earlier }: Thought): boolean {
  return earlier.some(({ wasReopened }) => !wasReopened);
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
        tier: thought === next ? "next part" : "plan",
        worth: (isLive ? 4 : 0) + (isNear ? 2 : 0) + Number(thought.complete) -
          thought.depth / 1000,
        parts: () => thoughtParts(thought, holdings),
      };
    });
}
