/** Who holds which part of a tree, and so which part is next for whom. */
import { UNIDENTIFIED, type Writer, writerKey, writerName } from "../log/authors.ts";
import { type Claim, nextThought, type Thought, type Tree } from "./tree.ts";

export interface Holder extends Writer {
  as?: string;
}

/** Whoever is asking, and when a claim must last have been active to hold still. */
export interface Claimant extends Holder {
  activeSince: string;
}

/** Callers with neither a session id nor a name cannot be told apart, so none is ever the same. */
export function isSameHolder(one: Holder, other: Holder): boolean {
  const key = writerKey(one);
  return key === writerKey(other) && one.as === other.as &&
    (key !== UNIDENTIFIED || one.as !== undefined);
}

export function holderName(holder: Holder): string {
  return holder.as ?? writerName(holder);
}

/** The tree's claims as one claimant sees them. */
export interface Holdings {
  /** Its own claims, lapsed or not, and the others' that still hold. */
  held: Map<Thought, Claim & { isOwn: boolean }>;
  /** Its own part if it has one, and else the first that is free. */
  next: Thought | undefined;
}

export function holdingsOf(tree: Tree, claimant: Claimant): Holdings {
  const held: Holdings["held"] = new Map();
  for (const [thought, claim] of tree.claims) {
    const isOwn = isSameHolder(claim, claimant);
    if (isOwn || claim.activeAt > claimant.activeSince) held.set(thought, { ...claim, isOwn });
  }
  const isTaken = (thought: Thought): boolean => held.get(thought)?.isOwn === false;
  const own = [...held.keys()].map((thought) => nextThought([thought], isTaken)).find(Boolean);
  return { held, next: own ?? nextThought(tree.tops, isTaken) };
}
