/** Keeping "step 2" in a text true, once a merge has given that step another number. */

import type { Event } from "../log/event.ts";
import { stepReferencesIn } from "../base/text/references.ts";

function mapTexts(event: Event, change: (text: string) => string): Event {
  if (event.type === "step") return { ...event, text: change(event.text) };
  if (event.type === "complete") {
    return { ...event, outcome: event.outcome && change(event.outcome) };
  }
  if (event.type !== "thoughts") return event;
  return {
    ...event,
    thoughts: event.thoughts.map((added) => ({ ...added, text: change(added.text) })),
  };
}

function numbersOf({ mentions = "" }: Event): Map<number, number> {
  return new Map(
    [...mentions.matchAll(/(\d+)=(\d+)/g)].map(([, typed, now]) => [Number(typed), Number(now)]),
  );
}

export function withMentionsRenumbered(event: Event): Event {
  const numbers = numbersOf(event);
  return mapTexts(
    event,
    (text) =>
      stepReferencesIn(text).reduceRight(
        (result, { index, text: words, step }) =>
          result.slice(0, index) + words.replace(/\d+/, String(numbers.get(step) ?? step)) +
          result.slice(index + words.length),
        text,
      ),
  );
}

/** The `mentions` of another copy's event, once `ours` has turned their numbers into ours. */
export function translateMentions(
  theirs: Event,
  ours: (number: number) => number | undefined,
): string | undefined {
  const [before, after] = [numbersOf(theirs), new Set<string>()];
  mapTexts(theirs, (text) => {
    for (const { step } of stepReferencesIn(text)) {
      const now = ours(before.get(step) ?? step) ?? step;
      if (now !== step) after.add(`${step}=${now}`);
    }
    return text;
  });
  return [...after].join() || undefined;
}
