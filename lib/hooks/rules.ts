import { asThinkError } from "../base/error.ts";
import { noteRulesTold, readRules, rulesNews, toldRules } from "../operations/rules.ts";
import { rulesText } from "../rules/rules.ts";
import type { HookCall } from "./call.ts";
import { keepHookError } from "./last_error.ts";

/** The project's rules, for a context that lacks them. `isFresh` if it is new, or has just been compacted. */
export async function rulesFor({ workspace, add }: HookCall, isFresh: boolean): Promise<string> {
  const text = rulesText(
    await readRules(workspace).catch((error) => {
      keepHookError(workspace.context, asThinkError(error).message);
      return [];
    }),
  );
  const told = toldRules(workspace);
  const news = rulesNews(text, isFresh ? "" : told);
  if (news || (isFresh && told)) noteRulesTold(workspace, text);
  return add("the rules", news);
}
