/** Changing the tree: adding, splitting, completing and reopening thoughts. */
import type { Warning } from "../base/remedy.ts";
import { acceptName, acceptText } from "../base/text/intake.ts";
import { cutEnd } from "../base/text/shorten.ts";
import { someOf } from "../base/text/wording.ts";
import type { Chain } from "../chain/chain.ts";
import type { ThoughtCompleted, ThoughtReopened, ThoughtsAdded } from "../log/event.ts";
import { Workspace } from "../store/workspace.ts";
import {
  decideCompletion,
  decideReopening,
  decideThought,
  type ThoughtRequest,
} from "../tree/decide.ts";
import { measure } from "../tree/metrics/measures.ts";
import { scoresOf, summaryLine } from "../tree/metrics/scores.ts";
import {
  ancestorsOf,
  isOpen,
  nextThought,
  requireThought,
  surroundings,
  type Thought,
} from "../tree/tree.ts";
import { type Decide, record, recordOrStart } from "./record.ts";
import type { Written } from "./start_chain.ts";

/** With no chain at `path`, or no `path`, this starts one whose goal is the first thought. */
export function growTree(
  workspace: Workspace,
  path: string | undefined,
  decide: Decide<ThoughtsAdded>,
): Promise<Written<ThoughtsAdded>> {
  return recordOrStart(workspace, path, decide, ({ thoughts: [first] }) => ({
    goal: cutEnd(first?.text ?? "", 2000),
    goalFrom: first?.id,
  }));
}

export interface AddedThought extends Written<ThoughtsAdded> {
  thought: Thought;
}

/** Takes the request in, so that its faults show before anything is locked or created. */
export async function addThought(
  workspace: Workspace,
  path: string | undefined,
  given: ThoughtRequest,
): Promise<AddedThought> {
  const earlier: Warning[] = [];
  const request = {
    ...given,
    text: acceptText(given.text, earlier),
    id: given.id === undefined ? undefined : acceptName(given.id, "thought id", earlier),
  };
  const written = await growTree(workspace, path, (chain, at) => decideThought(chain, request, at));
  const thought = requireThought(written.chain.tree, written.event.thoughts[0]?.id ?? "");
  return { ...written, warnings: [...earlier, ...written.warnings], thought };
}

export function summaryAround(thought: Thought): string {
  return summaryLine(scoresOf(measure([surroundings(thought)])));
}

export interface ProgressAcknowledgement {
  chain: string;
  id: string;
  summary: string;
  next?: string;
  warning?: string;
}

function progress(
  workspace: Workspace,
  chain: Chain,
  thought: Thought,
  warnings: Warning[],
): ProgressAcknowledgement {
  return {
    chain: chain.header.chain,
    id: thought.id,
    summary: summaryAround(thought),
    next: nextThought(chain.tree.tops)?.id,
    warning: workspace.warningOf(warnings),
  };
}

export async function completeThought(
  workspace: Workspace,
  path: string,
  id: string,
  givenOutcome: string | undefined,
): Promise<ProgressAcknowledgement> {
  const earlier: Warning[] = [];
  const outcome = givenOutcome === undefined ? undefined : acceptText(givenOutcome, earlier);
  const { chain, event, warnings } = await record<ThoughtCompleted>(
    workspace,
    path,
    (current, at) => decideCompletion(current, id, outcome, at),
  );
  const thought = requireThought(chain.tree, event.id);
  const open = thought.children.filter(isOpen).map((child) => child.id);
  if (open.length > 0) warnings.push(`${thought.id} has open sub-thoughts: ${someOf(open, 5)}`);
  return progress(workspace, chain, thought, [...earlier, ...warnings]);
}

export async function reopenThought(
  workspace: Workspace,
  path: string,
  id: string,
): Promise<ProgressAcknowledgement> {
  const { chain, event, warnings } = await record<ThoughtReopened>(
    workspace,
    path,
    (current, at) => decideReopening(current, id, at),
  );
  const thought = requireThought(chain.tree, event.id);
  const cover = ancestorsOf(thought).find(({ complete }) => complete);
  if (cover) {
    warnings.push(`${thought.id} will not come up as next until ${cover.id} is reopened too`);
  }
  return progress(workspace, chain, thought, warnings);
}
