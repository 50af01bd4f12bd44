/** What makes an event, and a chain, the same one in every copy. */
import { digest } from "../base/hash.ts";
import type { Event, Header } from "./event.ts";

export type Identified = Event & { uid: string };

/** What a chain came from. One that began here is its own origin, so that its export is known again. */
export function originOf(header: Header): string {
  return header.source ?? digest(`think ${header.chain} ${header.at}`);
}

/** Not the text, which may be redacted, nor the offset or the chain's id, which a copy changes. */
function traitsOf(event: Event): string {
  let subject: string | number | undefined = "";
  if (event.type === "retract") subject = event.target;
  else if (event.type === "thoughts") subject = event.thoughts[0]?.id;
  else if (event.type !== "step") subject = event.id;
  return `${event.type} ${event.step} ${event.source ?? event.at} ${subject}`;
}

/** The events, each with an id of its own: those of format 1, or typed by hand, have none. */
export function identified(events: readonly Event[]): Identified[] {
  const repeats = new Map<string, number>();
  return events.map((event) => {
    const first = event.uid ?? digest(traitsOf(event));
    const repeat = repeats.get(first) ?? 0;
    repeats.set(first, repeat + 1);
    const uid = repeat === 0 ? first : digest(`${first} ${repeat}`);
    return uid === event.uid ? event as Identified : { ...event, uid };
  });
}

/** Each event's logical time: one more than that of any event that its writer knew. */
export function logicalTimes(events: readonly Event[]): number[] {
  let latest = 0;
  return events.map(({ seq = latest + 1 }) => {
    latest = Math.max(latest, seq);
    return seq;
  });
}

/** The one order that every copy of these events agrees on, whatever order they were merged in. */
export function inAgreedOrder(events: readonly Event[]): Event[] {
  const times = logicalTimes(events);
  return events.map((event, index) => ({
    event,
    time: times[index] ?? 0,
    tie: `${event.at} ${event.uid}`,
  }))
    .sort((a, b) => a.time - b.time || (a.tie < b.tie ? -1 : 1))
    .map(({ event }) => event);
}

/** The event without what only makes sense in this copy, on this machine. */
export function portable<E extends Event>(event: E): E {
  return { ...event, offset: undefined, latestAt: undefined, citedIn: undefined };
}
