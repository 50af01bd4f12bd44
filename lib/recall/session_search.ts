/** Choosing the passages of past sessions that answer a question. They are read from the transcripts, and masked. */

import { hex32 } from "../base/hash.ts";
import { oneLine } from "../base/text/safe.ts";
import { cutEnd, cutMiddle } from "../base/text/shorten.ts";
import { termsOf } from "../base/text/terms.ts";
import type { Workspace } from "../store/workspace.ts";
import { transcriptOf } from "../transcripts/known_paths.ts";
import { sessionLabel } from "../transcripts/project_sessions.ts";
import { excerptOf } from "./excerpt.ts";
import type { Passage, Role } from "./passage.ts";
import { flattened, type Question } from "./question.ts";
import { RARITY, rarityOf } from "./rarity.ts";
import { type LoadedPassage, Search } from "./search.ts";
import { type IndexedSession, indexSessions, type Progress } from "./session_index.ts";

export interface Quotation {
  /** What `show` opens. */
  reference: string;
  host: string;
  /** Who said it, or what kind of text it is. */
  speaker: string;
  at: string;
  /** The request that it came under. */
  task?: string;
  /** The agent's question, if it is the user's answer to one. */
  asked?: string;
  text: string;
  /** Whether it holds the question word for word. */
  isExact: boolean;
}

type SessionSearch = Search<Passage, IndexedSession>;
type Hit = LoadedPassage<Passage>;

const BYTES = { excerpt: 620, task: 60, question: 200 };
/** So many passages are read, in case a later one holds the question word for word. */
const MOST_READ = 40;
/** A hit that scores less than this share of the best has only a stray word of the question. */
const LEAST_SHARE_OF_BEST = 0.3;
/** A session's further hits wait until the other sessions have had their turn. */
const MOST_AT_ONCE = 5;
/** A prompt with fewer terms, such as "go on", names no task. */
const LEAST_TASK_TERMS = 4;
/** Where a file is asked about, its edits follow this many of the best hits. */
const HITS_BEFORE_EDITS = 2;
const MOST_UNHEARD_WORDS = 3;

const SPEAKERS: Partial<Record<Role, string>> = {
  "user": "the user",
  "script": "a headless run's prompt",
  "reply": "the agent",
  "plan": "an approved plan",
  "summary": "a summary",
  "commit": "a commit",
  "lasting note": "a summary's lasting note",
  "edit": "an edit",
};

export function referenceTo(path: string, messageId: number): string {
  return `${sessionLabel(path)}@${hex32(messageId).slice(2)}`;
}

/** Returns a test of whether a passage is news to the asker, who has its own present window in context. */
function pastOf(
  { index }: SessionSearch,
  ownPath: string | undefined,
): (passage: number) => boolean {
  const isOwn = (passage: number): boolean => index.source(passage).path === ownPath;
  const summary = index.filter((passage) => isOwn(passage) && index.role(passage) === "summary").at(
    -1,
  );
  const windowStart = summary === undefined ? 0 : index.locator(summary).from;
  return (passage) => !isOwn(passage) || index.locator(passage).from < windowStart;
}

/** The best passage of the reply that a prompt got. Of two alike, the earlier. */
async function answerTo(
  search: SessionSearch,
  { passageIndex, score }: Hit,
): Promise<Hit | undefined> {
  const { index, ranking } = search;
  const source = index.sourceIndex(passageIndex);
  const replies: number[] = [];
  for (
    let next = passageIndex + 1;
    index.sourceIndex(next) === source && !index.opensTask(next);
    next++
  ) {
    if (index.role(next) === "reply") replies.push(next);
  }
  const finalReplies = replies.filter((reply) => !index.isAside(reply));
  const weightOf = (reply: number): number => ranking.weightOf(ranking.matches[reply] ?? 0);
  const [best] = (finalReplies.length > 0 ? finalReplies : replies).sort((a, b) =>
    weightOf(b) - weightOf(a)
  );
  return best === undefined ? undefined : await search.load({ passageIndex: best, score });
}

/** A question that was asked before is followed by its answer, and a text that was repeated is given once. */
async function withAnswers(
  search: SessionSearch,
  hits: readonly Hit[],
  most: number,
): Promise<Hit[]> {
  const byText = new Map<string, Hit>();
  for (const hit of hits) {
    if (byText.size >= most) break;
    const { role, text } = hit.passage;
    const isPrompt = role === "user" || role === "script";
    const needsAnswer = isPrompt && search.asked.question !== "" &&
      (hit.isExact || /[?？]$/.test(text));
    const answer = needsAnswer ? await answerTo(search, hit) : undefined;
    for (const each of answer ? [hit, answer] : [hit]) {
      const key = flattened(`${each.passage.respondsTo} ${each.passage.text}`);
      if (!byText.has(key)) byText.set(key, each);
    }
  }
  return [...byText.values()];
}

