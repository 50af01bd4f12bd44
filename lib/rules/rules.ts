/** A project's standing rules. They are kept as a log: a rule is a step, and dropping it a retraction. */

import { ThinkError } from "../base/error.ts";
import { RULES_BYTES } from "../base/limits.ts";
import { asLines, oneLine, toJson } from "../base/text/safe.ts";
import { byteLength } from "../base/text/shorten.ts";
import { REDACTED, someOf } from "../base/text/wording.ts";
import { allSteps, type Chain } from "../chain/chain.ts";
import { type CheckedEvidence, formatCitation } from "../chain/citation.ts";
import type { Step } from "../log/event.ts";

export interface Rule {
  rule: number;
  text: string;
  at: string;
  revises?: number;
  evidence?: CheckedEvidence[];
}

/** Dropping a rule does not bring back the one that it replaced. */
export function standingRules(chain: Chain): Step[] {
  const replaced = new Set(allSteps(chain).map(({ revises }) => revises));
  return allSteps(chain).filter(({ step, text }) =>
    !replaced.has(step) && !chain.retracted.has(step) && text !== REDACTED
  );
}

export function requireRule(chain: Chain, number: number): void {
  if (standingRules(chain).some(({ step }) => step === number)) return;
  const successor = allSteps(chain).find(({ revises }) => revises === number);
  const fate = successor
    ? `was replaced by rule ${successor.step}`
    : chain.steps[number]
    ? "was dropped"
    : "does not exist";
  throw new ThinkError(`rule ${number} ${fate}`, { do: "listRules" });
}

function changedEvidence({ evidence = [] }: Rule): string[] {
  const changed = evidence.filter(({ changed }) => changed).map(formatCitation);
  return changed.length > 0 ? [`its evidence has changed: ${oneLine(someOf(changed, 2))}`] : [];
}

/** An item of a Markdown list, so that the listing can be pasted into an instructions file. */
export function ruleLine(rule: Rule): string {
  return `- ${oneLine(rule.text)} (${
    [`rule ${rule.rule}, ${rule.at.slice(0, 10)}`, ...changedEvidence(rule)].join("; ")
  })`;
}

const HEADING = "The user's standing rules for this project:";

/** What an agent is told. A rule is never cut, and where not all fit, the latest come first. */
export function rulesText(rules: readonly Rule[], budget = RULES_BYTES): string {
  if (rules.length === 0) return "";
  const lineOf = (rule: Rule): string =>
    `${rule.rule}. ${oneLine(rule.text)}${
      changedEvidence(rule).map((words) => ` (${words})`).join("")
    }`;
  // A host may count the bytes of the JSON that carries it.
  const sizeOf = (line: string): number => byteLength(toJson(line));
  const pointer = (left: number): string =>
    `${left} more did not fit: \`think rules\` lists them all.`;
  // The heading may yet say that they have changed.
  let room = budget - sizeOf(HEADING) - 12;
  if (rules.reduce((sum, rule) => sum + sizeOf(lineOf(rule)), 0) <= room) {
    return asLines([HEADING, ...rules.map(lineOf)]);
  }
  room -= sizeOf(pointer(rules.length));
  const fitting: Rule[] = [];
  for (const rule of rules.toReversed()) {
    if (sizeOf(lineOf(rule)) > room) continue;
    room -= sizeOf(lineOf(rule));
    fitting.unshift(rule);
  }
  return asLines([HEADING, ...fitting.map(lineOf), pointer(rules.length - fitting.length)]);
}
