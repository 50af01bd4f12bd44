/** Choosing which passages of past sessions answer a question. */

import { termsOf } from "../base/text/terms.ts";
import { sharedTerms } from "../session/directives.ts";
import { Workspace } from "../store/workspace.ts";
import { transcriptOf } from "../transcripts/known_paths.ts";
import { indexSessions } from "../transcripts/session_index.ts";
import { type Read, type TalkHit, type TalkRequest, TalkSearch } from "./talk_search.ts";

const MOST_FROM_A_SESSION = 5;
/** A hit that scores less than this share of the best is noise. */
const FAR_BEHIND = 0.5;

function isRepeat(text: string, shown: readonly Read[]): boolean {
  const terms = new Set(termsOf(text));
  return shown.some((other) =>
    sharedTerms(terms, new Set(termsOf(other.text))) >= 0.8 * terms.size
  );
}

/** Best first. Each group is a hit and, if there is one, the later passage that overturns it. */
export async function recallTalk(
  workspace: Workspace,
  request: TalkRequest,
): Promise<{ talk: TalkHit[][]; unheard: string[] }> {
  const sessions = await indexSessions(workspace, request.progress);
  const search = new TalkSearch(
    sessions,
    request,
    transcriptOf(workspace.places, workspace.session.key),
  );
  const candidates = await search.candidates();
  const shown: Read[] = [];
  const groups: TalkHit[][] = [];
  const isOneSession = new Set(candidates.map(({ row }) => row.session)).size < 3;
  for (const candidate of candidates) {
    const read = await search.answerTo(candidate) ?? candidate;
    if (groups.length >= request.limit || read.score < FAR_BEHIND * (candidates[0]?.score ?? 0)) {
      break;
    }
    const isCrowded = !isOneSession &&
      shown.filter(({ row }) => row.session === read.row.session).length >= MOST_FROM_A_SESSION;
    if (isCrowded || isRepeat(read.text, shown)) continue;
    const hit = await search.hitOf(read);
    const reversal = await search.reversalOf(read);
    const isNew = reversal && !shown.some(({ place }) => place === reversal.place);
    shown.push(read, ...isNew ? [reversal] : []);
    groups.push(isNew ? [hit, await search.hitOf(reversal, hit.reference)] : [hit]);
  }
  const edits = await Promise.all(
    (await search.edits(request.limit)).map(async (read) => [await search.hitOf(read)]),
  );
  return {
    talk: groups.toSpliced(2, 0, ...edits.slice(0, 4)).concat(edits.slice(4)),
    unheard: search.unheardWords(),
  };
}
