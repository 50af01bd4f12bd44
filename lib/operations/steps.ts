/** Adding a step to a chain that is read in full, and retracting one. */
import { ThinkError } from "../base/error.ts";
import type { Warning } from "../base/remedy.ts";
import { type Chain, type ChainStatus, keptStep, statusOf } from "../chain/chain.ts";
import { type Consequences, consequencesOf, looseEndsWarning } from "../chain/consequences.ts";
import { decideRetraction, decideStep } from "../chain/decide.ts";
import { linksOf } from "../chain/links.ts";
import { chainsWithCopies } from "../chain/outward.ts";
import type { StepRequest } from "../chain/request.ts";
import { standingOf } from "../chain/standing.ts";
import { reopeningWarning } from "../chain/write_warnings.ts";
import type { Evidence, Step } from "../log/event.ts";
import { findInProject } from "../store/catalog.ts";
import { EvidenceReader, evidenceRoot } from "../store/evidence.ts";
import type { Workspace } from "../store/workspace.ts";
import { acknowledge, type Remarks, remarksOf, type StepAcknowledgement } from "./plain_step.ts";
import { PremiseChains } from "./premises.ts";
import { relatedToStep } from "./related.ts";
import type { Written } from "./start_chain.ts";
import { transact } from "./transaction.ts";

/** The warnings of a step that was written, with what a conclusion leaves unsettled. */
export function warningsAfter({ chain, event, warnings }: Written<Step>): Warning[] {
  const looseEnds = event.done && looseEndsWarning(standingOf(chain));
  return looseEnds ? [...warnings, looseEnds] : warnings;
}

/** Fresh fingerprints for what a step confirms. Its own citation of a file gives the lines' new place. */
function recheck(
  chain: Chain,
  confirmed: readonly number[],
  cited: readonly Evidence[],
  reader: EvidenceReader,
  warnings: Warning[],
): Step["rechecked"] {
  const citing = confirmed.filter((step) => keptStep(chain, step)?.evidence);
  if (citing.length === 0) return undefined;
  const { evidence } = linksOf(chain);
  return citing.map((step) => {
    const places = [...cited];
    const fresh = (evidence.get(step) ?? []).map((old) => {
      const given = reader.check(old).changed
        ? places.findIndex(({ path }) => path === old.path)
        : -1;
      return (given >= 0 && places.splice(given, 1)[0]) || reader.refresh(step, old, warnings);
    });
    return { step, evidence: fresh };
  });
}

/** `citations` are paths and lines as the caller gave them. `earlier` are the warnings from taking the request in. */
export async function addStep(
  workspace: Workspace,
  path: string,
  request: StepRequest,
  citations: readonly string[],
  earlier: readonly Warning[],
): Promise<StepAcknowledgement> {
  const written = await transact<"step">(workspace, path, (chain, warnings) => {
    warnings.push(...earlier, ...reopeningWarning(chain, request.done === true));
    const reader = new EvidenceReader(evidenceRoot(workspace.places, path, chain.header));
    const evidence = [...new Set(citations)].flatMap((spec) =>
      reader.cite(workspace.context.cwd(), spec, warnings)
    );
    const rechecked = recheck(chain, request.confirms ?? [], evidence, reader, warnings);
    const isCitedApart = (evidence.length > 0 || rechecked) && reader.root !== chain.header.project;
    return decideStep(chain, {
      ...request,
      evidence: evidence.length > 0 ? evidence : undefined,
      rechecked,
      citedIn: isCitedApart ? reader.root : undefined,
    });
  });
  const { chain, event } = written;
  const consequences = consequencesOf(chain, event);
  if (chainsWithCopies(chain, event.step).length > 0) {
    const undermined =
      (): number[] => [...new PremiseChains(workspace.places).undermined(standingOf(chain)).keys()];
    const before = undermined();
    const elsewhere = await (await import("./linked_chains.ts")).copyToLinked(workspace, written);
    const stale = [
      ...consequences.stale ?? [],
      ...undermined().filter((step) => step !== event.step && !before.includes(step)),
    ];
    if (stale.length > 0) consequences.stale = [...new Set(stale)].sort((a, b) => a - b);
    if (elsewhere.length > 0) consequences.staleElsewhere = elsewhere;
  }
  const remarks = remarksOf(workspace, { ...written, warnings: warningsAfter(written) });
  return acknowledge(chain, event, {
    ...consequences,
    related: await relatedToStep(workspace, path, chain.steps[event.step]),
    ...remarks,
  });
}

export interface RetractionAcknowledgement extends Consequences, Remarks {
  chain: string;
  retracted: number;
}

export async function retractStep(
  workspace: Workspace,
  path: string,
  target: number,
): Promise<RetractionAcknowledgement> {
  const written = await transact<"retract">(
    workspace,
    path,
    (chain) => {
      const [source = "", step = ""] = chain.steps[target]?.copyOf?.split(":") ?? [];
      if (findInProject(workspace.places, source)) {
        throw new ThinkError(`step ${target} is a copy of ${source}:${step}`, {
          do: "retractOriginal",
          chain: source,
          step,
        });
      }
      return decideRetraction(chain, target);
    },
  );
  const { chain, event } = written;
  if (chainsWithCopies(chain, target).length > 0) {
    await (await import("./linked_chains.ts")).retractCopies(workspace, written);
  }
  return {
    chain: chain.header.chain,
    retracted: target,
    ...consequencesOf(chain, event),
    ...remarksOf(workspace, written),
  };
}

export async function closeChain(
  workspace: Workspace,
  path: string,
  reason: string,
  earlier: readonly Warning[],
): Promise<{ chain: string; status: ChainStatus } & Remarks> {
  const written = await transact<"step">(workspace, path, (chain, warnings) => {
    if (statusOf(chain) !== "open") {
      throw new ThinkError(
        `chain ${chain.header.chain} is already ${statusOf(chain).replace("done", "concluded")}`,
        { do: "reopenChain" },
      );
    }
    // That it lay idle is why it is being closed.
    warnings.splice(0, Infinity, ...earlier);
    return { type: "step", text: reason, closes: true };
  });
  return {
    chain: written.chain.header.chain,
    status: statusOf(written.chain),
    ...remarksOf(workspace, written),
  };
}
