/** A quotation from a past session, with the turns around it. */

import { ThinkError } from "../base/error.ts";
import { maskCredentials } from "../base/text/credentials.ts";
import { cutMiddle } from "../base/text/shorten.ts";
import type { Workspace } from "../store/workspace.ts";
import { readsTranscripts } from "../transcripts/known_paths.ts";
import { sessionLabel } from "../transcripts/project_sessions.ts";
import { withTranscriptFile } from "../transcripts/transcript_file.ts";
import { PassageIndex } from "./segment.ts";
import { type IndexedSession, indexSessions, readMessages } from "./session_index.ts";
import { type Message, messageId, roleOf, textOf } from "./session_passages.ts";
import { referenceTo } from "./session_search.ts";

export interface Turn {
  speaker: Message["type"] | "script";
  at: string | undefined;
  /** The agent's question, if the turn is the user's answer to one. */
  asked?: string;
  text: string;
  isHit?: true;
}

const TURNS_EACH_WAY = 3;
const BYTES = { hit: 9000, other: 1000 };

function turnOf(message: Message, isHit: boolean): Turn {
  const question = message.type === "answer" ? maskCredentials(message.question).text : undefined;
  return {
    speaker: roleOf(message) === "script" ? "script" : message.type,
    at: message.at,
    asked: question && cutMiddle(question, BYTES.other),
    text: cutMiddle(textOf(message), isHit ? BYTES.hit : BYTES.other),
    isHit: isHit || undefined,
  };
}

/** The session's messages, as far as its index has them: a later session may have undone the rest. */
async function messagesOf(session: IndexedSession): Promise<Message[]> {
  const index = new PassageIndex([session]);
  const end = index.count > 0 ? index.locator(index.count - 1).to : 0;
  const { messages } = await withTranscriptFile(
    session.path,
    (file) => readMessages(file, session.format, 0, file.size),
  );
  return messages.filter(({ to }) => to <= end);
}

export async function turnsAround(workspace: Workspace, reference: string): Promise<Turn[]> {
  for (const session of await indexSessions(workspace)) {
    if (!reference.startsWith(sessionLabel(session.path))) continue;
    const isHit = (message: Message): boolean =>
      referenceTo(session.path, messageId(message)) === reference;
    const messages = (await messagesOf(session)).filter((message) =>
      message.type !== "edit" || isHit(message)
    );
    const hitIndex = messages.findIndex(isHit);
    if (hitIndex < 0) continue;
    const promptIndex = messages.slice(0, hitIndex).findLastIndex(({ type }) =>
      type === "user" || type === "plan"
    );
    return messages.flatMap((message, index) => {
      const isShown = index === promptIndex || Math.abs(index - hitIndex) <= TURNS_EACH_WAY;
      return isShown ? turnOf(message, index === hitIndex) : [];
    });
  }
  throw new ThinkError(
    readsTranscripts(workspace.places)
      ? `no session of this project has ${reference}: its host may have deleted it`
      : `cannot open ${reference}: reading transcripts is turned off`,
    { do: "askAgain" },
  );
}
