/** The order in which the brief's bytes are given out. docs/brief.md says the same in words. */
import type { Entry, Tier } from "./entry.ts";
import { REQUEST } from "./key_sentences.ts";
import type { Round } from "./pack.ts";

/** Enough for a sentence or two, and for the whole of an ordinary step. */
const SENTENCES = 160;
const STEP = 600;
const WORK_BYTES = 2300;
const LATEST_STEPS = 3;
/** Past this many, older decisions and open steps wait until the latest work has had its turn. */
const MOST_URGENT = 12;

const SUMMARY_OPENING =
  /^[^.!?\n]{0,60}?\b(?:synthesis|status|checkpoint|summary|snapshot|recap|milestone|progress (?:check|report|update)|so far|where (?:things|we|I) stand|taking stock)\b(?! (?:code|field|column|bar|line|page|test|file|flag|\d{3})\b)|^.{0,6}(?:总结|小结|进展|现状)/i;
/** The word must head the step, as a title or a label does, and not merely turn up in its first sentence. */
const HEADED =
  /^(?:[^.!?\n]{0,70}(?:[:：—–\n]| - )|\W*(?:\w+[ -]){0,2}(?:synthesis|status|checkpoint|summary|recap|so far)\b|[^.!?\n]*\b[A-Z]{6})/i;

function isSummary({ steps: [step] = [] }: Entry): boolean {
  const opening = step?.text.slice(0, 160) ?? "";
  return step?.summary === true || (SUMMARY_OPENING.test(opening) && HEADED.test(opening));
}

function tellsOfRequest({ steps: [step] = [] }: Entry): boolean {
  return REQUEST.test(step?.text.slice(0, 400) ?? "");
}

function stepNumber({ steps }: Entry): number {
  return steps?.[0]?.step ?? 0;
}

export function rank(entries: readonly Entry[], budget: number): Round[] {
  const byTier = Map.groupBy(entries, ({ tier }) => tier);
  const tiers = (...names: Tier[]) => (): Entry[] =>
    names.flatMap((name) => byTier.get(name)?.sort((a, b) => b.worth - a.worth) ?? []);
  const first = (count: number, list: () => Entry[]) => (): Entry[] => list().slice(0, count);
  const share = (part: number): number => Math.floor(budget * part);
  const essential = (list: () => Entry[], most: number): Round => ({
    entries: list,
    most,
    isEssential: true,
  });

  const [constraints, next, ruledOut] = [tiers("constraint"), tiers("next"), tiers("ruled out")];
  const [recaps, decisions, unsettled] = [tiers("recap"), tiers("decision"), tiers("unsettled")];
  const unmarked = (): Entry[] =>
    tiers("reason", "finding", "action", "plain")().sort((a, b) => b.worth - a.worth);
  const latest = (): Entry[] => entries.filter(({ section }) => section === "Latest").reverse();
  // Each kind has a share, so that a talkative user cannot crowd out a failing test.
  const workRounds = (bytes: number): Round[] => [
    { entries: tiers("request"), most: STEP, cap: bytes * 0.15 },
    { entries: tiers("lasting"), most: STEP, least: 2 * SENTENCES, cap: bytes * 0.55 },
    {
      entries: tiers("user"),
      most: 2 * SENTENCES,
      least: SENTENCES,
      cap: bytes * (byTier.has("earlier") || byTier.has("lasting") ? 0.3 : 0.55),
    },
    { entries: tiers("state"), most: SENTENCES, cap: bytes * 0.2 },
    { entries: tiers("earlier"), most: 2 * SENTENCES, least: SENTENCES, cap: bytes * 0.4 },
    { entries: tiers("progress"), most: STEP, least: SENTENCES, cap: bytes * 0.15 },
  ];
  const opening = (): Entry[] => tiers("plain")().filter((entry) => stepNumber(entry) === 1);

  return [
    { ...essential(tiers("goal"), Math.min(STEP, share(0.2))), least: 24 },
    { ...essential(constraints, SENTENCES), least: 60 },
    essential(tiers("conclusion"), Math.min(STEP, share(0.25))),
    essential(constraints, STEP),
    essential(next, STEP),
    essential(ruledOut, SENTENCES),
    essential(recaps, SENTENCES),
    essential(first(2, decisions), SENTENCES),
    essential(constraints, Infinity),
    essential(next, 3 * STEP),
    essential(ruledOut, STEP),
    ...workRounds(byTier.has("goal") ? Math.min(WORK_BYTES, share(0.3)) : budget),

    essential(first(MOST_URGENT, decisions), SENTENCES),
    essential(first(MOST_URGENT, unsettled), SENTENCES),
    essential(tiers("next part"), SENTENCES),
    {
      entries: first(MOST_URGENT, tiers("reason")),
      most: 2 * SENTENCES,
      least: SENTENCES,
      cap: share(0.25),
    },
    { entries: tiers("conclusion"), most: share(0.35) },
    essential(recaps, 3 * STEP),
    essential(first(MOST_URGENT, decisions), STEP),
    essential(first(MOST_URGENT, unsettled), STEP),
    { entries: first(1, latest), most: share(0.125) },
    { ...essential(tiers("plan"), STEP), cap: share(0.35) },
    essential(decisions, STEP),
    essential(unsettled, STEP),

    // The few steps that no recap covers yet.
    {
      entries: () => byTier.has("recap") ? first(2 * MOST_URGENT, unmarked)() : [],
      most: SENTENCES,
    },

    // What an unmarked chain has instead. The requests are short, so they need not wait for the summaries.
    { entries: opening, most: SENTENCES * 2.5 },
    {
      entries: unmarked,
      only: tellsOfRequest,
      most: SENTENCES * 1.5,
      purpose: "request",
      cap: share(0.14),
    },
    {
      entries: unmarked,
      only: isSummary,
      most: share(0.2),
      least: SENTENCES * 2,
      purpose: "summary",
    },
    { entries: first(LATEST_STEPS, latest), most: STEP },
    { entries: tiers("reason", "finding", "action"), most: SENTENCES * 2 },
    { entries: tiers("plain", "folded"), most: SENTENCES * 2, least: SENTENCES },

    { entries: tiers("plan"), most: SENTENCES },
    {
      entries: tiers(
        "goal",
        "conclusion",
        "next",
        "ruled out",
        "recap",
        "decision",
        "unsettled",
        "next part",
        "plan",
      ),
      most: Infinity,
      isTopUp: true,
    },
    {
      entries: () => [...latest(), ...tiers("reason", "finding", "action", "plain", "folded")()],
      most: Infinity,
      isTopUp: true,
    },
    {
      entries: tiers("request", "lasting", "state", "user", "earlier", "progress"),
      most: STEP,
      least: 2 * SENTENCES,
    },
  ];
}
