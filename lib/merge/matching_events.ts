/** Finding, for an event of another copy, the same event in ours. */
import { REDACTED } from "../base/text/wording.ts";
import { digest } from "../base/hash.ts";
import { maskCredentials } from "../base/text/credentials.ts";
import { isErasedFormOf } from "../chain/redaction.ts";
import type { Event } from "../log/event.ts";
import type { Identified } from "../log/identity.ts";

function wordsOf(event: Event): string[] {
  if (event.type === "step") return [event.text];
  if (event.type === "complete") return [event.outcome ?? ""];
  return event.type === "thoughts"
    ? event.thoughts.flatMap(({ text, outcome = "" }) => [text, outcome])
    : [];
}

/** Theirs were masked on the way in, perhaps by rules that ours have not been through. */
function saysTheSame(ours: Event, theirs: Event): boolean {
  const [own, other] = [wordsOf(ours), wordsOf(theirs)];
  return ours.type === theirs.type && own.length === other.length &&
    own.every((text, index) =>
      text === other[index] || isErasedFormOf(text, other[index] ?? "") ||
      isErasedFormOf(other[index] ?? "", text) ||
      [text, other[index]].every((each) => each?.includes(REDACTED)) ||
      maskCredentials(text).text === other[index]
    );
}

/** The id under which an event is kept beside one that has its id and other words. */
function variantId(event: Identified): string {
  return digest(event.uid + wordsOf(event).join("\n"));
}

export class MatchingEvents {
  readonly #indexes = new Map<string, number>();
  #variants: Map<string, number> | undefined;

  constructor(readonly ours: readonly Identified[]) {
    ours.forEach(({ uid }, index) => this.#indexes.set(uid, index));
  }

  /** Our event's index or, if we lack the event, the id to keep it under. */
  find(theirs: Identified): number | string {
    const index = this.#indexes.get(theirs.uid);
    const own = this.ours[index ?? -1];
    if (index !== undefined && own) {
      return saysTheSame(own, theirs)
        ? index
        : this.#indexes.get(variantId(theirs)) ?? variantId(theirs);
    }
    this.#variants ??= new Map(this.ours.map((event, index) => [variantId(event), index]));
    return this.#variants.get(theirs.uid) ?? theirs.uid;
  }
}

/** Our event with every text erased that is erased in theirs, and what those texts were. */
export function withTheirErasures<E extends Event>(
  ours: E,
  theirs: Event,
): { event: E; texts: string[] } {
  const texts: string[] = [];
  const their = wordsOf(theirs);
  const kept = <T extends string | undefined>(text: T, index: number): T | string => {
    const other = their[index] ?? "";
    if (text === undefined || !isErasedFormOf(other, text)) return text;
    texts.push(text);
    return other;
  };
  if (ours.type === "step") return { event: { ...ours, text: kept(ours.text, 0) }, texts };
  if (ours.type === "complete") {
    return { event: { ...ours, outcome: kept(ours.outcome, 0) }, texts };
  }
  if (ours.type !== "thoughts") return { event: ours, texts };
  const thoughts = ours.thoughts.map((added, index) => ({
    ...added,
    text: kept(added.text, 2 * index),
    outcome: kept(added.outcome, 2 * index + 1),
  }));
  return { event: { ...ours, thoughts }, texts };
}
