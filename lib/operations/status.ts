/** A project at a glance, for the person. */

import { allSteps, statusOf } from "../chain/chain.ts";
import { spell, TEXT_SPELLING } from "../chain/labels.ts";
import { needsSecondLook, stepStatus } from "../chain/status.ts";
import type { ChainView } from "../chain/view.ts";
import type { Kind } from "../log/kinds.ts";
import type { Rule } from "../rules/rules.ts";
import { type Activity, readActivity } from "../store/activity.ts";
import { listChains, readEach } from "../store/catalog.ts";
import { forgottenIn, isOfForgotten } from "../store/forgotten.ts";
import { readState } from "../store/reader.ts";
import { Workspace } from "../store/workspace.ts";
import { readsTranscripts } from "../transcripts/known_paths.ts";
import { countSessions, type SessionCounts } from "../transcripts/session_counts.ts";
import { openLeaves } from "../tree/tree.ts";
import { backlogOf, type Unread } from "./learning_backlog.ts";
import { PremiseChains } from "./premises.ts";
import { readProposals } from "./proposals.ts";
import { viewOf } from "./read_chain.ts";
import { readRules } from "./rules.ts";

interface Item {
  /** A step's number, or a thought's id. */
  step?: number;
  thought?: string;
  text: string;
  reason?: string;
}

export interface OpenChain {
  chain: string;
  goal: string;
  updatedAt: string;
  next: Item[];
  questions: Item[];
  secondLook: Item[];
}

export interface ProjectStatus extends SessionCounts {
  chains: OpenChain[];
  /** The work that concluded chains left open, and that past sessions did. */
  leftOpen: (Item & { chain: string })[];
  rules: Rule[];
  proposals: number;
  unread: Unread;
  readsTranscripts: boolean;
  added: Activity[];
}

const MOST_ACTIVITY = 20;

function openChainOf(view: ChainView): OpenChain {
  const { chain, standing } = view;
  const openOf = (...kinds: Kind[]): Item[] =>
    allSteps(chain).filter(({ step, kind }) =>
      standing.open.has(step) && kind && kinds.includes(kind)
    ).map(({ step, text }) => ({ step, text }));
  return {
    chain: chain.header.chain,
    goal: chain.header.goal,
    updatedAt: chain.updatedAt,
    next: [
      ...openOf("next"),
      ...openLeaves(chain.tree).map(({ id, text }) => ({ thought: id, text })),
    ],
    questions: openOf("question", "hypothesis"),
    secondLook: allSteps(chain).flatMap(({ step, text }) => {
      const { status, reason } = stepStatus(view, step);
      return needsSecondLook(status)
        ? { step, text, reason: reason && spell(reason, TEXT_SPELLING) }
        : [];
    }),
  };
}

async function openWork(workspace: Workspace): Promise<Pick<ProjectStatus, "chains" | "leftOpen">> {
  const { places, context: { notice } } = workspace;
  const listed = await listChains(await workspace.paths(false), notice);
  const paths = listed.filter((head) => statusOf(head) !== "closed").map(({ path }) => path);
  const chains: OpenChain[] = [];
  const leftOpen: ProjectStatus["leftOpen"] = [];
  const isHidden = isOfForgotten(places);
  const premises = new PremiseChains(places);
  for await (const log of readEach(paths, readState, notice)) {
    const { header, steps } = log.chain;
    const found = openChainOf(viewOf(workspace, log, { premises }));
    if (statusOf(log.chain) === "open" && !header.learned) {
      chains.push(found);
      continue;
    }
    // A conclusion ends the questions, but not the work that was still to do.
    const items = header.learned ? [...found.next, ...found.questions].reverse() : found.next;
    for (const item of items.filter(({ step = 0 }) => !isHidden(steps[step]))) {
      leftOpen.push({ chain: header.chain, ...item });
    }
  }
  return { chains, leftOpen };
}

export async function projectStatus(workspace: Workspace): Promise<ProjectStatus> {
  const { sessions, tokens } = await backlogOf(workspace);
  const isForgotten = forgottenIn(workspace.places);
  return {
    ...await openWork(workspace),
    rules: await readRules(workspace),
    proposals: (await readProposals(workspace)).filter(({ fate }) => fate === "open").length,
    unread: { sessions, tokens },
    ...await countSessions(workspace),
    readsTranscripts: readsTranscripts(workspace.places),
    added: readActivity(workspace.places).filter(({ session = "" }) => !isForgotten(session)).slice(
      0,
      MOST_ACTIVITY,
    ),
  };
}
