/** Adding and dropping a project's rules. Only the `rules` command does either. */

import { ThinkError } from "../base/error.ts";
import { RULES_BYTES } from "../base/limits.ts";
import type { Warning } from "../base/remedy.ts";
import { acceptText } from "../base/text/intake.ts";
import type { EventOf } from "../log/event.ts";
import { requireRule, rulesText, standingRules } from "../rules/rules.ts";
import { EvidenceReader } from "../store/evidence.ts";
import { requireStore } from "../store/places.ts";
import { recordProject } from "../store/project.ts";
import { Workspace } from "../store/workspace.ts";
import { noteRulesTold, readRules, rulesNews, rulesPath, toldRules } from "./rules.ts";
import { type Decide, transactOrStart } from "./transaction.ts";

export function requireRulesPath({ places }: Workspace): string {
  requireStore(places);
  const path = rulesPath(places);
  if (path) return path;
  throw new ThinkError("rules are kept in the state folder, and there is none", {
    do: "setStateFolder",
  });
}

/** A session that knew the rules, and changes them itself, need not be told of that. */
async function change<Type extends "step" | "retract">(
  workspace: Workspace,
  decide: Decide<Type>,
): Promise<EventOf<Type>> {
  const knewThem = !rulesNews(rulesText(await readRules(workspace)), toldRules(workspace));
  const { event } = await transactOrStart(
    workspace,
    requireRulesPath(workspace),
    decide,
    () => ({ goal: "Rules" }),
  );
  recordProject(workspace.places);
  if (knewThem && workspace.session.variable) {
    noteRulesTold(workspace, rulesText(await readRules(workspace)));
  }
  return event;
}

export async function addRule(
  workspace: Workspace,
  given: { text: string; revises?: number; evidence: readonly string[]; adopts?: string },
): Promise<{ rule: number; warning?: string }> {
  const warnings: Warning[] = [];
  const text = acceptText(given.text, warnings);
  const reader = new EvidenceReader(workspace.places.checkout);
  const evidence = given.evidence.flatMap((spec) =>
    reader.cite(workspace.context.cwd(), spec, warnings)
  );
  const { step } = await change<"step">(workspace, (chain) => {
    if (given.revises !== undefined) requireRule(chain, given.revises);
    const same = standingRules(chain).find((rule) =>
      rule.text === text && rule.step !== given.revises
    );
    if (same) {
      throw new ThinkError(
        `rule ${same.step} already says that`,
        { do: "listRules" },
      );
    }
    return {
      type: "step",
      text,
      revises: given.revises,
      adopts: given.adopts,
      evidence: evidence.length > 0 ? evidence : undefined,
    };
  });
  const rules = await readRules(workspace);
  if (rulesText(rules) !== rulesText(rules, Infinity)) {
    warnings.push(
      `the rules now pass ${RULES_BYTES} bytes, so sessions get only those that fit; move some to AGENTS.md`,
    );
  }
  return { rule: step, warning: workspace.warningOf(warnings) };
}

export async function dropRule(workspace: Workspace, number: number): Promise<{ dropped: number }> {
  await change<"retract">(workspace, (chain) => {
    requireRule(chain, number);
    return { type: "retract", target: number };
  });
  return { dropped: number };
}
