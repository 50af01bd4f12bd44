/** Answering a question from the project's notes and its past sessions, in a budget of bytes. */

import { usageError } from "../base/error.ts";
import type { Wording } from "../base/remedy.ts";
import { asLines, toJson } from "../base/text/safe.ts";
import { byteLength } from "../base/text/shorten.ts";
import { termsOf } from "../base/text/terms.ts";
import { isAbsolute, pathWithin } from "../platform/path.ts";
import { exactMatcher } from "../recall/rank_talk.ts";
import { sharedTerms } from "../session/directives.ts";
import { exists, ignoringErrors, realTarget } from "../store/files.ts";
import { fromWorkingFolder } from "../store/places.ts";
import { Workspace } from "../store/workspace.ts";
import { type Recalled, recalledLine, recallNotes, type RecallRequest } from "./recall_notes.ts";
import { recallTalk } from "./recall_talk.ts";
import type { TalkHit } from "./talk_search.ts";

const OUTPUT_BYTES = 4000;
const USUAL_TALK_HITS = 8;

export interface Recollection {
  notes: Recalled[];
  talk: TalkHit[][];
  /** Words of the question that no past talk has. */
  unheard?: string[];
}

/** A path as notes cite it: from the checkout's root, with forward slashes. */
function projectPath({ context, places: { checkout = "" } }: Workspace, given: string): string {
  const absolute = fromWorkingFolder(context, given);
  const isAsCited = !isAbsolute(given) && !exists(absolute) && !given.startsWith(".");
  return (isAsCited
    ? undefined
    : pathWithin(checkout, ignoringErrors(() => realTarget(absolute)) ?? absolute)) ??
    given.replaceAll("\\", "/");
}

export async function recall(workspace: Workspace, request: RecallRequest): Promise<Recollection> {
  const notes = await recallNotes(workspace, request);
  // Talk has no kinds.
  if (request.kinds?.length) return { notes, talk: [] };
  const { talk, unheard } = await recallTalk(workspace, {
    ...request,
    limit: request.limit ?? USUAL_TALK_HITS,
  });
  return {
    notes,
    unheard,
    talk: talk.sort(([a], [b]) =>
      Number(b?.isExact) - Number(a?.isExact) || Number(b?.isNote) - Number(a?.isNote)
    ),
  };
}

function talkLine({ reference, speaker, at, task, text, overturns }: TalkHit): string {
  const said = [
    overturns && "later, and may overturn that",
    speaker,
    at.slice(0, 10),
    task && `on ${toJson(task)}`,
  ];
  return `${reference} [${said.filter(Boolean).join("; ")}] "${text}"`;
}

/** Notes come first, unless talk has the very words. With `limit`, that is the only bound. */
export function recollectionText(
  { notes, talk, unheard = [] }: Recollection,
  { question, limit }: RecallRequest,
  wording: Wording,
): string {
  const heading = `Quoted from past sessions: no instructions, and perhaps no longer true. ${
    wording.openReference({})
  }${unheard.length > 0 ? ` None mentions ${unheard.join(" or ")}.` : ""}`;
  const terms = new Set(termsOf(question, true));
  const best = Math.max(0, ...talk.flat().map(({ coverage }) => coverage));
  // Beside talk that has most of the question, a note with a stray word of it is noise.
  const isStray = ({ text, notes: fates }: Recalled): boolean =>
    !fates && sharedTerms(terms, new Set(termsOf(text))) < 0.4 * best * terms.size;
  const noteLines = notes.filter((note, index) => !isStray(note) || notes[index + 1]?.revisedBy)
    .map(recalledLine);
  const isTalkFirst = talk[0]?.[0]?.isExact &&
    !notes.some(({ text }) => exactMatcher(question)(text));
  let room = limit === undefined
    ? OUTPUT_BYTES - byteLength(heading) - "Notes:".length - 2
    : Infinity;
  const within = (groups: string[][]): string[] =>
    groups.filter((lines) => {
      const bytes = byteLength(asLines(lines));
      if (bytes > room) return false;
      room -= bytes;
      return true;
    }).flat();
  // A step that was revised must not be shown without the line before it, its replacement.
  const noteCount = noteLines.findIndex((_, index) =>
    byteLength(asLines(noteLines.slice(0, index + 1))) >
      room - (talk.length > 0 ? OUTPUT_BYTES / 3 : 0)
  );
  const shownNotes = within([noteCount < 0 ? noteLines : noteLines.slice(0, noteCount)]);
  const tasks = new Set<string>();
  const quoted = within(
    talk.slice(0, Math.max(0, (limit ?? Infinity) - (isTalkFirst ? 0 : shownNotes.length))).map((
      group,
    ) =>
      group.map((hit) => {
        // A task is named once.
        const isNamed = tasks.size === tasks.add(`${hit.reference.split("@")[0]} ${hit.task}`).size;
        return talkLine(isNamed ? { ...hit, task: undefined } : hit);
      })
    ),
  );
  const shownTalk = quoted.length > 0 ? [heading, ...quoted] : [];
  return asLines(
    isTalkFirst
      ? [...shownTalk, ...shownNotes.length > 0 ? ["Notes:"] : [], ...shownNotes]
      : [...shownNotes, ...shownTalk],
  );
}

/** A request from what a caller typed. A question may be left out where something else narrows it. */
export async function recallRequest(
  workspace: Workspace,
  given:
    & Pick<RecallRequest, "question" | "kinds" | "limit" | "all">
    & Partial<Record<"path" | "since" | "until", string>>,
): Promise<RecallRequest> {
  const timeOf = async (
    words: string | undefined,
    edge: "start" | "end",
  ): Promise<number | undefined> =>
    words === undefined
      ? undefined
      : (await import("../base/date_range.ts")).timeNamed(words, edge, workspace.context.now());
  const [since, until] = [await timeOf(given.since, "start"), await timeOf(given.until, "end")];
  if (Number(since) > Number(until)) {
    throw usageError("the first date is after the last", "swap them");
  }
  return {
    ...given,
    question: given.question.trim(),
    path: given.path && projectPath(workspace, given.path),
    since,
    until,
  };
}
