/** What a session's earlier summaries knew, and the one that the reader has now may have dropped. */

import { maskCredentials } from "../base/text/credentials.ts";
import { type LastingNote, lastingNotesIn } from "./lasting_notes.ts";
import { afterSummary, normalized, withdrawnBy } from "./standing_notes.ts";
import { type SummaryPoint, summaryPoints } from "./summary_points.ts";

export interface EarlierSummaries {
  notes: LastingNote[];
  /** From the summaries that have no lasting notes. */
  points: SummaryPoint[];
}

/** The points, less those that a summary withdraws or has word for word. */
function pointsAfter(points: readonly SummaryPoint[], summary: string): SummaryPoint[] {
  const withdrawals = lastingNotesIn(summary).filter(({ label }) => label === "No longer true");
  const withdrawn = withdrawals.map(({ text }) => withdrawnBy(text, points));
  const repeated = new Set(summaryPoints(summary).map(({ text }) => normalized(text)));
  return points.filter((point) =>
    !withdrawn.includes(point) && !repeated.has(normalized(point.text))
  );
}

/** `earlier` is oldest first. The reader has `newest`, so that one only withdraws and repeats. */
export function earlierSummariesOf(earlier: readonly string[], newest = ""): EarlierSummaries {
  let notes: LastingNote[] = [];
  let points: SummaryPoint[] = [];
  for (const text of earlier) {
    const summary = maskCredentials(text).text;
    const own = lastingNotesIn(summary);
    notes = afterSummary(notes, own);
    points = pointsAfter(points, summary).concat(own.length > 0 ? [] : summaryPoints(summary));
  }
  const summary = maskCredentials(newest).text;
  const known = lastingNotesIn(summary);
  return {
    notes: afterSummary(notes, known).filter((note) => !known.includes(note)),
    points: pointsAfter(points, summary),
  };
}
