/** Changing the tree: adding, splitting, completing and reopening thoughts. */
import { ThinkError } from "../base/error.ts";
import type { Warning } from "../base/remedy.ts";
import { acceptName, acceptText } from "../base/text/intake.ts";
import { cutEnd } from "../base/text/shorten.ts";
import { quote, someOf } from "../base/text/wording.ts";
import { UNIDENTIFIED } from "../log/authors.ts";
import type { EventOf } from "../log/event.ts";
import { withProcessLock } from "../store/process_lock.ts";
import type { LoadedLog } from "../store/reader.ts";
import type { Workspace } from "../store/workspace.ts";
import { withHeldLog } from "../store/writer.ts";
import { holderName, holdingsOf } from "../tree/claims.ts";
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
import { takeNotices } from "./notices.ts";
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

export interface Asker {
  /** A name that sets this caller apart from others in its session. */
  as?: string;
  force?: boolean;
}

/** Refuses to end someone else's claim unless forced, and then says whose it was. */
function checkClaim(
  workspace: Workspace,
  tree: Tree,
  thought: Thought,
  { as, force }: Asker,
): string[] {
  const claim = holdingsOf(tree, claimantOf(workspace, as)).held.get(thought);
  // A claim with no name and no session could be this very caller's.
  if (!claim || claim.isOwn || (claim.as ?? claim.author ?? claim.by) === UNIDENTIFIED) return [];
  if (force) return [`${thought.id} was held by ${holderName(claim)}`];
  const naming = claim.as && claim.by === workspace.writer.by
    ? `; if that is you, give the name ${quote(claim.as)} again`
    : "";
  throw new ThinkError(`${thought.id} is held by ${holderName(claim)}${naming}`, {
    do: "forceClaim",
  });
}

export async function completeThought(
  workspace: Workspace,
  path: string,
  id: string,
  givenOutcome: string | undefined,
  asker: Asker,
): Promise<ProgressAcknowledgement> {
  const { as } = asker;
  const earlier: Warning[] = [];
  const outcome = givenOutcome === undefined ? undefined : acceptText(givenOutcome, earlier);
  const written = await transact<"complete">(workspace, path, ({ tree }, warnings) => {
    const thought = requireThought(tree, id);
    warnings.push(...earlier, ...checkClaim(workspace, tree, thought, asker));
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
  asker: Asker,
): Promise<ProgressAcknowledgement> {
  const { as } = asker;
  const written = await transact<"release">(workspace, path, ({ tree }, warnings) => {
    warnings.push(...checkClaim(workspace, tree, requireThought(tree, id), asker));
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
    if (!thought) return { log, remarks: { notice: takeNotices(workspace, log.chain, as) } };
    const written = commitDecided<"claim">(
      workspace,
      held,
      log,
      () => ({ type: "claim", id: thought.id, as }),
    );
    return { log, thought, remarks: remarksOf(workspace, written) };
  });
}
