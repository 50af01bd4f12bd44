/** The dates and the path that narrow a look at the past, from what a caller typed. */

import { usageError } from "../base/error.ts";
import { dayOf } from "../base/text/wording.ts";
import { isAbsolute, pathWithin } from "../platform/path.ts";
import type { Question } from "../recall/question.ts";
import { exists, ignoringErrors, realTarget } from "../store/files.ts";
import { fromWorkingFolder } from "../store/places.ts";
import type { Workspace } from "../store/workspace.ts";

export type Scope = Pick<Question, "path" | "since" | "until">;
export type TypedScope = Partial<Record<keyof Scope, string>>;

/** A path as notes cite it: from the checkout's root, with forward slashes. The root itself narrows nothing. */
function projectPath(
  { context, places: { checkout = "" } }: Workspace,
  given: string,
): string | undefined {
  const absolute = fromWorkingFolder(context, given);
  const asCited = given.replaceAll("\\", "/");
  const isOnDisk = isAbsolute(given) || given.startsWith(".") || exists(absolute);
  if (!isOnDisk) return asCited;
  const real = ignoringErrors(() => realTarget(absolute)) ?? absolute;
  return real === checkout ? undefined : pathWithin(checkout, real) ?? asCited;
}

export async function scopeOf(workspace: Workspace, typed: TypedScope): Promise<Scope> {
  const edgeOf = async (
    words: string | undefined,
    edge: "start" | "end",
  ): Promise<number | undefined> => {
    if (words === undefined) return undefined;
    const { spanNamed } = await import("../base/date_range.ts");
    return spanNamed(words, workspace.context.now())[edge];
  };
  const since = await edgeOf(typed.since, "start");
  const until = await edgeOf(typed.until, "end");
  if (Number(since) > Number(until)) {
    throw usageError("the first date is after the last", "swap them");
  }
  return { path: typed.path && projectPath(workspace, typed.path), since, until };
}

/** The time of day is given only if the range starts or ends within a day. */
function edgeText(time: number, direction: -1 | 1): string {
  const isEdgeOfDay = dayOf(time) !== dayOf(time + direction);
  return isEdgeOfDay
    ? dayOf(time)
    : `${dayOf(time)} ${new Date(time).toTimeString().slice(0, "00:00".length)}`;
}

/** "from 2026-03-02 through 2026-03-08", or "" for no range. */
export function rangeText({ since, until }: Scope): string {
  return [
    ...since === undefined ? [] : [`from ${edgeText(since, -1)}`],
    ...until === undefined ? [] : [`through ${edgeText(until, 1)}`],
  ].join(" ");
}
