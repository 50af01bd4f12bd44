/** Telling a writer what others have changed under it. */
import { oneLine } from "../base/text/safe.ts";
import { cutMiddle } from "../base/text/shorten.ts";
import { quote, someOf } from "../base/text/wording.ts";
import { isImported, UNIDENTIFIED, type Writer, writerKey } from "../log/authors.ts";
import type { Step } from "../log/event.ts";
import { type Holder, isSameHolder } from "../tree/claims.ts";
import { allSteps, type Chain } from "./chain.ts";
import { isAlerting } from "./head.ts";
import { linksOf } from "./links.ts";

const MOST_TOLD = 5;
const NOTICE_BYTES = 1500;

/** Nobody can be said to have written a step of format 1, so it is not held against the reader. */
export function isSomeoneElses(step: Step, reader: Writer): boolean {
  if (isImported(step)) return true;
  return step.by !== undefined && writerKey(step) !== writerKey(reader);
}

function deedOf({ kind, revises, refutes, amends }: Step): string {
  if (revises === undefined) {
    return amends === undefined ? "added a constraint" : `amended #${amends}`;
  }
  return `${refutes ? "refuted" : "revised"} #${revises}${
    kind === "constraint" ? " with a constraint" : ""
  }`;
}

/** What others did after step `told` that the reader must know, if anything. */
export function noticeOf(chain: Chain, reader: Writer, told: number): string | undefined {
  const { revisedBy } = linksOf(chain);
  const untold = allSteps(chain).filter((step) =>
    step.step > told && isAlerting(step) && isSomeoneElses(step, reader) &&
    !chain.retracted.has(step.step) && !revisedBy.has(step.step)
  );
  const shown = untold.slice(-MOST_TOLD);
  const items = shown.map((step) => {
    const who = actorName(step);
    const teller = isImported(step)
      ? `An imported note${step.author ? ` by ${step.author}` : ""}`
      : who;
    const text = cutMiddle(step.text, Math.floor(NOTICE_BYTES / shown.length));
    return oneLine(`${teller} ${deedOf(step)} in #${step.step}: ${JSON.stringify(text)}`);
  });
  const rest = untold.slice(0, -MOST_TOLD).map(({ step }) => `#${step}`);
  return [...items, ...rest.length > 0 ? [`Also new: ${someOf(rest)}.`] : []].join(" ") ||
    undefined;
}

function actorName({ as, author, by }: Holder): string {
  return as ?? author ?? (by === UNIDENTIFIED ? "Someone else" : "Another session");
}

/** The retractions by others, and the ends of the reader's own claims, after the first `seen` undoings. */
export function undoingsNotice(chain: Chain, reader: Holder, seen: number): string | undefined {
  const items = chain.undoings.slice(seen).flatMap(({ event, claim }) => {
    const who = actorName(event);
    if (event.type === "retract") {
      const step = chain.steps[event.target];
      if (!step || (writerKey(event) === writerKey(reader) && !isImported(event))) return [];
      return `${who} retracted ${
        step.kind === "constraint" ? "the constraint " : ""
      }#${step.step}: ${quote(step.text, 200)}.`;
    }
    if (!claim || !isSameHolder(claim, reader)) return [];
    return event.type === "claim"
      ? `Your claim on ${event.id} expired. ${who} holds it now.`
      : `${who} ${event.type}d ${event.id}, which you held.`;
  });
  return oneLine(items.slice(-MOST_TOLD).join(" ")) || undefined;
}
