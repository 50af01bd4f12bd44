/** The flags that link a step to other steps and to quotations, as a request's fields. */

import { usageError } from "../../base/error.ts";
import { formatOutward, LINK_VERBS, type LinkVerb } from "../../chain/outward.ts";
import { formatQuoted } from "../../chain/quoted.ts";
import type { StepRequest } from "../../chain/request.ts";
import { type Kind, kindOfRefutation } from "../../log/kinds.ts";
import type { NamedLink } from "../../operations/linked_chains.ts";
import type { CitedQuotation } from "../../recall/session_turns.ts";
import { peekLog } from "../../store/peek.ts";
import type { Selection, Workspace } from "../../store/workspace.ts";
import type { Params, StepName } from "./command.ts";

type LinkInput = Selection & Partial<Record<LinkVerb, StepName | StepName[]>>;

export const EVIDENCE_FLAG = {
  type: "texts",
  value: "PATH[:L[-L]]",
  help: "Lines of a project file; it is flagged when they change",
} as const satisfies Params[string];

function linksIn(input: LinkInput): (StepName & { verb: LinkVerb })[] {
  return LINK_VERBS.flatMap((verb) =>
    [input[verb] ?? []].flat().map((name) => ({ verb, ...name }))
  );
}

/** It fails if one of them does not exist. */
export async function citedQuotations(
  input: LinkInput,
  workspace: Workspace,
): Promise<CitedQuotation[]> {
  const cited: CitedQuotation[] = [];
  for (const link of linksIn(input).filter((link) => "reference" in link)) {
    const { citeQuotation } = await import("../../recall/session_turns.ts");
    cited.push(await citeQuotation(workspace, link));
  }
  return cited;
}

/** The links that stay within the chain, and those that go to another. */
async function sortLinks(
  input: LinkInput,
  workspace: Workspace,
): Promise<{ local: Partial<Record<LinkVerb, number[]>>; outward: string | undefined }> {
  const named = linksIn(input).filter((link) => "step" in link);
  const own = named.some(({ chain }) => chain)
    ? (await peekLog((await workspace.forWriting(input)).path)).header.chain
    : undefined;
  const replaced = named.filter(({ verb }) => verb === "revises" || verb === "refutes");
  if (new Set(replaced.map(({ chain = own, step }) => `${chain}:${step}`)).size > 1) {
    throw usageError(
      "--refutes N records the dead end that replaces N, so it cannot go with another --revises",
      "drop one flag, or record two steps with `think add`",
    );
  }
  const local: Partial<Record<LinkVerb, number[]>> = {};
  const leaving: NamedLink[] = [];
  for (const { verb, chain, step } of named) {
    if (chain !== undefined && chain !== own) leaving.push({ verb, chain, step });
    else if (!local[verb]?.includes(step)) (local[verb] ??= []).push(step);
  }
  if (leaving.length === 0) return { local, outward: undefined };
  const { resolveLinks } = await import("../../operations/linked_chains.ts");
  return { local, outward: formatOutward(await resolveLinks(workspace, leaving)) };
}

/** The kind comes with them, since refuting something makes a step a dead end. */
export async function linkFields(
  input: LinkInput,
  workspace: Workspace,
  kind: Kind | undefined,
  cited: readonly CitedQuotation[],
): Promise<Partial<StepRequest>> {
  const { local, outward } = await sortLinks(input, workspace);
  return {
    revises: (local.refutes ?? local.revises)?.[0],
    refutes: local.refutes && true,
    kind: input.refutes && !local.refutes ? kindOfRefutation(kind) : kind,
    outward,
    quoted: formatQuoted(cited),
    because: local.because,
    confirms: local.confirms,
    answers: local.answers,
    amends: local.amends?.[0],
  };
}
