/** The brief of a chain, with all that it takes from the store. */
import { BRIEF_BYTES, RULES_BYTES } from "../base/limits.ts";
import type { Address } from "../base/remedy.ts";
import { asLines } from "../base/text/safe.ts";
import { byteLength } from "../base/text/shorten.ts";
import { plural, someOf } from "../base/text/wording.ts";
import { renderBrief } from "../brief/brief.ts";
import { candidatesOf } from "../brief/candidates.ts";
import { chainChoice } from "../brief/choice.ts";
import { type ChainHead, statusOf } from "../chain/chain.ts";
import type { ChainView } from "../chain/view.ts";
import { noteLine } from "../session/lasting_notes.ts";
import type { Work } from "../session/work.ts";
import { chainPaths, listChains, type Listed } from "../store/catalog.ts";
import { homeFolder, isInStore } from "../store/places.ts";
import { enclosingProjects } from "../store/project.ts";
import type { LogState } from "../store/reader.ts";
import { sessionChains } from "../store/session_chains.ts";
import type { Workspace } from "../store/workspace.ts";
import { type Viewing, viewOf } from "./read_chain.ts";
import { noteChainShown } from "./write_target.ts";

/** How many of the session's latest chains are looked at for the other open ones. */
const CHAINS_CONSIDERED = 12;

async function otherOpenChains(workspace: Workspace, id: string): Promise<ChainHead[]> {
  const known = sessionChains(workspace.places, workspace.session.key)
    .filter(({ chain }) => chain !== id).slice(0, CHAINS_CONSIDERED);
  const tips = await listChains(known.map(({ path }) => path), () => {});
  return tips.filter((chainHead) =>
    statusOf(chainHead) === "open" && !chainHead.header.learned &&
    known.some(({ chain, path }) => chain === chainHead.header.chain && path === chainHead.path)
  );
}

/** What a request must name to mean this chain; nothing if a bare one already does. */
async function addressOf(
  workspace: Workspace,
  { path, chain }: LogState,
  budget: number,
): Promise<Address | undefined> {
  const chosen = await workspace.chosen({}).catch(() => undefined);
  if (chosen?.path === path) return undefined;
  if (isInStore(workspace.places, path)) return { chain: chain.header.chain };
  return { file: byteLength(path) <= budget / 16 ? path : "" };
}

export interface BriefRequest extends Viewing {
  budget?: number;
  work?: Work;
  /** If the caller has it already. */
  view?: ChainView;
}

function cautionsOf({ damaged, doubled }: LogState): string[] {
  const moved = doubled.filter(({ now }) => now).map(({ was, now }) =>
    `#${now} was a second #${was}`
  );
  return [
    ...damaged.length > 0 ? [`Unreadable in the log: ${plural(damaged.length, "line")}.`] : [],
    ...moved.length > 0 ? [`Numbered twice in the log: ${someOf(moved, 2)}.`] : [],
  ];
}

export async function briefOf(
  workspace: Workspace,
  log: LogState,
  request: BriefRequest = {},
): Promise<string> {
  const { budget = BRIEF_BYTES, isLate } = request;
  noteChainShown(workspace, log.path, log.chain);
  const view = request.view ?? viewOf(workspace, log, request);
  const unchecked = isLate?.() &&
    [...view.evidence.values()].flat().some(({ changed }) => changed === undefined);
  return renderBrief({ view, work: request.work }, {
    budget,
    wording: workspace.context.wording,
    address: await addressOf(workspace, log, budget),
    others: await otherOpenChains(workspace, log.chain.header.chain),
    cautions: [
      ...cautionsOf(log),
      ...unchecked ? ["There was no time to check all the cited files for changes."] : [],
    ],
  });
}

/** The chains that a session with none might mean: the project's or, failing any, an enclosing one's. */
export async function chainsAround(
  workspace: Workspace,
): Promise<{ chains: Listed[]; isEnclosing: boolean }> {
  const chains = await workspace.projectChains();
  if (chains.length > 0 || workspace.places.unadopted) return { chains, isEnclosing: false };
  for (const places of enclosingProjects(workspace.places, homeFolder(workspace.context))) {
    const around = await listChains(chainPaths(places, false), () => {});
    if (around.length > 0) {
      return {
        chains: around.filter((chainHead) =>
          statusOf(chainHead) === "open" && !chainHead.header.learned
        ),
        isEnclosing: true,
      };
    }
  }
  return { chains, isEnclosing: false };
}

export function choiceAmong(
  workspace: Workspace,
  chains: readonly ChainHead[],
  isEnclosing: boolean,
  budget: number,
): string {
  const whose = isEnclosing ? "The enclosing project's open ones" : "The project's latest";
  const intro = `This session has no current chain. ${whose} may be another task's:`;
  const shown = chains.toSorted((a, b) =>
    Number(statusOf(b) === "open") - Number(statusOf(a) === "open")
  ).slice(0, 3);
  const unlisted =
    chains.filter((chain) => statusOf(chain) === "open" && !shown.includes(chain)).length;
  const more = unlisted > 0
    ? `${workspace.context.wording.listUnshown({ count: unlisted })}. `
    : "";
  return chainChoice(intro, shown, more + workspace.context.wording.chooseChain({}) + ".", budget);
}

/** For a caller with no chain: the latest to choose from, not a guess at one. `undefined` if a guess is safe. */
export async function offerOfChains(
  workspace: Workspace,
  budget: number,
): Promise<string | undefined> {
  const { chains, isEnclosing } = await chainsAround(workspace);
  if (chains.length === 0) throw workspace.noChains();
  return workspace.session.variable || isEnclosing
    ? choiceAmong(workspace, chains, isEnclosing, budget)
    : undefined;
}

const WORK_ALONE_BYTES = 4000;

/** The model chose the lasting notes, so they get room of their own. */
function usualBudgetFor({ notes }: Work): number {
  const notesBytes = byteLength(asLines(notes.map((note) => `- ${noteLine(note)}`)));
  return Math.min(BRIEF_BYTES - RULES_BYTES, WORK_ALONE_BYTES + notesBytes);
}

/** For a session with no chain. `offer` names chains that it may mean. `undefined` if there is no work to tell of. */
export function briefOfWork(
  workspace: Workspace,
  work: Work,
  offer: string,
  budget = usualBudgetFor(work),
): string | undefined {
  if (candidatesOf({ work }).length === 0) return undefined;
  const { wording } = workspace.context;
  return renderBrief({ work }, {
    budget,
    wording,
    cautions: [...offer ? [offer.trimEnd()] : [], wording.startRecording({})],
  });
}
