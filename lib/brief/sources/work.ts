/** The work so far, from the session's transcript. None of it is ours to vouch for. */

import { toJson } from "../../base/text/safe.ts";
import { cutMiddle } from "../../base/text/shorten.ts";
import { dayOf } from "../../base/text/wording.ts";
import { firmnessOf } from "../../session/firmness.ts";
import type { NoteLabel } from "../../session/lasting_notes.ts";
import type { Quotation } from "../../session/requests.ts";
import type { Work } from "../../session/work.ts";
import type { Entry, Part } from "../entry.ts";
import type { Material } from "../material.ts";
import { PARAGRAPH_BYTES } from "../order.ts";
import { endingLines, runningLines, stateLines, type WorkLine } from "./work_state.ts";

const OCCASION_BYTES = { asked: 200, refusing: 70 };

/** When notes outgrow the room, rules and dead ends stay. */
const NOTE_PRIORITIES: Record<NoteLabel, number> = {
  "No longer true": 5,
  "Rule": 4,
  "Ruled out": 3,
  "Decided": 2,
  "Found": 1,
  "Open": 0,
};

/** A headless run's prompts may be a script's, so they are not called the user's. */
const HEADINGS = {
  typed: { request: "The user's last request", words: "The user's words, oldest first" },
  scripted: {
    request: "This headless run's last prompt",
    words: "This headless run's prompts, oldest first",
  },
};

function usersText(text: string): Part[] {
  return ['"', { text, mostBytes: PARAGRAPH_BYTES, priorityOf: firmnessOf }, '"'];
}

function quotationLine({ occasion, text, at, priority, isScripted }: Quotation): WorkLine {
  const subject = occasion && toJson(cutMiddle(occasion.subject, OCCASION_BYTES[occasion.verb]));
  return {
    section: isScripted ? "A script's prompts" : "The user's words",
    heading: HEADINGS[isScripted ? "scripted" : "typed"].words,
    kind: "earlier words",
    priority,
    at,
    parts: [occasion ? `(${occasion.verb} ${subject}) ` : "", ...usersText(text)],
  };
}

function requestLines({ state, handover }: Work): WorkLine[] {
  const lines: WorkLine[] = [];
  if (handover?.firstRequest) {
    const line = quotationLine(handover.firstRequest);
    lines.push({ ...line, section: "The first request", heading: undefined, kind: "request" });
  }
  if (state?.openRequest) {
    const { event, text, isStarted } = state.openRequest;
    const { request } = HEADINGS[event.isScripted ? "scripted" : "typed"];
    const heading = `${request}, ${isStarted ? "in progress" : "not answered yet"}`;
    lines.push({
      section: "The last request",
      heading,
      kind: "request",
      at: event.at,
      parts: usersText(text),
    });
  }
  if (state?.assignment) {
    const parts = ['"', { text: state.assignment.text, mostBytes: PARAGRAPH_BYTES }, '"'];
    lines.push({ section: "The parent agent's last request", kind: "request", parts });
  }
  return lines;
}

/** Of two notes or points that are otherwise alike, the later gets room first. */
function summaryLines({ notes, points, handover }: Work): WorkLine[] {
  const whose = handover
    ? "its summaries, oldest first"
    : "earlier summaries (the newest summary overrides them)";
  const noteLines = notes.map(({ label, text }, index): WorkLine => ({
    section: "Lasting notes",
    heading: `Lasting notes, in the words of ${whose}`,
    kind: "lasting note",
    priority: NOTE_PRIORITIES[label ?? "Found"] + index / notes.length,
    parts: [label ? `${label}: ` : "", { text }],
  }));
  const pointLines = points.map(({ text, priority }, index): WorkLine => ({
    section: "Earlier summaries",
    heading: "In the words of earlier summaries (the work has moved on since)",
    kind: "earlier words",
    priority: priority + index / points.length,
    parts: [{ text, mostBytes: PARAGRAPH_BYTES, priorityOf: firmnessOf }],
  }));
  return noteLines.concat(pointLines);
}

export function workEntries({ view, work }: Material): Entry[] {
  if (!work) return [];
  const lastStep = view?.chain.steps.findLast(Boolean);
  const isAfterRecord = (at = ""): boolean => lastStep !== undefined && at > lastStep.at;
  const lines = [
    ...requestLines(work),
    ...work.quotations.map(quotationLine),
    ...summaryLines(work),
    ...runningLines(work),
    ...work.state ? [...stateLines(work.state, isAfterRecord), ...endingLines(work)] : [],
  ];
  const mark = `after #${lastStep?.step}`;
  const legend =
    `"${mark}" marks what came after the last step, which the record does not know of.`;
  const isAnyMarked = lines.some(({ at }) => isAfterRecord(at));
  const intro = [
    "From the session's transcript.",
    ...isAnyMarked ? [legend] : [],
    ...work.cautions,
  ];
  const markOf = (at: string | undefined): string => {
    const marks = [work.handover && at && dayOf(at), isAfterRecord(at) && mark].filter(Boolean);
    return marks.length > 0 ? `(${marks.join(", ")}) ` : "";
  };
  return lines.map((
    { section, heading = section, kind = "state", priority, at, parts },
    index,
  ) => ({
    section,
    headings: [intro.join(" "), heading],
    kind,
    priority: priority ?? -index,
    parts: () => [`- ${markOf(at)}`, ...parts],
  }));
}
