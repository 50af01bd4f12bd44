/** Telling the writers of a record apart, with no user or host name. */
import type { Event } from "./event.ts";

/** `by` is a digest of the session's id, or one of the two below. Format 1 did not record it. */
export type Writer = Pick<Event, "by" | "author">;

/** A writer with no session id: at a terminal, or through an MCP server. */
export const UNIDENTIFIED = "unidentified";
export const MCP_CLIENT = "mcp";

export function isImported({ imported, source }: Pick<Event, "imported" | "source">): boolean {
  return imported === true || source !== undefined;
}

/** Equal for two events of one writer. Only a name tells the unidentified apart. */
export function writerKey({ by = "", author }: Writer): string {
  return by === UNIDENTIFIED && author ? `${by} ${author}` : by;
}

export function sessionName(by: string | undefined): string {
  if (by === undefined) return "unrecorded";
  if (by === MCP_CLIENT) return `${UNIDENTIFIED} MCP client`;
  return by === UNIDENTIFIED ? by : `session ${by.slice(0, 4)}`;
}

export function writerName({ by, author }: Writer): string {
  return author ?? sessionName(by);
}

/** Names each writer, if there is more than one. Two who go by one name also get their session's. */
export function authorsOf(
  writers: readonly (Writer | undefined)[],
): ((writer: Writer) => string) | undefined {
  const keysByName = new Map<string, Set<string>>();
  let previous: Writer | undefined;
  for (const writer of writers) {
    if (
      writer?.by === undefined || (writer.by === previous?.by && writer.author === previous.author)
    ) continue;
    previous = writer;
    const name = writerName(writer);
    keysByName.set(name, (keysByName.get(name) ?? new Set<string>()).add(writerKey(writer)));
  }
  const isShared = (name: string): boolean => (keysByName.get(name)?.size ?? 0) > 1;
  if (keysByName.size < 2 && ![...keysByName.keys()].some(isShared)) return undefined;
  return (writer) => {
    const name = writerName(writer);
    if (!isShared(name)) return name;
    return writer.author ? `${name} (${sessionName(writer.by)})` : `session ${writer.by}`;
  };
}
