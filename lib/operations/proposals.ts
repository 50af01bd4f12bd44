/** Proposing rules, which any agent may do, and settling them, which is for the person. */

import { ThinkError } from "../base/error.ts";
import type { Warning } from "../base/remedy.ts";
import { acceptText } from "../base/text/intake.ts";
import { termsOf } from "../base/text/terms.ts";
import type { Chain } from "../chain/chain.ts";
import { allSteps } from "../chain/chain.ts";
import {
  isSameText,
  type Proposal,
  proposalsIn,
  type Quote,
  repeats,
  restsOnUser,
} from "../learn/proposals.ts";
import { THE_USER, type Voiced, voicesOf } from "../learn/speakers.ts";
import { excerptOf } from "../recall/excerpt.ts";
import { forgottenIn } from "../store/forgotten.ts";
import { unlessAbsent } from "../store/log_file.ts";
import { recordProject } from "../store/project.ts";
import { readLog } from "../store/reader.ts";
import type { Workspace } from "../store/workspace.ts";
import { addRule, requireRulesPath } from "./change_rules.ts";
import { proposalsPath, readRules, rulesPath } from "./rules.ts";
import { transact, transactOrStart } from "./transaction.ts";

const QUOTE_BYTES = 300;
const PLENTY = 13;
const LISTED = "`think rules suggest` lists the open ones";

export const NO_WORD_OF_USER = "it rests on no word of the user's that was surely typed";

export async function chainAt(path: string | undefined): Promise<Chain | undefined> {
  return path === undefined ? undefined : (await unlessAbsent(readLog(path)))?.chain;
}

/** Returns a reading of the proposals' log, as the rules and the forgotten sessions stand now. */
async function proposalReader({ places }: Workspace): Promise<(chain: Chain) => Proposal[]> {
  const rules = await chainAt(rulesPath(places));
  const adopted = new Set(rules && allSteps(rules).map(({ adopts }) => adopts));
  return (chain) => proposalsIn(chain, adopted, forgottenIn(places));
}

export async function readProposals(workspace: Workspace): Promise<Proposal[]> {
  const chain = await chainAt(proposalsPath(workspace.places));
  return chain ? (await proposalReader(workspace))(chain) : [];
}

/** The part of a message that has most to do with a proposal, under the name of whoever said that part. */
async function quoteFor(workspace: Workspace, reference: string, proposed: string): Promise<Quote> {
  const { findQuotation } = await import("../recall/session_turns.ts");
  const { file, hit } = await findQuotation(workspace, reference, "inProject");
  const weights = new Map(termsOf(proposed).map((term) => [term, 1]));
  const sharedBy = (text: string): number =>
    new Set(termsOf(text).filter((term) => weights.has(term))).size;
  // A long paste shares words with anything, so the user's own line needs only half as many.
  const worthOf = ({ speaker, text }: Voiced): number =>
    sharedBy(text) * (speaker === THE_USER ? 2 : 1);
  const [{ speaker = "", text = "" } = {}] = voicesOf(hit).sort((a, b) => worthOf(b) - worthOf(a));
  return {
    reference,
    session: file.owner,
    speaker,
    at: hit.at ?? file.endedAt,
    text: excerptOf(text, weights, QUOTE_BYTES),
  };
}

function requireOpen(proposals: readonly Proposal[], number: number): Proposal {
  const proposal = proposals.find(({ suggestion }) => suggestion === number);
  if (proposal?.fate === "open") return proposal;
  throw new ThinkError(
    proposal ? `suggestion ${number} was ${proposal.fate}` : `there is no suggestion ${number}`,
    LISTED,
  );
}

/** One that is already there gains the evidence. `revises` names it where the words differ. */
export async function propose(
  workspace: Workspace,
  given: { text: string; references: readonly string[]; revises?: number },
): Promise<{ suggestion: number; sessions: number; warning?: string }> {
  const warnings: Warning[] = [];
  const text = acceptText(given.text, warnings);
  const quotes: Quote[] = [];
  for (const reference of given.references) quotes.push(await quoteFor(workspace, reference, text));
  const rule = (await readRules(workspace)).find((rule) => isSameText(rule.text, text));
  if (rule) throw new ThinkError(`rule ${rule.rule} already says that`, { do: "listRules" });
  requireRulesPath(workspace);
  const read = await proposalReader(workspace);
  const { chain, event } = await transactOrStart<"step">(
    workspace,
    proposalsPath(workspace.places),
    (chain) => {
      const proposals = read(chain);
      const same = proposals.filter((proposal) => repeats(proposal, text, quotes));
      const settled = same.find(({ fate }) => fate !== "open");
      if (settled) {
        throw new ThinkError(
          `the user has ${settled.fate} that, as suggestion ${settled.suggestion}`,
          "leave it, and go on",
        );
      }
      const earlier = given.revises === undefined ? same[0] : requireOpen(proposals, given.revises);
      return {
        type: "step",
        text,
        revises: earlier?.steps.at(-1)?.step,
        quotes: JSON.stringify(quotes),
      };
    },
    () => ({ goal: "Proposed rules" }),
  );
  recordProject(workspace.places);
  const proposal = read(chain).find(({ steps }) => steps.some(({ step }) => step === event.step));
  if (proposal && !restsOnUser(proposal)) warnings.push(NO_WORD_OF_USER);
  const open = read(chain).filter(({ fate }) => fate === "open").length;
  if (event.revises === undefined && open >= PLENTY) {
    warnings.push(
      `${open} proposals are open, which is plenty to review; fold any more into these with --revises`,
    );
  }
  return {
    suggestion: proposal?.suggestion ?? event.step,
    sessions: proposal?.sessions ?? 0,
    warning: workspace.warningOf(warnings),
  };
}

/** Every number is checked first, so that a refusal changes nothing. */
export async function* settle(
  workspace: Workspace,
  verdict: "adopt" | "reject",
  numbers: readonly number[],
): AsyncGenerator<object> {
  const proposals = await readProposals(workspace);
  for (
    const { suggestion, text, steps } of [...new Set(numbers)].map((number) =>
      requireOpen(proposals, number)
    )
  ) {
    if (verdict === "adopt") {
      yield {
        adopted: suggestion,
        ...await addRule(workspace, { text, evidence: [], adopts: steps.at(-1)?.uid }),
        text,
      };
    } else {
      await transact<"retract">(
        workspace,
        proposalsPath(workspace.places) ?? "",
        () => ({ type: "retract", target: suggestion }),
      );
      yield { rejected: suggestion };
    }
  }
}
