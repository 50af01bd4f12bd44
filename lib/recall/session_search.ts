/** Choosing the passages of past sessions that answer a question. They are read from the transcripts, and masked. */

import { termsOf } from "../base/text/terms.ts";
import { productsNamed } from "./origin.ts";
import { ROLE_WEIGHTS } from "./passage.ts";
import { flattened, type Question } from "./question.ts";
import { type Hit, hitsAt, type SessionSearch } from "./quotation.ts";
import { RARITY, rarityOf } from "./rarity.ts";
import { interleaved, Search } from "./search.ts";
import type { PassageIndex } from "./segment.ts";
import type { IndexedSession } from "./session_index.ts";
import { bestReply, repliesAfter, walk } from "./tasks.ts";

type Filter = (passage: number) => boolean;

/** So many passages are read, in case a later one holds the question word for word. */
const MOST_READ = 40;
/** A hit that scores less than this share of the best has only a stray word of the question. */
const LEAST_SHARE_OF_BEST = 0.3;
/** A session's further hits wait until the other sessions have had their turn. */
const MOST_AT_ONCE = 5;
/** Where a file is asked about, its edits follow this many of the best hits. */
const HITS_BEFORE_EDITS = 2;
const MOST_UNHEARD_WORDS = 3;

/** Returns a test of whether a passage is outside the asker's present window, and so may be news to it. */
function outsideOwnWindow(index: PassageIndex<IndexedSession>): Filter {
  const isOwn: Filter = (passage) => index.source(passage).isOwn;
  const summary = index.filter((passage) => isOwn(passage) && index.role(passage) === "summary").at(
    -1,
  );
  if (summary === undefined) return (passage) => !isOwn(passage);
  const isBeforeSummary: Filter = (passage) =>
    index.source(passage) === index.source(summary)
      ? index.locator(passage).from < index.locator(summary).from
      : index.time(passage) <= index.time(summary);
  return (passage) => !isOwn(passage) || isBeforeSummary(passage);
}

/** What a hit says little without: for a question its answer, and for a session's name what came of it. */
function sequelTo(
  { search, passageIndex, passage: { role, text }, isExact }: Hit,
): (number | undefined)[] {
  const { index, ranking, asked } = search;
  const answerTo = (request: number): number | undefined =>
    bestReply(
      index,
      repliesAfter(index, request),
      (reply) => ranking.weightOf(ranking.matches[reply] ?? 0),
    );
  if (role === "title") {
    const start = [...walk(index, passageIndex, -1)].at(-1) ?? passageIndex;
    const request = [...walk(index, start, 1)].find((passage) => index.opensTask(passage));
    return request === undefined ? [] : [request, answerTo(request)];
  }
  const isPrompt = role === "user" || role === "script";
  const needsAnswer = isPrompt && asked.question !== "" && (isExact || /[?？]$/.test(text));
  return needsAnswer ? [answerTo(passageIndex)] : [];
}

function withSessionsInTurn(hits: readonly Hit[]): Hit[] {
  const bySession = Map.groupBy(
    hits,
    ({ search, passageIndex }) => search.index.source(passageIndex).owner,
  );
  const waiting = [...bySession.values()].flatMap((own) => own.slice(MOST_AT_ONCE));
  return hits.toSorted((a, b) => Number(waiting.includes(a)) - Number(waiting.includes(b)));
}

async function bestHits(search: SessionSearch, limit: number, isPast: Filter): Promise<Hit[]> {
  const { index, asked } = search;
  // With only dates, what was asked for tells best what happened.
  const isDatesOnly = asked.question === "" && asked.path === undefined;
  const isSaid: Filter = (passage) =>
    isDatesOnly ? index.opensTask(passage) : ROLE_WEIGHTS[index.role(passage)] > 0;
  const found = await search.best(
    Math.max(MOST_READ, 2 * limit),
    (passage) => isPast(passage) && isSaid(passage),
  );
  const bestScore = Math.max(...found.map(({ score }) => score));
  const near = found.filter(({ score, isExact }) =>
    isExact || score >= LEAST_SHARE_OF_BEST * bestScore
  );
  return withSessionsInTurn(near.map((hit) => ({ ...hit, search })));
}

/** A text that was repeated is given once. */
async function withSequels(hits: readonly Hit[], most: number): Promise<Hit[]> {
  const byText = new Map<string, Hit>();
  for (const hit of hits) {
    if (byText.size >= most) break;
    for (const each of [hit, ...await hitsAt(hit.search, sequelTo(hit))]) {
      const key = flattened(`${each.passage.respondsTo} ${each.passage.text}`);
      if (!byText.has(key)) byText.set(key, each);
    }
  }
  return [...byText.values()];
}

/** The latest edit of the file in each of the sessions that changed it. */
async function editsOfFile(search: SessionSearch, most: number, isPast: Filter): Promise<Hit[]> {
  if (search.asked.path === undefined) return [];
  const isWanted: Filter = (passage) =>
    search.index.role(passage) === "edit" && search.isInRange(passage) && isPast(passage);
  return (await search.latest(most, isWanted, "oneEach")).map((hit) => ({ ...hit, search }));
}

/** The question's rare words that nobody ever said. */
function unheardWords({ asked, ranking }: SessionSearch): string[] {
  const words = [...new Set(asked.question.match(/[A-Za-z]\w{2,30}/g))];
  return words.filter((word) => {
    const [term = "", otherTerm] = termsOf(word, true);
    const frequency = ranking.frequencies[ranking.terms.indexOf(term)];
    return otherTerm === undefined && frequency === 0 && rarityOf(term) > RARITY.unknown;
  }).slice(0, MOST_UNHEARD_WORDS);
}

export async function searchSessions(
  index: PassageIndex<IndexedSession>,
  asked: Question,
  limit: number,
): Promise<{ hits: Hit[]; unheard: string[] }> {
  const first: SessionSearch = new Search(index, asked);
  const others = (asked.wordings ?? []).map((question): SessionSearch =>
    new Search(index, { ...asked, question })
  );
  const isPast = outsideOwnWindow(index);
  const found = await Promise.all(
    [first, ...others].map((search) => bestHits(search, limit, isPast)),
  );
  const products = await productsNamed(first);
  const hits = await withSequels(products.concat(interleaved(found)), limit);
  // An edit is no answer to a question.
  const isAnswerless = asked.question !== "" && hits.length === 0;
  const edits = isAnswerless ? [] : await editsOfFile(first, Math.ceil(limit / 2), isPast);
  const unheard = products.length > 0 ? [] : unheardWords(first);
  return { hits: hits.toSpliced(HITS_BEFORE_EDITS, 0, ...edits), unheard };
}
