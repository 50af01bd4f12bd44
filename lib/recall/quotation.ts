/** A passage of a past session as it is shown: who said it, when, on what, and what has corrected it since. */

import { oneLine } from "../base/text/safe.ts";
import { cutEnd, cutMiddle } from "../base/text/shorten.ts";
import { type Correction, correctionsOf } from "./corrections.ts";
import { excerptOf } from "./excerpt.ts";
import type { Passage, Role } from "./passage.ts";
import { referenceTo } from "./reference.ts";
import type { LoadedPassage, Search } from "./search.ts";
import type { IndexedSession } from "./session_index.ts";
import { namesTask, requestsBehind } from "./tasks.ts";

export interface Quotation {
  /** What `show` opens. */
  reference: string;
  /** The host's own id. */
  session: string;
  host: string;
  /** Who said it, or what kind of text it is. */
  speaker: string;
  at: string;
  /** The request that it came under. */
  task?: string;
  /** The agent's question, if it is the user's answer to one. */
  asked?: string;
  text: string;
  corrections?: Correction[];
  /** Whether it holds the question word for word. */
  isExact: boolean;
}

export type SessionSearch = Search<Passage, IndexedSession>;

/** A passage, with the search that found it. */
export type Hit = LoadedPassage<Passage> & { search: SessionSearch };

const BYTES = { excerpt: 620, task: 60, question: 200 };

const SPEAKERS: Partial<Record<Role, string>> = {
  "user": "the user",
  "script": "a headless run's prompt",
  "reply": "the agent",
  "report": "a subagent's report",
  "plan": "an approved plan",
  "summary": "a summary",
  "commit": "a commit",
  "pull request": "a pull request",
  "title": "the session's name",
  "lasting note": "a summary's lasting note",
  "edit": "an edit",
};

/** The passages that can still be read. */
export async function hitsAt(
  search: SessionSearch,
  passages: readonly (number | undefined)[],
): Promise<Hit[]> {
  const loaded = await Promise.all(
    passages.map((passage) => passage === undefined ? undefined : search.load(passage)),
  );
  return loaded.flatMap((hit) => hit ? { ...hit, search } : []);
}

/** A request in one line. A plan goes by its heading. */
export function titleOf(request: string, maxBytes: number): string {
  return cutEnd(oneLine(request.replace(/^# (.*)[^]*/, "$1")), maxBytes);
}

async function taskOf({ search, passageIndex, passage }: Hit): Promise<string | undefined> {
  const { index } = search;
  const requests = requestsBehind(index, passageIndex);
  const [request] = requests;
  const isRequest = requests.some((other) => index.locator(other).id === passage.id);
  if (request === undefined || isRequest || !namesTask(index, request)) return undefined;
  const loaded = await search.load(request);
  return loaded && titleOf(loaded.passage.text, BYTES.task);
}

/** Markdown's bold type and padding cost bytes and say nothing on one line. */
export function withoutLayout(text: string): string {
  return text
    .replace(/(?<![\w(*])\*\*(\w[^*\n]*)\*\*(?!\w)/g, "$1")
    .replace(/[ \t]{2,}/g, " ")
    .replace(/-{4,}/g, "---");
}

export async function quotationOf(hit: Hit, known: readonly Correction[]): Promise<Quotation> {
  const { search, passageIndex, passage: { role, text, respondsTo }, isExact } = hit;
  const { path, host, owner } = search.index.source(passageIndex);
  const { id } = search.index.locator(passageIndex);
  const corrections = correctionsOf(known, path, id);
  return {
    reference: referenceTo(path, id),
    session: owner,
    host,
    speaker: SPEAKERS[role] ?? role,
    at: new Date(search.index.time(passageIndex)).toISOString(),
    task: await taskOf(hit),
    asked: respondsTo && cutMiddle(oneLine(respondsTo), BYTES.question),
    text: role === "edit"
      ? `changed ${oneLine(text)}`
      : excerptOf(withoutLayout(text), search.weights, BYTES.excerpt),
    corrections: corrections.length > 0 ? corrections : undefined,
    isExact,
  };
}
