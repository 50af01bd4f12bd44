/** A quotation from a past session, with the turns around it. */

import { ThinkError } from "../base/error.ts";
import { hex32 } from "../base/hash.ts";
import { maskCredentials } from "../base/text/credentials.ts";
import { cutMiddle } from "../base/text/shorten.ts";
import type { Workspace } from "../store/workspace.ts";
import { readsTranscripts } from "../transcripts/known_paths.ts";
import { withTranscriptFile } from "../transcripts/transcript_file.ts";
import { indexChains } from "./chain_index.ts";
import { type Correction, correctionsOf, readCorrections } from "./corrections.ts";
import { referenceTo, sessionLabel } from "./reference.ts";
import { PassageIndex } from "./segment.ts";
import { type IndexedSession, indexSessions, nameMessage, readMessages } from "./session_index.ts";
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

/** The session's messages, as far as its index has them: a later session may have undone the rest. */
async function messagesOf(session: IndexedSession): Promise<Message[]> {
  const index = new PassageIndex([session]);
  const end = index.count > 0 ? index.locator(index.count - 1).to : 0;
  const { messages } = await withTranscriptFile(
    session.path,
    (file) => readMessages(file, session, 0, file.size),
  );
  return [
    ...session.name ? [nameMessage(session.name)] : [],
    ...messages.filter(({ to }) => to <= end),
  ];
}

/** A person may name a message of another project, as `recall --all` does. */
async function find(workspace: Workspace, reference: string): Promise<Found> {
  for (const all of workspace.isAgent ? [false] : [false, true]) {
    const isWanted = (path: string): boolean => reference.startsWith(sessionLabel(path));
    for (const file of await indexSessions(workspace, { all, isWanted })) {
      const messages = await messagesOf(file);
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

/** What a link stores to know the message again. It fails if there is no such quotation. */
export async function identifyQuotation(
  workspace: Workspace,
  reference: string,
): Promise<string | undefined> {
  const { hit } = await find(workspace, reference);
  return textOf(hit).length >= LEAST_UNIQUE_CHARACTERS ? hex32(messageId(hit)) : undefined;
}

export async function openQuotation(
  workspace: Workspace,
  reference: string,
): Promise<OpenedQuotation> {
  const { file, messages, hit } = await find(workspace, reference);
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
