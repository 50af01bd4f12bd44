/** Bringing up earlier notes unasked. A session is offered a note once, until its next compaction. */
import { sentencesOf } from "../base/text/sentences.ts";
import { withAmendments } from "../chain/amendments.ts";
import type { Chain } from "../chain/chain.ts";
import { type ChainView, hasChangedEvidence } from "../chain/view.ts";
import { isImported } from "../log/authors.ts";
import type { Step } from "../log/event.ts";
import { withoutLabel } from "../log/kinds.ts";
import { type Choice, chooseNotes, type Circumstances, isFarBehind } from "../recall/choose.ts";
import { MOST_OFFERED, type Offered, offerText } from "../recall/offer.ts";
import { Query } from "../recall/query.ts";
import { isPasted } from "../recall/relevance.ts";
import { chainIdOfPath } from "../store/codec.ts";
import type { Workspace } from "../store/workspace.ts";
import { addressOfNote, ProjectIndex } from "./project_index.ts";

const MOST_REMEMBERED = 500;

export interface OfferRequest {
  query: string;
  said: Circumstances["said"];
  /** The chain that the caller is on. */
  path: string | undefined;
  /** A step that has just been stored. */
  step?: Step;
  isLate?: () => boolean;
}

/** What a step proposes is at its start. Its reasons may well mention what was ruled out. */
function proposalIn(text: string): Query {
  const opening = sentencesOf(withoutLabel(text)).slice(0, 2).map(({ text }) => text);
  return new Query(opening.join("\n"));
}

/** The step, what it names, and all that it rests on: its writer needs no telling of these. */
function knownTo({ steps }: Chain, { step, revises, amends }: Step): Set<number | undefined> {
  const known = new Set([step, revises, amends]);
  for (const number of known) steps[number ?? 0]?.because?.forEach((premise) => known.add(premise));
  return known;
}

function caveatsOn(view: ChainView, step: Step): string[] {
  const amendments = withAmendments(view, step).slice(1).slice(-3).map(({ step }) => `#${step}`);
  return [
    amendments.length > 0 && `amended by ${amendments.join(" ")}`,
    hasChangedEvidence(view, step.step) && "evidence changed",
    isImported(step) && "imported",
  ].filter((caveat) => caveat !== false);
}

export async function offerRelated(
  workspace: Workspace,
  { query: text, said, path, step, isLate }: OfferRequest,
): Promise<string | undefined> {
  if (said === "prompt" && isPasted(text)) return undefined;
  const query = step ? proposalIn(text) : new Query(text);
  if (!query.terms.some((_, place) => query.isDistinctive(place))) return undefined;
  const projectIndex = await ProjectIndex.open(workspace, false, isLate);
  const own = projectIndex.paths.indexOf(path ?? "");
  const before = workspace.sessionState.get("offeredNotes");
  const offered: Offered[] = [];
  let lead: Choice | undefined;
  for (const candidate of chooseNotes(projectIndex.segments, query, { own, said })) {
    const isWanted = offered.length < MOST_OFFERED && !isFarBehind(candidate, lead);
    const found = isWanted && await projectIndex.noteAt(candidate);
    if (!found) continue;
    const { opened, note } = found;
    const address = addressOfNote(opened, note);
    const number = note.step?.step ?? 0;
    const isKnown = before.includes(address) ||
      note.step?.copyOf?.startsWith(`${chainIdOfPath(path ?? "")}:`) ||
      offered.some((offer) => offer.note.text === note.text) ||
      (candidate.chain === own && step && knownTo(opened.log.chain, step).has(number));
    const view = !isKnown && projectIndex.viewFor(opened, note);
    if (!view || view.doubts.has(number) || view.undermined.has(number)) continue;
    lead ??= candidate;
    const goal = note.role === "dead end" && candidate.chain !== own
      ? opened.log.chain.header.goal
      : undefined;
    offered.push({ address, note, goal, caveats: note.step ? caveatsOn(view, note.step) : [] });
  }
  if (offered.length === 0) return undefined;
  const addresses = before.concat(offered.map(({ address }) => address));
  workspace.sessionState.set("offeredNotes", addresses.slice(-MOST_REMEMBERED));
  return offerText(offered, query);
}
