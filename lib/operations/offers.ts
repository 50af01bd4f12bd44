/** Bringing up earlier notes unasked. A session is offered a note once, until its next compaction. */
import { sentencesOf } from "../base/text/sentences.ts";
import { withAmendments } from "../chain/amendments.ts";
import type { Chain } from "../chain/chain.ts";
import { type ChainView, hasChangedEvidence } from "../chain/view.ts";
import { isImported } from "../log/authors.ts";
import type { Step } from "../log/event.ts";
import { withoutLabel } from "../log/kinds.ts";
import { addressOf, type ChainNote, indexChains } from "../recall/chain_index.ts";
import { MOST_OFFERED, type Offered, offerText } from "../recall/offer.ts";
import { type Occasion, overlappingNotes, proposalOf } from "../recall/overlap.ts";
import { PassageIndex } from "../recall/segment.ts";
import { chainIdOfPath } from "../store/codec.ts";
import type { Workspace } from "../store/workspace.ts";
import { viewOfNote } from "./recall_notes.ts";

const MOST_REMEMBERED = 500;
/** So many of the best notes are read from their logs, to find those that are news. */
const MOST_READ = 12;
const MOST_AMENDMENTS = 3;
/** A step proposes something in its first sentences. Its reasons may well mention what was ruled out. */
const PROPOSAL_SENTENCES = 2;
/** A prompt with more than this is a pasted plan or log, which touches on everything. */
const LONGEST_PROMPT = { characters: 900, listLines: 5 };

export interface OfferRequest {
  query: string;
  said: Occasion;
  /** The chain that the caller is on. */
  path: string | undefined;
  /** A step that has just been stored. */
  step?: Step;
  isLate?: () => boolean;
}

function proposedText({ query, said }: OfferRequest): string {
  if (said === "goal") return query;
  if (said === "step") {
    return sentencesOf(withoutLabel(query)).slice(0, PROPOSAL_SENTENCES).map(({ text }) => text)
      .join(" ");
  }
  const listLines = query.match(/^(?:#{1,4} |\s*(?:[-*]|\d+\.) |\|)/gm) ?? [];
  const isPasted = query.length > LONGEST_PROMPT.characters ||
    listLines.length > LONGEST_PROMPT.listLines;
  return isPasted ? "" : query;
}

/** The step, what it names, and all that it rests on: its writer needs no telling of these. */
function knownTo({ steps }: Chain, { step, revises, amends }: Step): Set<number | undefined> {
  const known = new Set([step, revises, amends]);
  for (const number of known) steps[number ?? 0]?.because?.forEach((premise) => known.add(premise));
  return known;
}

function caveatsOn(view: ChainView, step: Step): string[] {
  const amendments = withAmendments(view, step).slice(1).slice(-MOST_AMENDMENTS).map(({ step }) =>
    `#${step}`
  );
  return [
    amendments.length > 0 && `amended by ${amendments.join(" ")}`,
    hasChangedEvidence(view, step.step) && "evidence changed",
    isImported(step) && "imported",
  ].filter((caveat) => caveat !== false);
}

/** `undefined` for a note that the caller knows, that is in doubt, or that was learned. */
function offerOf(
  workspace: Workspace,
  note: ChainNote,
  { path, step }: OfferRequest,
): Offered | undefined {
  const { log } = note.opened;
  const number = note.step?.step ?? 0;
  // The person has approved none of these.
  if (log.chain.header.learned) return undefined;
  const isOwnChain = log.path === path;
  if (isOwnChain && step && knownTo(log.chain, step).has(number)) return undefined;
  if (note.step?.copyOf?.startsWith(`${chainIdOfPath(path ?? "")}:`)) return undefined;
  const view = viewOfNote(workspace, note);
  if (view.doubts.has(number) || view.undermined.has(number)) return undefined;
  return {
    address: addressOf(note),
    note,
    goal: note.role === "dead end" && !isOwnChain ? log.chain.header.goal : undefined,
    caveats: note.step ? caveatsOn(view, note.step) : [],
  };
}

export async function offerRelated(
  workspace: Workspace,
  request: OfferRequest,
): Promise<string | undefined> {
  const proposal = proposalOf(proposedText(request));
  if (proposal.size === 0) return undefined;
  const chains = await indexChains(workspace, false, request.isLate);
  // A new chain has only its goal, whose words would each count as used once more.
  const index = new PassageIndex(
    chains.filter(({ path }) => request.said !== "goal" || path !== request.path),
  );
  const before = workspace.sessionState.get("offeredNotes");
  const offered: Offered[] = [];
  for (
    const { passageIndex } of overlappingNotes(index, proposal, request.said).slice(0, MOST_READ)
  ) {
    const note = await index.source(passageIndex).read(index.locator(passageIndex));
    if (!note || before.includes(addressOf(note))) continue;
    const isRepeat = offered.some((other) => other.note.text === note.text);
    const offer = isRepeat ? undefined : offerOf(workspace, note, request);
    if (offer) offered.push(offer);
    if (offered.length === MOST_OFFERED) break;
  }
  if (offered.length === 0) return undefined;
  const addresses = before.concat(offered.map(({ address }) => address));
  workspace.sessionState.set("offeredNotes", addresses.slice(-MOST_REMEMBERED));
  return offerText(offered, proposal);
}
