/** One question against the index of past sessions. Hits are read from the transcripts, and masked. */

import { hex32 } from "../base/hash.ts";
import { MINUTE } from "../base/limits.ts";
import { oneLine } from "../base/text/safe.ts";
import { cutEnd } from "../base/text/shorten.ts";
import { termCode, termsOf } from "../base/text/terms.ts";
import { basename } from "../platform/path.ts";
import { passageOf } from "../recall/passage.ts";
import {
  exactMatcher,
  namesFile,
  overturns,
  type Ranked,
  TalkRanking,
} from "../recall/rank_talk.ts";
import { type PassageKind, passagesOf } from "../recall/talk.ts";
import { codesAt, fileCode, type Row, rowsOf, TalkScan } from "../recall/talk_index.ts";
import { weightOf } from "../recall/term_weight.ts";
import { sessionLabel } from "../transcripts/project_sessions.ts";
import { eventAt, type IndexedSession, type Progress } from "../transcripts/session_index.ts";

export interface TalkRequest {
  question: string;
  /** From the project's root. */
  path?: string;
  /** In ms. */
  since?: number;
  until?: number;
  limit: number;
  progress?: Progress;
}

export interface TalkHit {
  /** What `show` opens. */
  reference: string;
  host: string;
  /** Who said it, or what kind of text it is. */
  speaker: string;
  at: string;
  /** The request that it came under. */
  task?: string;
  text: string;
  /** The reference of an earlier hit that this one seems to take back. */
  overturns?: string;
  isExact: boolean;
  isNote: boolean;
  /** How much of the question it has, from 0 to 1. */
  coverage: number;
}

const MOST_TERMS = 31;
const MOST_READ = 40;
const PASSAGE_BYTES = 620;

const SPEAKERS: Record<PassageKind, string> = {
  "user": "the user",
  "question": "the user",
  "reply": "the agent",
  "plan": "an approved plan",
  "summary": "a summary",
  "commit": "a commit",
  "lasting note": "a summary's lasting note",
  "edit": "an edit",
};

export function referenceTo(path: string, id: number): string {
  return `${sessionLabel(path)}@${hex32(id).slice(2)}`;
}

export interface Read extends Ranked {
  row: Row;
  text: string;
}

export class TalkSearch {
  readonly terms: string[];
  readonly scan: TalkScan;
  readonly ranking: TalkRanking;
  readonly weights: Map<string, number>;
  readonly isExact: (text: string) => boolean;
  /** The bit that an edit of the file has, and those that a mention of it has. */
  readonly #fileBits: { edit: number; mention: number };
  /** This session's present window is in the asker's context already. */
  readonly #present: { session: number; from: number };

  constructor(
    readonly sessions: readonly IndexedSession[],
    readonly request: TalkRequest,
    ownPath: string | undefined,
  ) {
    const { question, path = "" } = request;
    const name = termsOf(basename(path)).slice(-1);
    this.terms = [...new Set([...name, ...termsOf(question, true)])].slice(0, MOST_TERMS - 1);
    this.scan = new TalkScan(sessions.map(({ segment }) => segment), [
      ...this.terms.map(termCode),
      fileCode(path),
    ]);
    this.#fileBits = { edit: 1 << this.terms.length, mention: name.length };
    this.ranking = new TalkRanking(this.scan, this.terms);
    this.weights = new Map(
      this.terms.map((term, place) => [term, this.ranking.weights[place] ?? 0]),
    );
    this.isExact = exactMatcher(question);
    const session = sessions.findIndex(({ path }) => path === ownPath);
    const summary = rowsOf(sessions[session]?.segment ?? new Int32Array(), session).findLast((
      { kind },
    ) => kind === "summary");
    this.#present = { session, from: summary?.from ?? 0 };
  }

  /** The question's rare words that nobody ever said. */
  unheardWords(): string[] {
    const isUnheard = (term: string): boolean =>
      this.scan.frequencies[this.terms.indexOf(term)] === 0 && weightOf(term) > 1;
    return [...new Set(this.request.question.match(/[A-Za-z]\w{2,30}/g))].filter((word) => {
      const terms = termsOf(word, true);
      return terms.length === 1 && terms.every(isUnheard);
    }).slice(0, 3);
  }

