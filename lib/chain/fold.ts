/** Events to state. It judges nothing: every log that was ever valid must replay. */
import { LIMITS } from "../base/limits.ts";
import type { Event, Header, NewThought, Step } from "../log/event.ts";
import type { Thought, Tree } from "../tree/tree.ts";
import type { Chain, Tip } from "./chain.ts";

export function tipAfter(header: Header, last: Event | undefined): Tip {
  return last
    ? { header, lastStep: last.step, updatedAt: last.at, head: last.head ?? {} }
    : { header, lastStep: 0, updatedAt: header.at, head: { total: header.total } };
}

export function emptyChain(header: Header): Chain {
  return {
    ...tipAfter(header, undefined),
    steps: [undefined],
    retracted: new Set(),
    branches: new Map(),
    tree: { tops: [], byId: new Map() },
  };
}

function addStep(chain: Chain, step: Step): void {
  chain.steps[step.step] = step;
  if (step.branch === undefined) return;
  const branch = chain.branches.get(step.branch);
  if (branch) branch.push(step);
  else chain.branches.set(step.branch, [step]);
}

function addThought(tree: Tree, added: NewThought, at: string): void {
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
    createdAt: added.createdAt ?? at,
  };
  (parent?.children ?? tree.tops).push(thought);
  tree.byId.set(thought.id, thought);
}

/** Changes the chain in place, so that a server can keep one up to date a line at a time. */
export function applyEvent(chain: Chain, event: Event): void {
  if (event.type === "step") {
    addStep(chain, event);
  } else if (event.type === "retract") {
    chain.retracted.add(event.target);
  } else if (event.type === "thoughts") {
    for (const added of event.thoughts) addThought(chain.tree, added, event.at);
  } else {
    const thought = chain.tree.byId.get(event.id);
    if (thought) {
      thought.complete = event.type === "complete";
      thought.deeper = !thought.complete && thought.deeperAtFirst;
      thought.outcome = event.type === "complete" ? event.outcome ?? thought.outcome : undefined;
    }
  }
  chain.lastStep = Math.max(event.step, chain.steps.length - 1);
  chain.updatedAt = event.at;
  chain.head = event.head ?? {};
}

export function fold(header: Header, events: readonly Event[]): Chain {
  const chain = emptyChain(header);
  for (const event of events) applyEvent(chain, event);
  return chain;
}
