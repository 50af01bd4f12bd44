/** Finding, with no model, the instructions that a user gives in session after session. */

import { sentencesOf } from "../base/text/sentences.ts";
import { termsOf } from "../base/text/terms.ts";
import { rarityOf } from "../recall/rarity.ts";
import { firmnessOf } from "../session/firmness.ts";

export interface Said {
  text: string;
  /** Names the session or the chain. */
  source: string;
  at: string;
  /** It was recorded as a constraint or a rule, so its wording need not show that it is one. */
  isRule?: boolean;
}

export interface Suggestion {
  text: string;
  sessions: number;
  at: string;
}

/** What any project's work is made of. An instruction on how to work names one of these. */
const WORK = new Set(
  termsOf(
    `commit push pr pull request branch merge rebase test lint format review comment reply issue ticket plan doc
documentation changelog readme subagent tool type log release deploy build dependency package migration script message worktree
提交 测试 分支 注释 文档`,
  ),
);
/** What a mere request is made of. An instruction adds something to these. */
const ROUTINE = new Set([
  ...WORK,
  ...termsOf(
    `fix run look check open create add make update change new please ok okay yes yeah oh hmm ah sorry remember let go ahead
see fail conflict main code file work need want think also just now get use take way thing like try good great thanks one two three still
really sure maybe local latest current feedback address continue next last know done error right remove write keep say`,
  ),
]);
/** Words that say how, and not only what. */
const MANNER =
  /\b(?:first|before|use|using|prefer|include|reference|instead|rather|without|wherever|whenever|every|each|as an?|not|no need)\b/i;
const ASKS =
  /\b(?:please|let'?s|(?:can|could|should|shall) (?:we|you)|we (?:should|don't|do not)|are (?:we|you))\b|^(?:\w+, )?(?:use|push|open|log|add|create|raise|write|run|prefer|keep|put|reply|file|commit)\b/i;
const LAYS_DOWN =
  /(?:^\W*|[,:;] |\b(?:and|but|please|should|must) )(?:always|never|prefer|remember to|from now on|don'?t|do not)\b(?! (?:know|think|see|worry|seem))|\b(?:let'?s|can we) not\b|始终|总是|一律|禁止|不要/i;
