/** The brief of a chain, with all that it takes from the store. */
import { shellWord } from "../base/text/wording.ts";
import { renderBrief } from "../brief/brief.ts";
import { chainChoice, type Reader } from "../brief/print.ts";
import { statusOf, type Tip } from "../chain/chain.ts";
import { listChains } from "../store/catalog.ts";
import { isInStore } from "../store/places.ts";
import type { LoadedLog } from "../store/reader.ts";
import { sessionChains } from "../store/sessions.ts";
import { Workspace } from "../store/workspace.ts";
import { viewOf } from "./read_chain.ts";

/** How many of the session's latest chains are looked at for the other open ones. */
const CHAINS_CONSIDERED = 12;

async function otherOpenChains(workspace: Workspace, id: string): Promise<Tip[]> {
  const known = sessionChains(workspace.places, workspace.session)
    .filter(({ chain }) => chain !== id).slice(0, CHAINS_CONSIDERED);
  const tips = await listChains(known.map(({ path }) => path), () => {});
  return tips.filter((tip) =>
    statusOf(tip) === "open" &&
    known.some(({ chain, path }) => chain === tip.header.chain && path === tip.path)
  );
}

/** The flag that makes a command mean this chain; nothing if a bare command already does. */
async function selectorFor(
  workspace: Workspace,
  { path, chain }: LoadedLog,
): Promise<string> {
  const chosen = await workspace.chosen({}).catch(() => undefined);
  if (chosen?.path === path) return "";
  return isInStore(workspace.places, path)
    ? ` --chain ${chain.header.chain}`
    : ` --file ${shellWord(path)}`;
}

export async function briefOf(
  workspace: Workspace,
  log: LoadedLog,
  budget: number,
  reader?: Reader,
): Promise<string> {
  return renderBrief(viewOf(workspace, log), {
    budget,
    reader: reader ?? { via: "shell", selector: await selectorFor(workspace, log) },
    others: await otherOpenChains(workspace, log.chain.header.chain),
    damagedLines: log.damaged.length,
  });
}

/** For a session with an id and no chain: the project's latest to choose from, not a guess at one. */
export async function offerOfChains(
  workspace: Workspace,
  budget: number,
): Promise<string | undefined> {
  if (!workspace.session.variable) return undefined;
  const chains = await workspace.projectChains();
  if (chains.length === 0) throw workspace.noChains();
  const intro = "This session has no current chain. The project's latest may be another task's:";
  const advice = workspace.context.wording.chooseChain({}) + ".";
  return chainChoice(intro, chains.slice(0, 3), advice, budget);
}