  #isPast(place: number): boolean {
    return this.scan.sessions[place] !== this.#present.session ||
      this.scan.field(place, "from") < this.#present.from;
  }

  #isInRange = (place: number): boolean => {
    const { since = 0, until = Infinity } = this.request;
    const time = this.scan.field(place, "minute") * MINUTE;
    return time + MINUTE > since && time <= until && this.#isPast(place);
  };

  async #read({ place, score }: Ranked): Promise<Read | undefined> {
    const row = this.scan.row(place);
    const session = this.sessions[row.session];
    const event = session && await eventAt(session, row);
    const passage = event && passagesOf(event)[row.piece];
    return passage && { place, score, row, text: passage.text };
  }

  async #readAll(ranked: readonly Ranked[]): Promise<Read[]> {
    const all: Read[] = [];
    for (const each of ranked) {
      all.push(...[await this.#read(each)].filter((read) => read !== undefined));
    }
    return all;
  }

  #latest(most: number, isWanted: (place: number) => boolean): Ranked[] {
    return [...this.scan.starts.keys()].filter((place) => isWanted(place) && this.#isInRange(place))
      .map((place) => ({ place, score: this.scan.field(place, "minute") })).sort((a, b) =>
        b.score - a.score || b.place - a.place
      ).slice(0, most);
  }

  async candidates(): Promise<Read[]> {
    const { question, path, limit } = this.request;
    const { matches } = this.scan;
    const most = Math.max(MOST_READ, 2 * limit);
    const mentions = (place: number): boolean =>
      ((matches[place] ?? 0) & this.#fileBits.mention) === this.#fileBits.mention;
    const hasQuestion = termsOf(question, true).length > 0;
    const ranked = hasQuestion
      ? this.ranking.best(most, (place) => mentions(place) && this.#isInRange(place))
      // With only dates, what was asked for tells best what happened.
      : this.#latest(
        most,
        (place) =>
          path ? mentions(place) : question === "" && this.scan.field(place, "isPrompt") === 1,
      );
    const read = (await this.#readAll(ranked)).filter(({ text }) =>
      path === undefined || namesFile(text, path)
    );
    if (!hasQuestion) return read.map((each) => ({ ...each, score: 1 }));
    for (const each of read) {
      each.score *= this.isExact(each.text) ? 3 : 1;
    }
    return read.sort((a, b) => b.score - a.score);
  }

  /** The latest edit of the file in each of the sessions that changed it. */
  async edits(most: number): Promise<Read[]> {
    const { path } = this.request;
    if (path === undefined) return [];
    const read = await this.#readAll(
      this.#latest(
        MOST_READ,
        (place) => ((this.scan.matches[place] ?? 0) & this.#fileBits.edit) !== 0,
      ),
    );
    const bySession = Map.groupBy(
      read.filter(({ text }) => namesFile(text.replaceAll(" ", "_"), path.replaceAll(" ", "_"))),
      ({ row }) => row.session,
    );
    return [...bySession.values()].flatMap(([latest]) =>
      latest ? { ...latest, text: `changed ${path}` } : []
    ).slice(0, most);
  }

  /** The later passage that takes back what this one says, if any does. Dates do not limit it. */
  async reversalOf(hit: Read): Promise<Read | undefined> {
    const { matches, segments, sessions, starts } = this.scan;
    const codesOf = (place: number): Int32Array =>
      codesAt(segments[sessions[place] ?? 0] ?? new Int32Array(), starts[place] ?? 0);
    const [own, bits] = [new Set(codesOf(hit.place)), matches[hit.place] ?? 0];
    const later: Ranked[] = [];
    matches.forEach((other, place) => {
      if (
        (other & bits) === 0 || !this.scan.field(place, "isReversal") ||
        this.ranking.weightOf(other & bits) < this.ranking.weightOf(bits) / 3
      ) return;
      const isLater = sessions[place] === hit.row.session
        ? this.scan.field(place, "from") > hit.row.from
        : this.scan.field(place, "minute") > hit.row.minute;
      const codes = codesOf(place);
      const shared = codes.filter((code) => own.has(code)).length;
      // A copy of the passage takes nothing back.
      if (isLater && (shared < 0.9 * own.size || !hit.row.isReversal)) {
        later.push({ place, score: shared / Math.sqrt(codes.length) });
      }
    });
    const read = await this.#readAll(later.sort((a, b) => b.score - a.score).slice(0, 4));
    const asked = new Set(this.terms);
    return read.sort((a, b) => b.row.minute - a.row.minute).find(({ text }) =>
      overturns(text, hit.text, asked)
    );
  }

  /** For a question that was asked before: the best passage of the reply that it got. */
  async answerTo({ row, place, score }: Read): Promise<Read | undefined> {
    if (row.kind !== "question") return undefined;
    const worth = (at: number): number =>
      this.ranking.weightOf(this.scan.matches[at] ?? 0) / (1 + this.scan.field(at, "isInterim"));
    const [best] = [...this.scan.repliesAfter(place)].sort((a, b) => worth(b) - worth(a));
    return best === undefined ? undefined : await this.#read({ place: best, score });
  }

  async #taskOf({ place, row }: Read): Promise<string | undefined> {
    for (const at of this.scan.promptsBefore(place)) {
      if (this.scan.field(at, "id") === row.id) return undefined;
      if (this.scan.lengthAt(at) < 4) continue;
      const prompt = await this.#read({ place: at, score: 0 });
      return prompt && cutEnd(oneLine(prompt.text.replace(/^# (.*)[^]*/, "$1")), 60);
    }
    return undefined;
  }

  async hitOf(read: Read, overturns?: string): Promise<TalkHit> {
    const { row, place, text } = read;
    const { path = "", host = "" } = this.sessions[row.session] ?? {};
    const tidy = text
      .replaceAll("**", "").replace(/^#+ /gm, "").replace(
        /[ \t]{2,}/g,
        " ",
      ).replace(
        /-{4,}/g,
        "---",
      );
    return {
      reference: referenceTo(path, row.id),
      host,
      speaker: SPEAKERS[row.kind],
      at: new Date(row.minute * MINUTE).toISOString(),
      task: await this.#taskOf(read),
      text: passageOf(tidy, this.weights, PASSAGE_BYTES),
      overturns,
      isExact: this.isExact(text),
      isNote: row.kind === "lasting note",
      coverage: this.ranking.weightOf(this.scan.matches[place] ?? 0) /
        (this.ranking.weightOf(this.#fileBits.edit - 1) || 1),
    };
  }
}