function withSessionsInTurn({ index }: SessionSearch, hits: readonly Hit[]): Hit[] {
  const bySession = Map.groupBy(hits, ({ passageIndex }) => index.sourceIndex(passageIndex));
  const waiting = [...bySession.values()].flatMap((own) => own.slice(MOST_AT_ONCE));
  return hits.toSorted((a, b) => Number(waiting.includes(a)) - Number(waiting.includes(b)));
}

/** The latest edit of the file in each of the sessions that changed it. */
async function editsOfFile(
  search: SessionSearch,
  isPast: (passage: number) => boolean,
): Promise<Hit[]> {
  const { index, asked: { path } } = search;
  if (path === undefined) return [];
  const edits = await search.latest(
    MOST_READ,
    (passage) => index.role(passage) === "edit" && isPast(passage),
  );
  const bySession = Map.groupBy(edits, ({ passageIndex }) => index.sourceIndex(passageIndex));
  return [...bySession.values()].flatMap(([latest]) =>
    latest ? { ...latest, passage: { ...latest.passage, text: `changed ${path}` } } : []
  );
}

async function taskOf(
  search: SessionSearch,
  { passageIndex, passage }: Hit,
): Promise<string | undefined> {
  const { index } = search;
  const source = index.sourceIndex(passageIndex);
  for (let earlier = passageIndex; index.sourceIndex(earlier) === source; earlier--) {
    if (!index.opensTask(earlier)) continue;
    if (index.locator(earlier).id === passage.id) return undefined;
    if (index.length(earlier) < LEAST_TASK_TERMS) continue;
    const prompt = await search.load({ passageIndex: earlier, score: 0 });
    const title = prompt?.passage.text.replace(/^# (.*)[^]*/, "$1");
    return title && cutEnd(oneLine(title), BYTES.task);
  }
  return undefined;
}

/** Markdown's bold type and padding cost bytes and say nothing on one line. */
function withoutLayout(text: string): string {
  return text.replace(/(?<![\w(*])\*\*(\w[^*\n]*)\*\*(?!\w)/g, "$1").replace(/[ \t]{2,}/g, " ")
    .replace(
      /-{4,}/g,
      "---",
    );
}

async function quotationOf(search: SessionSearch, hit: Hit): Promise<Quotation> {
  const { passageIndex, passage: { role, text, respondsTo }, isExact } = hit;
  const { path, host } = search.index.source(passageIndex);
  return {
    reference: referenceTo(path, search.index.locator(passageIndex).id),
    host,
    speaker: SPEAKERS[role] ?? role,
    at: new Date(search.index.time(passageIndex)).toISOString(),
    task: await taskOf(search, hit),
    asked: respondsTo && cutMiddle(oneLine(respondsTo), BYTES.question),
    text: excerptOf(withoutLayout(text), search.weights, BYTES.excerpt),
    isExact,
  };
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
  workspace: Workspace,
  asked: Question & { limit: number; progress?: Progress },
): Promise<{ quotations: Quotation[]; unheard: string[] }> {
  const search: SessionSearch = new Search(await indexSessions(workspace, asked.progress), asked);
  const { index } = search;
  const isPast = pastOf(search, transcriptOf(workspace.places, workspace.session.key));
  // With only dates, what was asked for tells best what happened.
  const isDatesOnly = asked.question === "" && asked.path === undefined;
  const found = await search.best(
    Math.max(MOST_READ, 2 * asked.limit),
    (passage) =>
      isPast(passage) && (isDatesOnly ? index.opensTask(passage) : index.role(passage) !== "edit"),
  );
  const bestScore = Math.max(...found.map(({ score }) => score));
  const near = found.filter(({ score, isExact }) =>
    isExact || score >= LEAST_SHARE_OF_BEST * bestScore
  );
  const hits = await withAnswers(search, withSessionsInTurn(search, near), asked.limit);
  const edits = await editsOfFile(search, isPast);
  hits.splice(HITS_BEFORE_EDITS, 0, ...edits.slice(0, asked.limit / 2));
  const quotations = await Promise.all(hits.map((hit) => quotationOf(search, hit)));
  return { quotations, unheard: unheardWords(search) };
}
