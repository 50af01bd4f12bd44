/** The tree's events to its state. */
import { LIMITS } from "../base/limits.ts";
import type { Event, NewThought, TreeEvent } from "../log/event.ts";
import { isSameHolder } from "./claims.ts";
import type { EarlierOutcome, Thought, Tree } from "./tree.ts";

const NONE: readonly EarlierOutcome[] = [];

function plant(tree: Tree, added: NewThought, at: string): void {
  if (tree.byId.has(added.id)) return;
  // A thought whose parent was on a damaged line moves to the top, so that it is not lost too.
  const named = added.parent === undefined ? undefined : tree.byId.get(added.parent);
  const parent = named && named.depth < LIMITS.treeDepth ? named : undefined;
  const thought: Thought = {
    id: added.id,
    text: added.text,
    depth: parent ? parent.depth + 1 : 0,
    parent,
    children: [],
    complete: added.complete === true,
    deeper: added.deeper === true,
    deeperAtFirst: added.deeper === true,
    outcome: added.outcome,
    earlier: NONE,
    createdAt: added.createdAt ?? at,
  };
  (parent?.children ?? tree.tops).push(thought);
  tree.byId.set(thought.id, thought);
}

function setComplete(thought: Thought, complete: boolean, outcome: string | undefined): void {
  if (thought.outcome !== undefined && thought.outcome !== outcome) {
    thought.earlier = [...thought.earlier, {
      text: thought.outcome,
      wasReopened: false,
      writer: thought.outcomeBy,
    }];
  }
  if (!complete) {
    thought.earlier = thought.earlier.map((earlier) => ({ ...earlier, wasReopened: true }));
  }
  thought.complete = complete;
  thought.deeper = !complete && thought.deeperAtFirst;
  thought.outcome = outcome;
}

export function applyToTree(tree: Tree, event: TreeEvent): void {
  if (event.type === "thoughts") {
    for (const added of event.thoughts) plant(tree, added, event.at);
    return;
  }
  const thought = tree.byId.get(event.id);
  if (!thought) return;
  tree.claims.delete(thought);
  if (event.type === "complete") {
    setComplete(thought, true, event.outcome ?? thought.outcome);
    if (event.outcome !== undefined) {
      thought.outcomeBy = { by: event.by, author: event.author, as: event.as };
    }
  } else if (event.type === "reopen") setComplete(thought, false, undefined);
  else if (event.type === "claim" && !thought.complete) {
    tree.claims.set(thought, {
      by: event.by,
      author: event.author,
      as: event.as,
      activeAt: event.at,
    });
  }
}

/** Any write by a holder keeps its claims alive, and so does its session's step on the part. */
export function renewClaims(tree: Tree, event: Event): void {
  for (const [{ id }, claim] of tree.claims) {
    const isOnPart = event.type === "step" && event.on === id && event.by === claim.by;
    if (isOnPart || isSameHolder(claim, event)) claim.activeAt = event.at;
  }
}
