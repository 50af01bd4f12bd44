/** What a brief must say of the talk that it quotes: which of it has been corrected since. */

import { LIMITS } from "../base/limits.ts";
import { oneLine, toJson } from "../base/text/safe.ts";
import { cutEnd } from "../base/text/shorten.ts";
import { indexChains } from "../recall/chain_index.ts";
import { correctionsOf, correctionText, readCorrections } from "../recall/corrections.ts";
import { MESSAGE_TYPES, messageId, textOf } from "../recall/session_passages.ts";
import { eventsOfType } from "../session/events.ts";
import { ignoringErrors, readSmallText } from "../store/files.ts";
import { Workspace } from "../store/workspace.ts";
import type { WorkRequest } from "../transcripts/read_work.ts";

const OPENING_BYTES = 100;

/** Few chains do, and looking for the field's name takes far less than indexing the log. */
function namesQuotation(path: string): boolean {
  return ignoringErrors(() => readSmallText(path, LIMITS.logBytes))?.includes('"quoted"') ?? false;
}

export async function correctionsAmong(
  workspace: Workspace,
  isLate?: () => boolean,
): Promise<WorkRequest["correctionsOf"]> {
  // Another chain's damage is no concern of this brief's.
  const quiet = new Workspace({ ...workspace.context, notice: () => {} });
  const chains = await indexChains(quiet, false, isLate, namesQuotation).catch(() => []);
  const known = (await readCorrections(chains)).filter(({ verb }) => verb !== "confirms");
  if (known.length === 0) return undefined;
  return (events, path) =>
    eventsOfType(events, ...MESSAGE_TYPES).flatMap((message) =>
      correctionsOf(known, path, messageId(message)).map((correction) => {
        const opening = toJson(cutEnd(oneLine(textOf(message)), OPENING_BYTES));
        return `Its message ${opening} was ${correctionText(correction)}`;
      })
    );
}
