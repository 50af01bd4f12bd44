/** The lasting notes of several summaries, less repeats and what was withdrawn. */

import { reverses, sharedTerms, type Statement, statementOf } from "./directives.ts";
import type { LastingNote } from "./lasting_notes.ts";

export interface StandingNote extends LastingNote {
  /** Which summary it is from, counting from 0. */
  summary: number;
  /** The text is the user's own sentence, in place of the summary's version of it. */
  isVerbatim?: boolean;
}

interface Weighed {
  note: StandingNote;
  statement: Statement;
}

function share(part: Statement, whole: Statement): number {
  return sharedTerms(part.subject, whole.subject) / (part.subject.size || Infinity);
}

/** "The pool is 40" does not repeat "the pool is 10", nor "use tabs" "never use tabs". */
function repeats(later: Statement, earlier: Statement): boolean {
  const isCovered = [...earlier.subject].every((term) =>
    later.subject.has(term) || !/\d/.test(term)
  );
  return later.text === earlier.text ||
    (later.isNegative === earlier.isNegative && isCovered && share(earlier, later) >= 0.85);
}

/** The notes that a withdrawal is about. It may quote their opening, and go on to say what holds now. */
function withdrawnBy(text: string, notes: readonly Weighed[]): Weighed[] {
  const quoted = /["“「]([^"”」]{6,})["”」]/.exec(text)?.[1] ??
    text.split(/ [-–—] |[;(。]|\. /, 1)[0] ?? text;
  const named = statementOf(quoted.replace(/^(?:rule|decided|ruled out|found|open): /i, ""));
  const whole = statementOf(text);
  const scores = notes.map(({ statement }) =>
    Math.max(share(named, statement), share(statement, whole)) + share(statement, whole) / 10
  );
  const best = Math.max(0.55, ...scores);
  return notes.filter((_, index) => scores[index] === best);
}

export interface NoteSources {
  /** The notes of each summary, oldest first. */
  summaries: readonly (readonly LastingNote[])[];
  /** The user's sentences, each with how many summaries came before it. */
  userSaid: readonly { statement: Statement; summaries: number }[];
}

export function standingNotes({ summaries, userSaid }: NoteSources): StandingNote[] {
  let standing: Weighed[] = [];
  summaries.forEach((notes, summary) => {
    const earlier = standing;
    for (const note of notes) {
      const statement = statementOf(note.text);
      const isWithdrawal = note.label === "No longer true";
      const gone = isWithdrawal
        ? withdrawnBy(note.text, earlier)
        : standing.filter((other) =>
          other.note.label === note.label && repeats(statement, other.statement)
        );
      standing = standing.filter((other) => !gone.includes(other));
      // One that matches no note may be about something else that the reader is shown.
      if (!isWithdrawal || gone.length === 0) {
        standing.push({ note: { ...note, summary }, statement });
      }
    }
  });
  return standing.flatMap(({ note, statement }) => {
    if (note.label !== "Rule") return note;
    const rule = { ...statement, firmness: 2 };
    if (userSaid.some((said) => said.summaries > note.summary && reverses(said.statement, rule))) {
      return [];
    }
    const source = userSaid.findLast((said) =>
      said.summaries <= note.summary && said.statement.isNegative === rule.isNegative &&
      share(rule, said.statement) >= 0.8 && said.statement.text.length < 300
    );
    return source ? { ...note, text: source.statement.text, isVerbatim: true } : note;
  });
}
