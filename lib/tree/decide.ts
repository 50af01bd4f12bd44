/** A chain and a request to change its tree, to the event that records it or to a refusal. */
import { ThinkError } from "../base/error.ts";
import { LIMITS } from "../base/limits.ts";
import { quote } from "../base/text/wording.ts";
import { type Chain, requireRoom, storedHead } from "../chain/chain.ts";
import type { NewThought, ThoughtCompleted, ThoughtReopened, ThoughtsAdded } from "../log/event.ts";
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

function tooDeep(): ThinkError {
  return new ThinkError(
    `the tree would pass the depth limit of ${LIMITS.treeDepth}`,
    "put the thought under a shallower parent",
  );
}

function requireDepth(parent: Thought | undefined, levels: number): void {
  if ((parent?.depth ?? -1) + levels > LIMITS.treeDepth) throw tooDeep();
}

export function thoughtsAdded(chain: Chain, thoughts: NewThought[], at: string): ThoughtsAdded {
  requireRoom(chain, thoughts.length);
  const head = storedHead({
    ...chain.head,
    thoughts: (chain.head.thoughts ?? 0) + thoughts.length,
  });
  return { type: "thoughts", step: chain.lastStep, at, thoughts, head };
}

export function decideThought(chain: Chain, request: ThoughtRequest, at: string): ThoughtsAdded {
  const parent = thoughtOrTop(chain.tree, request.parentId);
  requireDepth(parent, 1);
  if (request.id !== undefined && chain.tree.byId.has(request.id)) {
    throw new ThinkError(
      `the id ${quote(request.id)} is taken`,
      "choose another, or give none to get an outline number",
    );
  }
  return thoughtsAdded(chain, [{
    id: request.id ?? idsUnder(chain.tree, parent).next().value,
    parent: parent?.id,
    text: request.text,
    complete: request.complete || undefined,
    deeper: request.deeper || undefined,
  }], at);
}

export function decideBreakdown(
  chain: Chain,
  request: BreakdownRequest,
  at: string,
): ThoughtsAdded {
  const parent = thoughtOrTop(chain.tree, request.parentId);
  requireDepth(parent, request.text === undefined ? 1 : 2);
  const thoughts: NewThought[] = [];
  let ids = idsUnder(chain.tree, parent);
  let parentId = parent?.id;
  if (request.text !== undefined) {
    const id = ids.next().value;
    thoughts.push({ id, parent: parentId, text: request.text, deeper: true });
    ids = freeIds(chain.tree, id, 0);
    parentId = id;
  }
  for (const text of request.parts) {
    thoughts.push({ id: ids.next().value, parent: parentId, text, deeper: true });
  }
  return thoughtsAdded(chain, thoughts, at);
}

export function decideCompletion(
  chain: Chain,
  thoughtId: string,
  outcome: string | undefined,
  at: string,
): ThoughtCompleted {
  const { id } = requireThought(chain.tree, thoughtId);
  return { type: "complete", step: chain.lastStep, at, id, outcome, head: storedHead(chain.head) };
}

export function decideReopening(chain: Chain, thoughtId: string, at: string): ThoughtReopened {
  const { id, complete } = requireThought(chain.tree, thoughtId);
  if (!complete) {
    throw new ThinkError(
      `cannot reopen ${quote(id)}: it is already open`,
      { do: "completeThought", id },
    );
  }
  return { type: "reopen", step: chain.lastStep, at, id, head: storedHead(chain.head) };
}
