/** Changing the tree: adding, splitting, completing and reopening thoughts. */
import type { Warning } from "../base/remedy.ts";
import { acceptName, acceptText } from "../base/text/intake.ts";
import { cutEnd } from "../base/text/shorten.ts";
import { quote, someOf } from "../base/text/wording.ts";
import { UNIDENTIFIED } from "../log/authors.ts";
import type { EventOf } from "../log/event.ts";
import type { LoadedLog } from "../store/reader.ts";
import { withProcessLock } from "../store/process_lock.ts";
import type { Workspace } from "../store/workspace.ts";
import { withHeldLog } from "../store/writer.ts";
import { type Claimant, holderName, holdingsOf } from "../tree/claims.ts";
import {
  decideCompletion,
  decideRelease,
  decideReopening,
  decideThought,
  type ThoughtRequest,
} from "../tree/decide.ts";
import { measure } from "../tree/metrics/measures.ts";
import { scoresOf, summaryLine } from "../tree/metrics/scores.ts";
import {
  ancestorsOf,
  isOpen,
  requireThought,
  surroundings,
  type Thought,
  type Tree,
} from "../tree/tree.ts";
import { type Remarks, remarksOf } from "./plain_step.ts";
import { claimantOf } from "./read_chain.ts";
import type { Written } from "./start_chain.ts";
import { commitDecided, type Decide, transact, transactOrStart } from "./transaction.ts";

export type TreeGrowth = Written<EventOf<"thoughts">>;

/**
 * With no chain at `path`, or no `path`, this starts one whose goal is the first thought. A session's
 * parallel calls take turns at that, and all but the first find the chain that `findPath` then gives.
 */
export async function growTree(
  workspace: Workspace,
  findPath: () => Promise<string | undefined>,
  decide: Decide<"thoughts">,
): Promise<TreeGrowth> {
  const grow = (path: string | undefined): Promise<TreeGrowth> =>
    transactOrStart<"thoughts">(workspace, path, decide, ({ thoughts: [first] }) => ({
      goal: cutEnd(first?.text ?? "", 2000),
      goalFrom: first?.id,
    }));
  const path = await findPath();
  if (path !== undefined) return grow(path);
  return withProcessLock(
    workspace.places,
    workspace.session.key,
    async () => grow(await findPath()),
  );
}

export interface AddedThought extends TreeGrowth {
  thought: Thought;
}

/** Takes the request in, so that its faults show before anything is locked or created. */
export async function addThought(
  workspace: Workspace,
  findPath: () => Promise<string | undefined>,
  given: ThoughtRequest,
): Promise<AddedThought> {
  const earlier: Warning[] = [];
  const request = {
    ...given,
    text: acceptText(given.text, earlier),
    id: given.id === undefined ? undefined : acceptName(given.id, "thought id", earlier),
  };
  const written = await growTree(workspace, findPath, ({ tree }) => decideThought(tree, request));
  const thought = requireThought(written.chain.tree, written.event.thoughts[0]?.id ?? "");
  return { ...written, warnings: [...earlier, ...written.warnings], thought };
}

export function summaryAround(thought: Thought): string {
  return summaryLine(scoresOf(measure([surroundings(thought)])));
}

export interface ProgressAcknowledgement extends Remarks {
  chain: string;
  id: string;
  summary: string;
  next?: string;
}

function progress(
  workspace: Workspace,
  written: Written<EventOf<"complete" | "reopen" | "release">>,
  as?: string,
): ProgressAcknowledgement {
  const { chain, event: { id } } = written;
  return {
    chain: chain.header.chain,
    id,
    summary: summaryAround(requireThought(chain.tree, id)),
    next: holdingsOf(chain.tree, claimantOf(workspace, as)).next?.id,
    ...remarksOf(workspace, written),
  };
}

function trespassWarning(tree: Tree, thought: Thought, claimant: Claimant): string[] {
  const claim = holdingsOf(tree, claimant).held.get(thought);
  const isNamed = claim && (claim.as ?? claim.author ?? claim.by) !== UNIDENTIFIED;
  return claim && !claim.isOwn && isNamed ? [`${thought.id} was held by ${holderName(claim)}`] : [];
}

export async function completeThought(
  workspace: Workspace,
  path: string,
  id: string,
  givenOutcome: string | undefined,
  as?: string,
): Promise<ProgressAcknowledgement> {
  const earlier: Warning[] = [];
  const outcome = givenOutcome === undefined ? undefined : acceptText(givenOutcome, earlier);
  const written = await transact<"complete">(workspace, path, ({ tree }, warnings) => {
    const thought = requireThought(tree, id);
    warnings.push(...earlier, ...trespassWarning(tree, thought, claimantOf(workspace, as)));
    if (thought.complete) {
      const isRival = thought.outcome !== undefined && outcome !== undefined &&
        outcome !== thought.outcome;
      const kept = isRival
        ? `, with the outcome ${quote(thought.outcome ?? "", 200)}; both are kept`
        : "";
      warnings.push(`${thought.id} was already done${kept}`);
    }
    const open = thought.children.filter(isOpen).map((child) => child.id);
    if (open.length > 0) warnings.push(`${thought.id} has open sub-thoughts: ${someOf(open, 5)}`);
    return decideCompletion(tree, id, outcome, as);
  });
  return progress(workspace, written, as);
}

export async function reopenThought(
  workspace: Workspace,
  path: string,
  id: string,
): Promise<ProgressAcknowledgement> {
  const written = await transact<"reopen">(workspace, path, ({ tree }, warnings) => {
    const thought = requireThought(tree, id);
    const cover = ancestorsOf(thought).find(({ complete }) => complete);
    if (cover) {
      warnings.push(`${thought.id} will not come up as next until ${cover.id} is reopened too`);
    }
    return decideReopening(tree, id);
  });
  return progress(workspace, written);
}

export async function releaseThought(
  workspace: Workspace,
  path: string,
  id: string,
  as?: string,
): Promise<ProgressAcknowledgement> {
  const written = await transact<"release">(workspace, path, ({ tree }, warnings) => {
    warnings.push(...trespassWarning(tree, requireThought(tree, id), claimantOf(workspace, as)));
    return decideRelease(tree, id, as);
  });
  return progress(workspace, written, as);
}

/** Takes the next free part under the lock. Taking one's own part again keeps its claim alive. */
export function claimNext(
  workspace: Workspace,
  path: string,
  as?: string,
): Promise<{ log: LoadedLog; thought?: Thought; remarks: Remarks }> {
  return withHeldLog(path, {}, async (held) => {
    const log = await held.load();
    const thought = holdingsOf(log.chain.tree, claimantOf(workspace, as)).next;
    if (!thought) return { log, remarks: {} };
    const written = commitDecided<"claim">(
      workspace,
      held,
      log,
      () => ({ type: "claim", id: thought.id, as }),
    );
    return { log, thought, remarks: remarksOf(workspace, written) };
  });
}
