/** Why a line of a file is there. */

import { ThinkError } from "../base/error.ts";
import { LIMITS } from "../base/limits.ts";
import { nameOf } from "../base/text/safe.ts";
import { dayOf, plural } from "../base/text/wording.ts";
import { basename, resolve } from "../platform/path.ts";
import { editThatWrote, type LineInFile, reasonsFor } from "../recall/origin.ts";
import { type Hit, hitsAt, type SessionSearch } from "../recall/quotation.ts";
import { isAtOrUnder } from "../recall/question.ts";
import { Search } from "../recall/search.ts";
import type { PassageIndex } from "../recall/segment.ts";
import type { IndexedSession } from "../recall/session_index.ts";
import { ignoringErrors, readSmallText } from "../store/files.ts";
import type { Workspace } from "../store/workspace.ts";
import { shortId } from "../transcripts/project_sessions.ts";

const NEIGHBOURS_EACH_WAY = 2;

function lineAt(
  { places: { checkout = "" } }: Workspace,
  path: string,
  number: number,
): LineInFile {
  const content = ignoringErrors(() =>
    readSmallText(resolve(checkout, path), LIMITS.evidenceFileBytes)
  );
  const hint = "without a line's number, the path finds what was said of the file";
  if (content === undefined) {
    throw new ThinkError(`cannot read ${nameOf(path)}, so its line ${number} is unknown`, hint);
  }
  const lines = content.trimEnd().split(/\r\n?|\n/);
  const text = lines[number - 1];
  if (text === undefined) {
    throw new ThinkError(
      `${nameOf(path)} has no line ${number}: it has ${plural(lines.length, "line")}`,
      hint,
    );
  }
  if (text.trim() === "") {
    throw new ThinkError(`line ${number} of ${nameOf(path)} is blank`, "name a line that has text");
  }
  const hasText = (line: string): boolean => line.trim() !== "";
  const above = lines.slice(0, number - 1).filter(hasText).slice(-NEIGHBOURS_EACH_WAY);
  const below = lines.slice(number).filter(hasText).slice(0, NEIGHBOURS_EACH_WAY);
  const isUnique = lines.filter((line) => line.trim() === text.trim()).length === 1;
  return { path, text, neighbours: above.concat(below), isUnique };
}

/** A sentence on who wrote the line, and the quotations that say why. */
export async function originOfLine(
  workspace: Workspace,
  index: PassageIndex<IndexedSession>,
  { path, line, question }: { path: string; line: number; question: string },
): Promise<{ origin: string; hits: Hit[] }> {
  const found = lineAt(workspace, path, line);
  const place = `${nameOf(path)}:${line}`;
  const edit = editThatWrote(index, found);
  if (edit === undefined) {
    return {
      origin:
        `No session wrote ${place}, as far as their recorded edits show. A person, a command or a deleted session may have.`,
      hits: [],
    };
  }
  const search: SessionSearch = new Search(index, {
    question: `${question} ${basename(path)} ${found.text}`,
  });
  const { owner, host } = index.source(edit);
  const session = nameOf(shortId(owner, index.sources));
  const when = `on ${dayOf(index.time(edit))}, in ${host} session ${session}`;
  const hits = await hitsAt(search, [...reasonsFor(search, edit), edit]);
  const editedPath = hits.at(-1)?.passage.paths?.[0] ?? path;
  const origin = isAtOrUnder(editedPath, path)
    ? `${place} was written ${when}.`
    : `The text of ${place} was written in another file, ${nameOf(editedPath)}, ${when}.`;
  return { origin, hits };
}
