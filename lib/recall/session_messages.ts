/** Reading the messages of a past session from its transcript. */

import { withoutErased } from "../base/text/erased_words.ts";
import { eventsOfType, type SessionEvent } from "../session/events.ts";
import { failuresIn } from "../session/failures.ts";
import { type Interests, Recorder } from "../session/recorder.ts";
import type { SessionFile } from "../transcripts/catalog.ts";
import { linesOf } from "../transcripts/lines.ts";
import { firstRecord, SessionReader } from "../transcripts/read_session.ts";
import { type TranscriptFile, withTranscriptFile } from "../transcripts/transcript_file.ts";
import type { Locator } from "./passage.ts";
import { type Message, MESSAGE_TYPES, messageId, subagentsOwn } from "./session_passages.ts";

export interface ReadableSession extends SessionFile {
  /** Its name, if the host keeps that apart from the transcript. */
  name?: string;
  /** The offset from which a later session undid it. */
  undoneFrom?: number;
  /** The marks of the words that are not to be quoted. */
  erased: ReadonlySet<string>;
}

/** The offset of a message that is in no record. */
const NOWHERE = -1;

export function nameMessage(text: string): Message {
  return { type: "title", text, from: NOWHERE, to: NOWHERE };
}

/** The first record is read too, since it may set the scene. */
function readRange(
  file: TranscriptFile,
  { format, folder, parent }: SessionFile,
  from: number,
  to: number,
  interests: Interests,
): Recorder {
  const reader = new SessionReader(
    [format],
    new Recorder({ ...interests, isSubagents: parent !== undefined }),
  );
  reader.format = format;
  reader.recorder.folder = folder;
  if (from > 0 && format.baseOf) reader.take(firstRecord(file), 0);
  reader.takeLines(linesOf(file, from, to));
  return reader.finish();
}

/** It keeps its id, since stored references rely on that. */
function withoutErasedWords(message: Message, { erased }: ReadableSession): Message {
  if (erased.size === 0 || message.type === "edit") return message;
  const hide = (text: string): string => withoutErased(text, erased);
  const hidden = { ...message, text: hide(message.text), messageId: messageId(message) };
  if (hidden.type === "answer") hidden.question = hide(hidden.question);
  if (hidden.type === "rejection") hidden.of = hide(hidden.of);
  return hidden;
}

function messagesAmong(events: readonly SessionEvent[], session: ReadableSession): Message[] {
  events.forEach((event, index) => {
    // Some hosts do not say whether a reply is the last of its turn.
    if (event.type === "reply" && events[index + 1]?.type === "toolCall") event.isInterim = true;
  });
  const messages = eventsOfType(events, ...MESSAGE_TYPES).map((message) =>
    withoutErasedWords(message, session)
  );
  return session.parent ? subagentsOwn(messages) : messages;
}

/** The messages in some of a file's records. */
export function readMessages(
  file: TranscriptFile,
  session: ReadableSession,
  from: number,
  to: number,
): { messages: Message[]; needsEarlier: boolean } {
  const { events, needsEarlier } = readRange(file, session, from, to, {
    types: [...MESSAGE_TYPES, "toolCall"],
    keepsLines: true,
  });
  return {
    messages: messagesAmong(events, session).filter((message) => message.from >= from),
    needsEarlier,
  };
}

/** `undefined` if the transcript has changed since it was indexed. */
export async function messageAt(
  session: ReadableSession,
  { from, to, id }: Required<Locator>,
): Promise<Message | undefined> {
  if (from === NOWHERE) return nameMessage(session.name ?? "");
  return await withTranscriptFile(session.path, (file) => {
    const { messages } = readMessages(file, session, from, to + 1);
    return messages.find((message) => messageId(message) === id);
  }).catch(() => undefined);
}

/** All its messages, with its failed commands among them, and its calls of tools. */
export function readAllMessages(
  session: ReadableSession,
): Promise<{ messages: Message[]; events: SessionEvent[] }> {
  return withTranscriptFile(session.path, (file) => {
    const { events } = readRange(file, session, 0, session.undoneFrom ?? file.size, {
      inputOf: /./,
    });
    const name = session.name ? [nameMessage(session.name)] : [];
    const failures = failuresIn(events).map((failure) => withoutErasedWords(failure, session));
    const messages = [...name, ...messagesAmong(events, session), ...failures];
    return { messages: messages.sort((a, b) => a.from - b.from), events };
  });
}
