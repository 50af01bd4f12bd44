/** Answering a question from the project's notes and its past sessions. */

import { dayOf } from "../base/text/wording.ts";
import { indexChains } from "../recall/chain_index.ts";
import { readCorrections } from "../recall/corrections.ts";
import { type Hit, type Quotation, quotationOf } from "../recall/quotation.ts";
import { PassageIndex } from "../recall/segment.ts";
import { indexSessions } from "../recall/session_index.ts";
import { searchSessions } from "../recall/session_search.ts";
import type { Workspace } from "../store/workspace.ts";
import { originOfLine } from "./line_origin.ts";
import { type Recalled, recallNotes, type RecallRequest } from "./recall_notes.ts";
import { rangeText, scopeOf, type TypedScope } from "./scope.ts";

const USUAL_QUOTATIONS = 12;
const PATH_AND_LINE = /^(.+?):(\d+)(?:[-:]\d+)?$/;

export interface Recollection {
  notes: Recalled[];
  quotations: Quotation[];
  /** Words of the question that no past session has. */
  unheard?: string[];
  /** Who wrote the line that was asked about. */
  origin?: string;
}

/** A request from what a caller typed. A question may be left out where something else narrows it. */
export async function recallRequest(
  workspace: Workspace,
  given: Pick<RecallRequest, "question" | "wordings" | "kinds" | "limit" | "all"> & TypedScope,
): Promise<RecallRequest> {
  const [, path = given.path, line] = PATH_AND_LINE.exec(given.path ?? "") ?? [];
  const [question = "", ...wordings] = [given.question, ...given.wordings ?? []].map((text) =>
    text.trim()
  ).filter(Boolean);
  const scope = await scopeOf(workspace, { ...given, path });
  const { kinds, limit, all } = given;
  return {
    ...scope,
    kinds,
    limit,
    all,
    question,
    wordings,
    line: line === undefined ? undefined : Number(line),
  };
}

async function fromSessions(
  workspace: Workspace,
  request: RecallRequest,
): Promise<Partial<Recollection> & { hits: Hit[] }> {
  const { path, line, question, limit = USUAL_QUOTATIONS } = request;
  const index = new PassageIndex(await indexSessions(workspace, request));
  if (path !== undefined && line !== undefined) {
    return originOfLine(workspace, index, { path, line, question });
  }
  return searchSessions(index, request, limit);
}

export async function recall(
  workspace: Workspace,
  request: RecallRequest,
  only?: "notes",
): Promise<Recollection> {
  const chains = await indexChains(workspace, request.all ?? false);
  const notes = await recallNotes(workspace, chains, request);
  // Only notes have kinds.
  if (only || request.kinds?.length) return { notes, quotations: [] };
  const { hits, ...rest } = await fromSessions(workspace, request);
  const corrections = hits.length > 0 ? await readCorrections(chains) : [];
  return {
    ...rest,
    notes,
    quotations: await Promise.all(hits.map((hit) => quotationOf(hit, corrections))),
  };
}

/** For a request that found nothing: says so, and whether other dates would find something. */
export async function nothingFound(workspace: Workspace, request: RecallRequest): Promise<string> {
  const { since, until } = request;
  const outside = [
    ...since === undefined ? [] : [{ age: "older", since: undefined, until: since - 1 }],
    ...until === undefined ? [] : [{ age: "newer", since: until + 1, until: undefined }],
  ];
  const nothing = `nothing matches ${rangeText(request)}`.trimEnd();
  for (const { age, ...range } of outside) {
    const { notes, quotations } = await recall(workspace, { ...request, ...range, limit: 1 });
    const best = notes[0] ?? quotations[0];
    if (best) return `${nothing}, but there are ${age} hits, such as one of ${dayOf(best.at)}`;
  }
  return nothing;
}
