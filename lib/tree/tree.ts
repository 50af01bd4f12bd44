/** The tree of thoughts, and the look-ups on it. */
import { ThinkError } from "../base/error.ts";
import { quote } from "../base/text/wording.ts";
import type { Writer } from "../log/authors.ts";

export interface EarlierOutcome {
  text: string;
  wasReopened: boolean;
  writer?: Completer;
}

export type Completer = Writer & { as?: string };

export interface Claim extends Writer {
  /** The name that the holder goes by within its session. */
  as?: string;
  /** When the holder last wrote anything. */
  activeAt: string;
}

export interface Thought {
  id: string;
  text: string;
  depth: number;
  parent: Thought | undefined;
  children: Thought[];
  complete: boolean;
  deeper: boolean;
  /** What `deeper` goes back to when the thought is reopened. */
  deeperAtFirst: boolean;
  outcome: string | undefined;
  outcomeBy?: Completer;
  /** Outcomes that a second completion or a reopening put aside, oldest first. */
  earlier: readonly EarlierOutcome[];
  createdAt: string;
}

export interface Tree {
  tops: Thought[];
  byId: Map<string, Thought>;
  /** Claims that nothing has ended. Whether one has lapsed depends on when it is read. */
  claims: Map<Thought, Claim>;
}

export function emptyTree(): Tree {
  return { tops: [], byId: new Map(), claims: new Map() };
}

export function requireThought(tree: Tree, id: string): Thought {
  const thought = tree.byId.get(id) ?? tree.byId.get(id.trim());
  if (thought) return thought;
  throw new ThinkError(
    `there is no thought ${quote(id)}${tree.byId.size === 0 ? ": the tree is empty" : ""}`,
    { do: "listThoughts" },
  );
}

/** The thought that an id names. No id, or `root` while no thought has it, means the top. */
export function thoughtOrTop(tree: Tree, id: string | undefined): Thought | undefined {
  if (id === undefined || (id === "root" && !tree.byId.has(id))) return undefined;
  return requireThought(tree, id);
}

/** The top thoughts of a scope: one thought and all below it, or the whole tree. */
export function scopeOf(tree: Tree, id: string | undefined): Thought[] {
  const thought = thoughtOrTop(tree, id);
  return thought ? [thought] : tree.tops;
}

/** Thoughts in outline order. Recursion is safe here: the fold bounds the depth. */
export function outline(
  tops: readonly Thought[],
  descend: (thought: Thought) => boolean = () => true,
): Thought[] {
  const thoughts: Thought[] = [];
  const visit = (thought: Thought): void => {
    thoughts.push(thought);
    if (thought.children.length > 0 && descend(thought)) thought.children.forEach(visit);
  };
  tops.forEach(visit);
  return thoughts;
}

/** What an acknowledgement's figures cover: the parent's subtree, or the thought's own at the top. */
export function surroundings(thought: Thought): Thought {
  return thought.parent ?? thought;
}

export function isOpen(thought: Thought): boolean {
  return !thought.complete;
}

/** From the top down, without the thought itself. */
export function ancestorsOf(thought: Thought): Thought[] {
  return thought.parent ? [...ancestorsOf(thought.parent), thought.parent] : [];
}

/** The first open thought, depth first, with no open sub-thought and no complete ancestor. */
export function nextThought(
  tops: readonly Thought[],
  isTaken: (thought: Thought) => boolean = () => false,
): Thought | undefined {
  const firstIn = (thoughts: readonly Thought[]): Thought | undefined => {
    for (const thought of thoughts) {
      if (thought.complete || isTaken(thought)) continue;
      const next = thought.children.some(isOpen) ? firstIn(thought.children) : thought;
      if (next) return next;
    }
    return undefined;
  };
  return tops[0] && ancestorsOf(tops[0]).every(isOpen) ? firstIn(tops) : undefined;
}

/** Work that is left: a complete thought stands for its whole subtree. */
export function openLeaves(tree: Tree): Thought[] {
  return outline(tree.tops, isOpen).filter((thought) =>
    isOpen(thought) && thought.children.length === 0
  );
}

export function completeCount(thoughts: Iterable<Thought>): number {
  let count = 0;
  for (const thought of thoughts) if (thought.complete) count++;
  return count;
}

/** It was completed twice, with different outcomes, and not reopened in between. */
export function hasConflict({ earlier }: Thought): boolean {
  return earlier.some(({ wasReopened }) => !wasReopened);
}
