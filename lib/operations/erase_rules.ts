/** Erasing a rule or a proposal. A rule that was adopted has its words in both logs. */

import { ThinkError } from "../base/error.ts";
import { allSteps } from "../chain/chain.ts";
import { stepsByProposal } from "../learn/proposals.ts";
import type { Step } from "../log/event.ts";
import type { Workspace } from "../store/workspace.ts";
import { requireRulesPath } from "./change_rules.ts";
import { redact } from "./erase.ts";
import { chainAt } from "./proposals.ts";
import { proposalsPath } from "./rules.ts";

/** Returns a warning, if other steps still have the text. */
export async function redactRuleOrProposal(
  workspace: Workspace,
  what: "rule" | "suggestion",
  number: number,
): Promise<string | undefined> {
  const rulesPath = requireRulesPath(workspace);
  const path = proposalsPath(workspace.places) ?? "";
  const [rules, proposals] = [await chainAt(rulesPath), await chainAt(path)];
  const groups = proposals ? stepsByProposal(proposals) : new Map<number, Step[]>();
  const named = what === "rule" ? rules?.steps[number] : undefined;
  const statesRule = (steps: Step[], rule: Step | undefined): boolean =>
    rule?.adopts !== undefined && steps.some(({ uid }) => uid === rule.adopts);
  const proposed = what === "rule"
    ? [...groups.values()].find((steps) => statesRule(steps, named))
    : groups.get(number);
  if (!named && !proposed) {
    throw new ThinkError(
      `${what} ${number} does not exist`,
      what === "rule" ? { do: "listRules" } : "`think search WORDS` finds its number",
    );
  }
  for (const { step } of proposed ?? []) await redact(workspace, path, `#${step}`);
  const rule = named ?? (rules && allSteps(rules).find((rule) => statesRule(proposed ?? [], rule)));
  return rule && (await redact(workspace, rulesPath, `#${rule.step}`)).warning;
}
