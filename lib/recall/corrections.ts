/** The steps that say of old talk that it was wrong, has changed, or holds. */

import { hex32 } from "../base/hash.ts";
import { oneLine } from "../base/text/safe.ts";
import { cutMiddle } from "../base/text/shorten.ts";
import { dayOf } from "../base/text/wording.ts";
import { followRevisions } from "../chain/links.ts";
import type { LinkVerb } from "../chain/outward.ts";
import { type QuotationLink, quotedBy } from "../chain/quoted.ts";
import { isRefuted } from "../chain/standing.ts";
import { type ChainNote, type IndexedChain } from "./chain_index.ts";
import { QUOTING_KEY } from "./notes.ts";
import { referenceTo } from "./reference.ts";
import { PassageIndex } from "./segment.ts";

export interface Correction extends QuotationLink {
  chain: string;
  step: number;
  at: string;
  text: string;
}

const TEXT_BYTES = 300;

const PARTICIPLES: Record<LinkVerb, string> = {
  because: "cited",
  revises: "revised",
  refutes: "refuted",
  confirms: "confirmed",
  amends: "amended",
  answers: "answered",
};

/** A correction that was reworded stands in its new words. One that was itself refuted is gone. */
function correctionsIn({ opened: { standing }, step }: ChainNote): Correction[] {
  if (!step) return [];
  const { last, brokenBy } = followRevisions(
    standing,
    step,
    (_revision, revised) => isRefuted(standing, revised.step),
  );
  if (brokenBy) return [];
  return quotedBy(step).filter(({ verb }) => verb !== "because").map((link) => ({
    ...link,
    chain: standing.chain.header.chain,
    step: last.step,
    at: last.at,
    text: cutMiddle(oneLine(last.text), TEXT_BYTES),
  }));
}

/** Oldest first. */
export async function readCorrections(chains: readonly IndexedChain[]): Promise<Correction[]> {
  const index = new PassageIndex(chains);
  const notes = await Promise.all(
    index.filter(index.hasAll([QUOTING_KEY])).map((note) =>
      index.source(note).read(index.locator(note))
    ),
  );
  return notes.flatMap((note) => note ? correctionsIn(note) : []).sort((a, b) =>
    a.at < b.at ? -1 : 1
  );
}

/** Those of one message of the transcript at `path`. */
export function correctionsOf(
  known: readonly Correction[],
  path: string,
  messageId: number,
): Correction[] {
  return known.filter(({ reference, message }) =>
    message === hex32(messageId) || reference === referenceTo(path, messageId)
  );
}

export function correctionText({ verb, chain, step, at, text }: Correction): string {
  return `${PARTICIPLES[verb]} by ${chain}:${step} on ${dayOf(at)}: ${text}`;
}
