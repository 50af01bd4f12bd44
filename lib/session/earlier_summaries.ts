/** What a session's earlier summaries knew, and the one that the reader has now may have dropped. */

import { maskCredentials } from "../base/text/credentials.ts";
import { sentencesOf } from "../base/text/sentences.ts";
import { reverses, sharedTerms, statementOf } from "./directives.ts";
import { eventsOfType, type SessionEvent } from "./events.ts";
import { lastingNotesIn } from "./lasting_notes.ts";
import { type NoteSources, type StandingNote, standingNotes } from "./standing_notes.ts";
import { type SummaryPoint, summaryPoints } from "./summary_points.ts";
import { ownWords } from "./user_words.ts";

export interface EarlierSummaries {
  notes: StandingNote[];
  points: SummaryPoint[];
}

/** `isLastKnown`: the reader has the last summary, so that one only withdraws and repeats. */
export function earlierSummariesOf(
  events: readonly SessionEvent[],
  isLastKnown: boolean,
): EarlierSummaries {
  const texts: string[] = [];
  const userSaid: NoteSources["userSaid"][number][] = [];
  for (const event of eventsOfType(events, "summary", "user", "rejection")) {
    if (event.type === "summary") texts.push(maskCredentials(event.text).text);
    else {
      for (const { text } of sentencesOf(ownWords(event.text) ?? "")) {
        userSaid.push({ statement: statementOf(text), summaries: texts.length });
      }
    }
  }
  const sections = texts.map(lastingNotesIn);
  const earlier = texts.length - Number(isLastKnown);
  const all = standingNotes({ summaries: sections.map((notes) => notes ?? []), userSaid });
  const notes = all.filter(({ summary }) => summary < earlier);

  // Newest first, so that of two versions of a point the later stays.
  const known = [
    ...all.map(({ text }) => text),
    ...isLastKnown ? summaryPoints(texts.at(-1) ?? "").map(({ text }) => text) : [],
  ].map(statementOf);
  const points: SummaryPoint[] = [];
  for (let index = earlier - 1; index >= 0; index--) {
    for (const point of sections[index] ? [] : summaryPoints(texts[index] ?? "")) {
      const statement = statementOf(point.text);
      const isKnown = known.some(({ subject }) =>
        sharedTerms(statement.subject, subject) >= 0.7 * statement.subject.size
      );
      if (
        isKnown ||
        userSaid.some((said) => said.summaries > index && reverses(said.statement, statement))
      ) continue;
      known.push(statement);
      points.push(point);
    }
  }
  return { notes, points };
}
