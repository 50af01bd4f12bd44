/** Bringing up earlier notes unasked. A session is offered a note once, until its next compaction. */
import { sentencesOf } from "../base/text/sentences.ts";
import { withAmendments } from "../chain/amendments.ts";
import { hasChangedEvidence } from "../chain/view.ts";
import { isImported } from "../log/authors.ts";
import type { Step } from "../log/event.ts";
import { withoutLabel } from "../log/kinds.ts";
import { type Candidate, scan } from "../recall/index.ts";
import type { Note, Role } from "../recall/notes.ts";
import { Cue, LEAST_OF_A_STEP, MOST_OFFERED, type Offered, offerText } from "../recall/offer.ts";
import { passageOf } from "../recall/passage.ts";
import { termsOf } from "../recall/terms.ts";
import { readNote, writeNote } from "../store/sessions.ts";
import { Workspace } from "../store/workspace.ts";
import { addressOfNote, Archive } from "./archive.ts";

/** How many of the best candidates are read in full, to see whether their words really stand together. */
const MOST_EXAMINED = 12;
const PASSAGE_BYTES = 450;
const MOST_REMEMBERED = 500;

const OFFERED_ROLES: Partial<Record<Role, number>> = {
  "dead end": 1.5,
  "constraint": 1.4,
  "conclusion": 1.2,
  "decision": 1.2,
  "finding": 1.1,
  "outcome": 1,
  "recap": 1,
  "note": 0.9,
};

export interface OfferRequest {
  cue: string;
  /** The chain that the caller is on. Of its own notes, only dead ends can be news to it. */
  path: string | undefined;
  /** A step that has just been stored: only dead ends that it repeats are wanted, and none that it names. */
  step?: Step;
  isLate?: () => boolean;
}

function termsAt(places: readonly number[], cue: Cue): string[] {
  return places.map((place) => cue.terms[place] ?? "");
}

/** The candidates that bear on the cue, best first. */
function bearingOn(cue: Cue, candidates: readonly Candidate[]): Candidate[] {
  // Most candidates have one of a few sets of terms.
  const bearings = new Map<string, number>();
  return candidates.flatMap((candidate) => {
    const { found, inGoal, length } = candidate;
    const key = `${length} ${found} ${inGoal}`;
    const bearing = bearings.get(key) ??
      cue.bearing({ terms: termsAt(found, cue), length, goalTerms: termsAt(inGoal, cue) });
    bearings.set(key, bearing);
    return bearing > 0 ? { candidate, worth: bearing * (OFFERED_ROLES[candidate.role] ?? 1) } : [];
  }).sort((a, b) => b.worth - a.worth).map(({ candidate }) => candidate);
}

function standsTogether(cue: Cue, { text, claim }: Note, { inGoal, length }: Candidate): boolean {
  const passages = [claim ?? "", text].map((part) =>
    termsOf(passageOf(part, cue.weights, PASSAGE_BYTES))
  );
  return cue.bearing({
    terms: passages.flat(),
    length,
    passages,
    goalTerms: termsAt(inGoal, cue),
  }) > 0;
}

/** Where a chain is about the same thing, one telling word is enough for what it was told or ruled out. */
function companionsIn(archive: Archive, cue: Cue, chain: number | undefined): Candidate[] {
  const segment = archive.segments[chain ?? -1];
  if (!segment || chain === undefined) return [];
  return scan([segment], cue.terms).candidates.map((candidate) => ({ ...candidate, chain }))
    .filter((candidate) =>
      OFFERED_ROLES[candidate.role] &&
      termsAt(candidate.found, cue).some((term) => cue.weights.get(term) === 1)
    )
    .sort((a, b) => (OFFERED_ROLES[b.role] ?? 0) - (OFFERED_ROLES[a.role] ?? 0));
}

export async function offerRelated(
  workspace: Workspace,
  { cue: text, path, step, isLate }: OfferRequest,
): Promise<string | undefined> {
  // What a step proposes is at its start. Its reasons may well mention what was ruled out.
  const proposal = step &&
    sentencesOf(withoutLabel(text)).slice(0, 2).map(({ text }) => text).join("\n");
  const cue = new Cue(proposal ?? text, step && LEAST_OF_A_STEP);
  if (cue.bearing({ terms: cue.terms }) === 0) return undefined;
  const { places, session } = workspace;
  const archive = await Archive.open(workspace, false, isLate);
  const isOwn = ({ chain }: Candidate): boolean => archive.paths[chain] === path;
  const isWanted = (candidate: Candidate): boolean =>
    candidate.role === "dead end" ||
    (!step && !isOwn(candidate) && (candidate.role in OFFERED_ROLES || candidate.role === "goal"));
  const note = readNote(places, session.key, "offered");
  const before = new Set<unknown>(Array.isArray(note) ? note : []);
  const named = [step?.step, step?.revises, step?.amends, ...step?.because ?? []];
  const offered = new Map<string, Offered>();
  let bestChain: number | undefined;

  async function consider(candidate: Candidate, isCompanion: boolean): Promise<void> {
    const found = offered.size < MOST_OFFERED ? await archive.look(candidate) : undefined;
    if (!found || (!isCompanion && !standsTogether(cue, found.note, candidate))) return;
    const { opened, note } = found;
    if (!isOwn(candidate)) bestChain ??= candidate.chain;
    const address = addressOfNote(opened, note);
    const number = note.step?.step ?? 0;
    const view = archive.viewFor(opened, note);
    const isKnown = before.has(address) || offered.has(note.text) ||
      (isOwn(candidate) && named.includes(number));
    if (isKnown || note.role === "goal" || view.doubts.has(number)) return;
    const amendments = note.step ? withAmendments(view, note.step).slice(1) : [];
    const caveats = [
      amendments.length > 0 &&
      `amended by #${amendments.slice(-3).map(({ step }) => step).join(" #")}`,
      hasChangedEvidence(view, number) && "evidence changed",
      note.step && isImported(note.step) && "imported",
    ];
    offered.set(note.text, {
      address,
      note,
      caveats: caveats.filter((caveat) => typeof caveat === "string"),
    });
  }

  const candidates = scan(archive.segments, cue.terms, 2).candidates.filter(isWanted)
    // All that the caller says is about its own goal, so that is no sign of anything.
    .map((candidate) => step || isOwn(candidate) ? { ...candidate, inGoal: [] } : candidate);
  const ranked = bearingOn(cue, candidates);
  // A goal only leads to its chain's notes, so goals that repeat the cue must not crowd those out.
  const goal = ranked.find(({ role }) => role === "goal");
  const examined = ranked.filter((candidate) => candidate.role !== "goal" || candidate === goal);
  for (const candidate of examined.slice(0, MOST_EXAMINED)) {
    await consider(candidate, false);
  }
  for (const candidate of step ? [] : companionsIn(archive, cue, bestChain)) {
    await consider(candidate, true);
  }
  if (offered.size === 0) return undefined;
  const addresses = [...offered.values()].map(({ address }) => address);
  writeNote(places, session.key, "offered", [...before, ...addresses].slice(-MOST_REMEMBERED));
  return offerText([...offered.values()], cue);
}
