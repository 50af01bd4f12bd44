/** Joining two copies of a chain. Our numbers never change, and the same events give the same states. */
import type { Chain } from "../chain/chain.ts";
import { extendChain, fold } from "../chain/fold.ts";
import { isAlerting, withAlert } from "../chain/head.ts";
import { settleHead } from "../chain/recount.ts";
import { isErasedFormOf } from "../chain/redaction.ts";
import type { Event, Header } from "../log/event.ts";
import { identified, logicalTimes, portable } from "../log/identity.ts";
import { MatchingEvents, withTheirErasures } from "./matching_events.ts";
import { Translation } from "./translation.ts";

export interface Copy {
  header: Header;
  events: readonly Event[];
}

export interface Merge extends Copy {
  chain: Chain;
  /** The events that were new to us. They are the last of `events`. */
  added: Event[];
  /** Whether ours has events that theirs lacks. */
  wasAhead: boolean;
  /** Their step numbers, thought ids and branch names that are others here. */
  renumbered: Map<string, number | string>;
  /** What their copy had erased and ours had not: its step number or thought id, and its texts. */
  erased: { subject: number | string; texts: string[] }[];
}

/** Whoever merges, the writers of this copy have not seen these steps. */
const MERGE_WRITER = "merge";

function subjectOf(event: Event, texts: readonly string[]): number | string {
  if (event.type !== "thoughts") return "id" in event ? event.id : event.step;
  return event.thoughts.filter(({ text, outcome = "" }) =>
    texts.includes(text) || texts.includes(outcome)
  )
    .map(({ id }) => id).join(", ");
}

/** Adds one of their events to our chain, under our numbers. */
function adopt(
  translation: Translation,
  theirs: Event,
  uid: string,
  seq: number | undefined,
): Event | undefined {
  const { chain } = translation;
  // A gap in their numbers, left by a damaged line, stays where nothing of ours is in the way.
  if (theirs.type === "step") chain.lastStep = Math.max(chain.lastStep, theirs.step - 1);
  const isStep = theirs.type === "step";
  const mentions = translation.mentions(theirs);
  const intent = isStep ? translation.step(theirs, chain.lastStep + 1) : translation.other(theirs);
  const placed = intent &&
    { ...portable(intent as Event), step: chain.lastStep + Number(isStep), seq, mentions };
  return placed && extendChain(chain, placed, { at: theirs.at, uid, imported: true });
}

/** `lastStep` is our chain's, which a damaged last line can put past its last event's. */
export function mergeCopies(ours: Copy, lastStep: number, theirs: Copy): Merge {
  const events = identified(ours.events);
  const matching = new MatchingEvents([...events]);
  const before = fold(ours.header, events);
  const { updatedAt } = before;
  const translation = new Translation({ ...before, lastStep });
  const theirTimes = logicalTimes(theirs.events);
  let latestTime = logicalTimes(events).reduce((latest, time) => Math.max(latest, time), 0);
  const added: Event[] = [];
  const erased: Merge["erased"] = [];
  const shared = new Set<number>();

  identified(theirs.events).forEach((event, index) => {
    const match = matching.find(event);
    if (typeof match === "string") {
      const time = theirTimes[index] ?? 0;
      const adopted = adopt(translation, event, match, time === latestTime + 1 ? undefined : time);
      if (!adopted) return;
      added.push(adopted);
      latestTime = Math.max(latestTime, time);
      return;
    }
    const own = events[match];
    if (!own) return;
    shared.add(match);
    translation.learn(event, own);
    const { event: kept, texts } = withTheirErasures(own, event);
    events[match] = kept;
    if (texts.length > 0) erased.push({ subject: subjectOf(own, texts), texts });
  });

  const erasesGoal = isErasedFormOf(theirs.header.goal, ours.header.goal);
  if (erasesGoal) erased.push({ subject: "goal", texts: [ours.header.goal] });
  const header = erasesGoal ? { ...ours.header, goal: theirs.header.goal } : ours.header;
  const last = added.at(-1);
  const alert = events.length > 0 &&
    added.findLast((event) => event.type === "step" && isAlerting(event));
  if (last && alert) last.head = withAlert(last.head ?? {}, alert.step, MERGE_WRITER);
  if (last && events.length > 0 && updatedAt > last.at) last.latestAt = updatedAt;
  const all = (events as Event[]).concat(added);
  const chain = fold(header, all);
  settleHead(chain, all.at(-1));
  const { renumbered } = translation;
  return {
    header,
    events: all,
    chain,
    added,
    wasAhead: shared.size < events.length,
    renumbered,
    erased,
  };
}
