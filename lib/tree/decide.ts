/** A tree and a request to change it, to the event that records it or to a refusal. */
import { ThinkError } from "../base/error.ts";
import { LIMITS } from "../base/limits.ts";
import { quote } from "../base/text/wording.ts";
import type { Intent, NewThought } from "../log/event.ts";
import { requireThought, type Thought, thoughtOrTop, type Tree } from "./tree.ts";

export interface ThoughtRequest {
  text: string;
  id?: string;
  parentId?: string;
  complete?: boolean;
  deeper?: boolean;
}

/** Parts go under a new thought, if there is `text`, and else directly under `parentId`. */
export interface BreakdownRequest {
  text?: string;
  parentId?: string;
  parts: readonly string[];
}

/** Outline numbers under a parent, passing over any that a caller has taken. */
function* freeIds(
  tree: Tree,
  parentId: string | undefined,
  siblings: number,
): Generator<string, never> {
  const stem = parentId === undefined ? "t" : `${parentId}.`;
  for (let place = siblings + 1;; place++) {
    if (!tree.byId.has(stem + place)) yield stem + place;
  }
}

function idsUnder(tree: Tree, parent: Thought | undefined): Generator<string, never> {
  return freeIds(tree, parent?.id, (parent?.children ?? tree.tops).length);
}

export function freeOutlineId(tree: Tree, parent: Thought | undefined): string {
  return idsUnder(tree, parent).next().value;
}

function tooDeep(): ThinkError {
  return new ThinkError(
    `the tree would pass the depth limit of ${LIMITS.treeDepth}`,
    "put the thought under a shallower parent",
  );
}

function requireDepth(parent: Thought | undefined, levels: number): void {
  if ((parent?.depth ?? -1) + levels > LIMITS.treeDepth) throw tooDeep();
}

export function decideThought(tree: Tree, request: ThoughtRequest): Intent<"thoughts"> {
  const parent = thoughtOrTop(tree, request.parentId);
  requireDepth(parent, 1);
  if (request.id !== undefined && tree.byId.has(request.id)) {
    throw new ThinkError(
      `the id ${quote(request.id)} is taken`,
      "choose another, or give none to get an outline number",
    );
  }
  return {
    type: "thoughts",
    thoughts: [{
      id: request.id ?? freeOutlineId(tree, parent),
      parent: parent?.id,
      text: request.text,
      complete: request.complete || undefined,
      deeper: request.deeper || undefined,
    }],
  };
}

export function decideBreakdown(
  tree: Tree,
  request: BreakdownRequest,
): Intent<"thoughts"> {
  const parent = thoughtOrTop(tree, request.parentId);
  requireDepth(parent, request.text === undefined ? 1 : 2);
  const thoughts: NewThought[] = [];
  let ids = idsUnder(tree, parent);
  let parentId = parent?.id;
  if (request.text !== undefined) {
    const id = ids.next().value;
    thoughts.push({ id, parent: parentId, text: request.text, deeper: true });
    ids = freeIds(tree, id, 0);
    parentId = id;
  }
  for (const text of request.parts) {
    thoughts.push({ id: ids.next().value, parent: parentId, text, deeper: true });
  }
  return { type: "thoughts", thoughts };
}

export function decideCompletion(
  tree: Tree,
  thoughtId: string,
  outcome?: string,
  as?: string,
): Intent<"complete"> {
  return { type: "complete", id: requireThought(tree, thoughtId).id, outcome, as };
}

export function decideReopening(tree: Tree, thoughtId: string): Intent<"reopen"> {
  const { id, complete } = requireThought(tree, thoughtId);
  if (complete) return { type: "reopen", id };
  throw new ThinkError(`cannot reopen ${quote(id)}: it is already open`, {
    do: "completeThought",
    id,
  });
}

export function decideRelease(tree: Tree, thoughtId: string, as?: string): Intent<"release"> {
  const thought = requireThought(tree, thoughtId);
  if (tree.claims.has(thought)) return { type: "release", id: thought.id, as };
  throw new ThinkError(`cannot release ${quote(thought.id)}: nobody holds it`, {
    do: "listThoughts",
  });
}
