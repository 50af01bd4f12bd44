/** Writing a step that names steps of other chains. Each chain that it bears on gets a copy of it. */

import { asThinkError, ThinkError } from "../base/error.ts";
import type { Warning } from "../base/remedy.ts";
import { quote } from "../base/text/wording.ts";
import { keptStep, requireStep } from "../chain/chain.ts";
import { consequencesOf } from "../chain/consequences.ts";
import { decideRetraction, decideStep } from "../chain/decide.ts";
import { extendChain } from "../chain/fold.ts";
import {
  addressOfLink,
  chainsWithCopies,
  copyRequest,
  type OutwardLink,
  outwardOf,
  stepWithUid,
} from "../chain/outward.ts";
import { settleHead } from "../chain/recount.ts";
import type { EventOf, Step } from "../log/event.ts";
import { findInProject, findInStore } from "../store/catalog.ts";
import { readLog } from "../store/reader.ts";
import { Workspace } from "../store/workspace.ts";
import { withHeldLog } from "../store/writer.ts";
import type { Written } from "./start_chain.ts";
import { transact } from "./transaction.ts";

export type NamedLink = Omit<OutwardLink, "uid">;

function pathInProject(workspace: Workspace, id: string): string {
  const path = findInProject(workspace.places, id);
  if (path) return path;
  throw new ThinkError(
    findInStore(workspace.places, id)
      ? `chain ${id} is another project's, so its steps cannot be linked to`
      : `there is no chain ${quote(id)} in this project`,
    { do: "listChains" },
  );
}

/** Refuses now what the other chain would refuse later, so that nothing is half written. */
export async function resolveLinks(
  workspace: Workspace,
  named: readonly NamedLink[],
): Promise<OutwardLink[]> {
  const links: OutwardLink[] = [];
  for (const link of named) {
    const { chain } = await readLog(pathInProject(workspace, link.chain));
    const trial: Step = { type: "step", step: 0, at: "", text: "" };
    try {
      const { uid = "" } = requireStep(
        chain,
        link.step,
        link.verb === "because" ? "rest on" : link.verb.slice(0, -1),
      );
      decideStep(chain, copyRequest(trial, "", [{ ...link, uid }], undefined));
      links.push({ ...link, uid });
    } catch (error) {
      if (!(error instanceof ThinkError)) throw error;
      throw new ThinkError(
        `in chain ${link.chain}: ${error.message}`,
        { do: "listStepsOf", chain: link.chain },
      );
    }
  }
  return links;
}

/** The step is stored by now, so a chain that cannot be written costs a warning. One that is gone costs nothing. */
async function inEachChain(
  workspace: Workspace,
  ids: Iterable<string>,
  warnings: Warning[],
  write: (path: string, id: string) => Promise<void>,
): Promise<void> {
  for (const id of new Set(ids)) {
    const path = findInProject(workspace.places, id);
    if (!path) continue;
    await write(path, id).catch((error) =>
      warnings.push(`chain ${id} was not told of this: ${asThinkError(error).message}`)
    );
  }
}

/** Returns the steps of other chains that it made stale, as `CHAIN:N`. */
export async function copyToLinked(
  workspace: Workspace,
  { chain, event, warnings }: Written<Step>,
): Promise<string[]> {
  const links = outwardOf(event).filter(({ verb }) => verb !== "because");
  const revised = chain.steps[event.revises ?? 0];
  const stale: string[] = [];
  await inEachChain(
    workspace,
    chainsWithCopies(chain, event.step),
    warnings,
    (path, id) =>
      withHeldLog(path, {}, async (held) => {
        const log = await held.load();
        const request = copyRequest(
          event,
          chain.header.chain,
          links.filter((link) => link.chain === id),
          stepWithUid(log.chain, revised?.uid),
        );
        // With the same id, `redact` finds the copy.
        const copy = extendChain(log.chain, decideStep(log.chain, request), {
          ...workspace.sign(),
          uid: event.uid,
        });
        settleHead(log.chain, copy);
        held.commit(log, [copy]);
        stale.push(
          ...(consequencesOf(log.chain, copy).stale ?? []).map((step) =>
            addressOfLink({ chain: id, step })
          ),
        );
      }),
  );
  return stale;
}

export function retractCopies(
  workspace: Workspace,
  { chain, event, warnings }: Written<EventOf<"retract">>,
): Promise<void> {
  return inEachChain(workspace, chainsWithCopies(chain, event.target), warnings, async (path) => {
    const { chain: other } = await readLog(path);
    const copy = stepWithUid(other, chain.steps[event.target]?.uid);
    if (copy && keptStep(other, copy.step)) {
      await transact<"retract">(workspace, path, (latest) => decideRetraction(latest, copy.step));
    }
  });
}
