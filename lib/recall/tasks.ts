/** Finding one's way in a session: a task is a request and all that followed it, up to the next. */

import type { PassageIndex } from "./segment.ts";

/** A request with fewer terms, such as "go on", names no task. */
const LEAST_TASK_TERMS = 4;

/** A source's passages from one on, backwards or forwards. */
export function* walk(index: PassageIndex, from: number, direction: -1 | 1): Generator<number> {
  const source = index.sourceIndex(from);
  for (let passage = from; index.sourceIndex(passage) === source; passage += direction) {
    yield passage;
  }
}

export function namesTask(index: PassageIndex, passage: number): boolean {
  return index.opensTask(passage) && index.length(passage) >= LEAST_TASK_TERMS;
}

/** The request that a passage came under, and before it the last that named a task, if that is another. */
export function requestsBehind(index: PassageIndex, passage: number): number[] {
  const requests: number[] = [];
  for (const earlier of walk(index, passage, -1)) {
    if (namesTask(index, earlier)) return [earlier, ...requests];
    if (index.opensTask(earlier) && requests.length === 0) requests.push(earlier);
  }
  return requests;
}

/** The agent's words from a passage on, up to the next request. */
export function repliesAfter(index: PassageIndex, passage: number): number[] {
  const replies: number[] = [];
  for (const later of walk(index, passage, 1)) {
    if (later !== passage && index.opensTask(later)) break;
    if (index.role(later) === "reply") replies.push(later);
  }
  return replies;
}

/** The reply that is worth most, from the end of a turn if there is one. Of two alike, the earlier. */
export function bestReply(
  index: PassageIndex,
  replies: readonly number[],
  worthOf: (reply: number) => number,
): number | undefined {
  const finalReplies = replies.filter((reply) => !index.isAside(reply));
  return (finalReplies.length > 0 ? finalReplies : replies).toSorted((a, b) =>
    worthOf(b) - worthOf(a)
  )[0];
}
