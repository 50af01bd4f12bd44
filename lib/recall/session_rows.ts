/** What a list says of each past session. The index says where to look, and only those records are read. */

import { oneLine } from "../base/text/safe.ts";
import { ownWords } from "../session/user_words.ts";
import type { Role } from "./passage.ts";
import { PassageIndex } from "./segment.ts";
import type { IndexedSession } from "./session_index.ts";
import { messageAt } from "./session_messages.ts";
import { textOf } from "./session_passages.ts";
import { namesTask } from "./tasks.ts";
import { titleOf } from "./quotation.ts";

/** A session has several files if it was rewound into a new one, or had subagents. */
export interface PastSession {
  /** The latest of its own files. */
  file: IndexedSession;
  /** Its own, oldest first, and then its subagents'. */
  files: IndexedSession[];
  startedAt: string;
  endedAt: string;
  isScripted: boolean;
}

export interface LastMessage {
  role: Role;
  text: string;
  /** The agent went on working after it, or meant to. */
  isMidWork: boolean;
  path: string;
  id: number;
}

export interface SessionRow {
  session: string;
  host: string;
  startedAt: string;
  endedAt: string;
  branch: string | null;
  title: string;
  pullRequests: number[];
  commits: number;
  transcript: string;
  reopen: string;
}

const TITLE_BYTES = 140;
/** So many requests are tried, to find one that is more than a paste or a bare word. */
const MOST_REQUESTS_TRIED = 3;
const SPOKEN: readonly Role[] = ["user", "script", "reply", "stop"];

/** The sessions in which something was asked, latest first. */
export function pastSessions(indexed: readonly IndexedSession[]): PastSession[] {
  return [...Map.groupBy(indexed, ({ owner }) => owner).values()].flatMap((all) => {
    const own = all.filter(({ parent }) => !parent).sort((a, b) =>
      a.startedAt < b.startedAt ? -1 : 1
    );
    const [first, file] = [own[0], own.at(-1)];
    if (!first || !file || own.every(({ askedBy }) => !askedBy)) return [];
    return {
      file,
      files: own.concat(all.filter(({ parent }) => parent)),
      startedAt: first.startedAt,
      endedAt: file.endedAt,
      isScripted: own.every(({ askedBy }) => askedBy !== "user"),
    };
  }).sort((a, b) => a.endedAt < b.endedAt ? 1 : -1);
}

/** One session's passages, with a way to read each one's whole message. */
export class SessionFacts {
  readonly #index: PassageIndex<IndexedSession>;

  constructor(readonly session: PastSession) {
    this.#index = new PassageIndex(session.files);
  }

  async #text(passage: number | undefined): Promise<string | undefined> {
    if (passage === undefined) return undefined;
    const message = await messageAt(this.#index.source(passage), this.#index.locator(passage));
    return message && textOf(message);
  }

  /** The first passage of each message of these kinds. */
  #messages(...roles: Role[]): number[] {
    const index = this.#index;
    return index.filter((passage) =>
      roles.includes(index.role(passage)) && index.locator(passage).piece === 0
    );
  }

  async #title(): Promise<string> {
    const index = this.#index;
    const name = this.session.file.name ?? await this.#text(this.#messages("title").at(-1));
    if (name) return titleOf(name, TITLE_BYTES);
    const requests = index.filter((passage) => index.opensTask(passage));
    for (const request of requests.slice(0, MOST_REQUESTS_TRIED)) {
      const text = ownWords(await this.#text(request) ?? "");
      if (text) return titleOf(text, TITLE_BYTES);
    }
    const fallback = requests.find((request) => namesTask(index, request)) ?? requests[0];
    return titleOf(await this.#text(fallback) ?? "", TITLE_BYTES);
  }

  async branch(): Promise<string | undefined> {
    const branch = await this.#text(this.#messages("branch").at(-1));
    return branch && oneLine(branch);
  }

  async row(): Promise<SessionRow> {
    const { file: { id, host, path, format }, startedAt, endedAt } = this.session;
    const addresses = await Promise.all(
      this.#messages("pull request").map((passage) => this.#text(passage)),
    );
    return {
      session: id,
      host,
      startedAt,
      endedAt,
      branch: await this.branch() ?? null,
      title: await this.#title(),
      pullRequests: [
        ...new Set(addresses.map((address) => Number(address?.split("/").at(-1))).filter(Boolean)),
      ],
      commits: this.#messages("commit").length,
      transcript: path,
      reopen: format.history?.reopen(id) ?? "",
    };
  }

  async lastMessage(): Promise<LastMessage | undefined> {
    const index = this.#index;
    const last = this.#messages(...SPOKEN).at(-1);
    const text = await this.#text(last);
    if (last === undefined || text === undefined) return undefined;
    return {
      role: index.role(last),
      text,
      isMidWork: index.isAside(last),
      path: index.source(last).path,
      id: index.locator(last).id,
    };
  }
}