const ONLY_WONDERS =
  /^\W*(?:(?:so|and|but|ok|okay|hmm|q|question)\W+)*(?:why|what|how|where|when|which|is|does|did|was|i (?:don't|do not|am not|can't)|i'm not|not sure)\b/i;
const MOST_MESSAGE_CHARACTERS = 600;
const NEAR_TERMS = 4;

interface Sentence extends Said {
  terms: string[];
  /** How much it sounds like an instruction. */
  force: number;
}

function sharedTerms(one: ReadonlySet<string>, other: ReadonlySet<string>): number {
  return [...one].filter((term) => other.has(term)).length;
}

function forceOf(text: string, terms: readonly string[]): number {
  if (ONLY_WONDERS.test(text)) return 0.1;
  const isAboutWork = terms.some((term) => WORK.has(term));
  // An instruction is short. A long sentence describes a case.
  const brevity = Math.min(1, 8 / terms.length);
  if (LAYS_DOWN.test(text)) return (isAboutWork ? 3 : 2) * brevity;
  const wording = (firmnessOf(text) === 2 ? 1.2 : 0) + (MANNER.test(text) ? 0.6 : 0) +
    (ASKS.test(text) ? 0.6 : 0);
  return (0.3 + wording) * (isAboutWork ? 1 : 0.3) * brevity;
}

function sentencesIn(said: Said): Sentence[] {
  const isPasted = said.text.length > MOST_MESSAGE_CHARACTERS;
  const texts = said.isRule ? [said.text] : sentencesOf(said.text).map(({ text }) => text.trim());
  return texts.filter((text) => text.length <= 240 && !/^[>|$+`<]|https?:/.test(text)).flatMap(
    (text) => {
      const terms = termsOf(text, true).filter((term) => !/^(?:\d+|[a-z])$/.test(term));
      const force = said.isRule ? 3 : forceOf(text, terms);
      return isPasted && force < 3 ? [] : { ...said, text, terms, force };
    },
  );
}

/** What a sentence may be about: two terms that stand near each other, or a rare one alone. */
function themesOf({ text, terms, force }: Sentence): string[] {
  const themes = terms.flatMap((term, at) => [
    ...WORK.has(term) && /\bfirst\b/i.test(text) ? [`first ${term}`] : [],
    ...rarityOf(term) > 1 && (WORK.has(term) || !ROUTINE.has(term)) ? [term] : [],
    ...terms.slice(at + 1, at + 1 + NEAR_TERMS)
      .filter((other) =>
        other !== term &&
        [term, other].every((each) => WORK.has(each) || !ROUTINE.has(each)) &&
        (force >= 3 || !(WORK.has(term) && WORK.has(other)))
      )
      .map((other) => [term, other].sort().join(" ")),
  ]);
  return [...new Set(themes)];
}

function isSaidIn(known: readonly Set<string>[], theme: string, { terms }: Sentence): boolean {
  const own = new Set(terms.filter((term) => WORK.has(term) || !ROUTINE.has(term)));
  return known.some((line) =>
    sharedTerms(own, line) >= 0.6 * own.size ||
    (theme.includes(" ") && line.size < 16 && theme.split(" ").every((term) => line.has(term)))
  );
}

/** Best first. `known` are the lines of the rules and the instructions files. */
export function suggestionsFrom(said: readonly Said[], known: readonly string[]): Suggestion[] {
  const sentences = said.flatMap(sentencesIn).sort((a, b) => a.at.localeCompare(b.at));
  const byTheme = new Map<string, Sentence[]>();
  const sourcesOf = new Map<string, Set<string>>();
  for (const sentence of sentences) {
    for (const theme of themesOf(sentence)) {
      if (!byTheme.get(theme)?.push(sentence)) byTheme.set(theme, [sentence]);
    }
    for (const term of sentence.terms) {
      sourcesOf.set(term, (sourcesOf.get(term) ?? new Set()).add(sentence.source));
    }
  }
  // What the project is about comes up everywhere, and is no instruction.
  const everywhere = Math.max(12, new Set(said.map(({ source }) => source)).size / 8);
  const isSubject = (term: string): boolean =>
    !WORK.has(term) && (sourcesOf.get(term)?.size ?? 0) > everywhere;
  const ranked = [...byTheme].flatMap(([theme, all]) => {
    const terms = theme.split(" ");
    // One word says less than two, so it needs firmer sentences.
    const [least, firmest] = terms.length > 1 ? [0.25, 0.85] : [0.55, 2];
    const group = all.filter(({ force }) => force >= least);
    const forces = [...Map.groupBy(group, ({ source }) => source).values()].map((each) =>
      Math.max(...each.map(({ force }) => force))
    );
    const total = forces.reduce((sum, force) => sum + force, 0);
    const sessions = forces.length;
    if (sessions < 2 || total < 1.5 || Math.max(...forces) < firmest) return [];
    if (terms.some(isSubject) && total < 2 * sessions) return [];
    // Words that seldom come apart make a theme. A project's everyday words meet by chance.
    const cohesion = sessions /
      Math.min(...terms.map((term) => sourcesOf.get(term)?.size ?? 2 * sessions));
    return {
      theme,
      group,
      sessions,
      score: total / Math.sqrt(sessions) * cohesion ** 0.75 * Math.log(1 + sessions),
    };
  }).sort((a, b) => b.score - a.score);
  const knownTerms = known.map((line) =>
    new Set(termsOf(line.replace(/\bpull requests?\b/gi, "$& pr")))
  );
  const used = new Set<Sentence>();
  const shown: Set<string>[] = [];
  return ranked.flatMap(({ theme, group, sessions }) => {
    const isRepeat = group.filter((sentence) => used.has(sentence)).length > group.length / 3;
    // Of those that sound alike, the one that says least else.
    const worth = ({ force, terms }: Sentence): number =>
      force - terms.filter((term) => ROUTINE.has(term)).length / 20;
    const best = group.reduce((a, b) => worth(b) >= worth(a) ? b : a);
    const wasShown = used.has(best) ||
      shown.some((other) =>
        sharedTerms(other, new Set(best.terms)) >= 0.6 * Math.min(other.size, best.terms.length) &&
        other.size > 3
      );
    if (isRepeat || wasShown) return [];
    group.forEach((sentence) => used.add(sentence));
    shown.push(new Set(best.terms));
    return isSaidIn(knownTerms, theme, best)
      ? []
      : { text: best.text, sessions, at: group.at(-1)?.at ?? best.at };
  });
}
