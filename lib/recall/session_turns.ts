/** A quotation from a past session, with the turns around it. */

import { ThinkError } from "../base/error.ts";
import { hex32 } from "../base/hash.ts";
import { maskCredentials } from "../base/text/credentials.ts";
import { cutMiddle } from "../base/text/shorten.ts";
import type { QuotationLink } from "../chain/quoted.ts";
import type { Workspace } from "../store/workspace.ts";
import { readsTranscripts } from "../transcripts/known_paths.ts";
import { indexChains } from "./chain_index.ts";
import { type Correction, correctionsOf, readCorrections } from "./corrections.ts";
import { referenceTo, sessionLabel } from "./reference.ts";
import { type IndexedSession, indexSessions } from "./session_index.ts";
import { readAllMessages } from "./session_messages.ts";
import { type Message, messageId, roleOf, textOf } from "./session_passages.ts";

export interface Turn {
  speaker: Message["type"] | "script";
  at: string | undefined;
  /** The agent's question, if the turn is the user's answer to one. */
  asked?: string;
  text: string;
  isHit?: true;
  corrections?: Correction[];
}

export interface OpenedQuotation {
  /** The host's own id. */
  session: string;
  host: string;
  branch?: string;
  reopen?: string;
  turns: Turn[];
}

export interface CitedQuotation extends QuotationLink {
  session: string;
  at: string;
}

interface Found {
  file: IndexedSession;
  messages: Message[];
  hit: Message;
}

const TURNS_EACH_WAY = 3;
const BYTES = { hit: 9000, other: 1000 };
/** A shorter message, such as "Done.", may have been said again of something else. */
const LEAST_UNIQUE_CHARACTERS = 80;
/** These are shown only if they are what was asked for. */
const NOT_TALK: readonly Message["type"][] = [
  "edit",
  "title",
  "branch",
  "pullRequest",
  "assignment",
  "failure",
];

function turnOf(message: Message, isHit: boolean, corrections: Correction[]): Turn {
  const question = message.type === "answer" ? maskCredentials(message.question).text : undefined;
  return {
    speaker: roleOf(message) === "script" ? "script" : message.type,
    at: message.at,
    asked: question && cutMiddle(question, BYTES.other),
    text: cutMiddle(textOf(message), isHit ? BYTES.hit : BYTES.other),
    isHit: isHit || undefined,
    corrections: corrections.length > 0 ? corrections : undefined,
  };
}

/** A person may name a message of another project, as `recall --all` does. */
export async function findQuotation(
  workspace: Workspace,
  reference: string,
  scope?: "inProject",
): Promise<Found> {
  for (const all of workspace.isAgent || scope ? [false] : [false, true]) {
    const isWanted = (path: string): boolean => reference.startsWith(sessionLabel(path));
    for (const file of await indexSessions(workspace, { all, isWanted })) {
      const { messages } = await readAllMessages(file);
      const hit = messages.find((message) =>
        referenceTo(file.path, messageId(message)) === reference
      );
      if (hit) return { file, messages, hit };
    }
  }
  throw new ThinkError(
    readsTranscripts(workspace.places)
      ? `no session of this project has ${reference}: it may be deleted or forgotten`
      : `cannot open ${reference}: reading transcripts is turned off`,
    { do: "askAgain" },
  );
}

export async function citeQuotation(
  workspace: Workspace,
  link: QuotationLink,
): Promise<CitedQuotation> {
  const { file, hit } = await findQuotation(workspace, link.reference, "inProject");
  const message = textOf(hit).length >= LEAST_UNIQUE_CHARACTERS ? hex32(messageId(hit)) : undefined;
  return { ...link, message, session: file.owner, at: hit.at ?? file.endedAt };
}

export async function openQuotation(
  workspace: Workspace,
  reference: string,
): Promise<OpenedQuotation> {
  const { file, messages, hit } = await findQuotation(workspace, reference);
  const known = await readCorrections(await indexChains(workspace, false));
  const talk = messages.filter((message) => message === hit || !NOT_TALK.includes(message.type));
  const hitIndex = talk.indexOf(hit);
  const request = talk.slice(0, hitIndex).findLast(({ type }) =>
    type === "user" || type === "plan"
  );
  const shown = talk.filter((message, index) =>
    message === request || Math.abs(index - hitIndex) <= TURNS_EACH_WAY
  );
  const branch = messages.findLast(({ type, from }) => type === "branch" && from <= hit.to);
  return {
    session: file.owner,
    host: file.host,
    branch: branch && textOf(branch),
    reopen: file.format.history?.reopen(file.owner),
    turns: shown.map((message) =>
      turnOf(message, message === hit, correctionsOf(known, file.path, messageId(message)))
    ),
  };
}
