import { usageError } from "../../base/error.ts";
import type { Warning } from "../../base/remedy.ts";
import { acceptName, acceptText } from "../../base/text/intake.ts";
import { jsonLine } from "../../base/text/safe.ts";
import { formatOutward, LINK_VERBS, type LinkVerb } from "../../chain/outward.ts";
import { formatQuoted, type QuotationLink } from "../../chain/quoted.ts";
import { isPlain, type StepRequest } from "../../chain/request.ts";
import { kindNamed, kindOfRefutation, KINDS } from "../../log/kinds.ts";
import type { NamedLink } from "../../operations/linked_chains.ts";
import { addPlainStep } from "../../operations/plain_step.ts";
import { chainToWrite } from "../../operations/write_target.ts";
import { peekLog } from "../../store/peek.ts";
import { type Selection, Workspace } from "../../store/workspace.ts";
import { defineCommand, SELECTION, type StepName } from "./command.ts";
import { textOrStdin } from "./text_input.ts";

type LinkInput = Selection & Partial<Record<LinkVerb, StepName | StepName[]>>;

function linksIn(input: LinkInput): (StepName & { verb: LinkVerb })[] {
  return LINK_VERBS.flatMap((verb) =>
    [input[verb] ?? []].flat().map((name) => ({ verb, ...name }))
  );
}

async function quotationLinks(input: LinkInput, workspace: Workspace): Promise<string | undefined> {
  const links: QuotationLink[] = [];
  for (const link of linksIn(input).filter((link) => "reference" in link)) {
    const { identifyQuotation } = await import("../../recall/session_turns.ts");
    links.push({ ...link, message: await identifyQuotation(workspace, link.reference) });
  }
  return formatQuoted(links);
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

export const add = defineCommand({
  name: "add",
  summary: "Record the next step",
  details: "The acknowledgement names the steps that this one made stale or closed, and asks for " +
    "a recap before the chain outgrows the brief. A link may name a step of another of this project's chains as CHAIN:N, or a quotation by the reference that `think recall` prints.",
  params: {
    text: {
      type: "text",
      positional: true,
      value: "TEXT",
      help: "The step; missing or -, it is read from stdin",
    },
    kind: {
      type: "text",
      value: "KIND",
      choices: KINDS,
      help: 'What the step is; a leading label such as "Finding:" sets it too',
    },
    because: {
      type: "steps",
      value: "N,N",
      help: "Steps that this one rests on; it goes stale if they are revised",
    },
    revises: { type: "step", value: "N", help: "The step that this one replaces" },
    amends: {
      type: "step",
      value: "N",
      help: "A step that still stands, with this exception or addition",
    },
    refutes: { type: "step", value: "N", help: "The step that this one rules out" },
    confirms: { type: "steps", value: "N,N", help: "Steps that were checked and hold" },
    answers: {
      type: "steps",
      value: "N,N",
      help: "Questions and next items that this step settles",
    },
    recaps: {
      type: "text",
      value: "A-B",
      help: "Earlier steps that this one sums up, and stands for in the brief",
    },
    evidence: {
      type: "texts",
      value: "PATH[:L[-L]]",
      help: "Lines of a project file; the step is flagged when they change",
    },
    branchFrom: { type: "number", value: "N", help: "Open a branch at this step" },
    branchId: { type: "text", value: "NAME", help: "Name the new branch or, alone, continue one" },
    on: { type: "text", value: "THOUGHT", help: "File the step under this thought of the tree" },
    total: {
      type: "number",
      value: "N",
      help: "Change the estimate of how many steps there will be",
    },
    done: { type: "switch", help: "This step is the conclusion" },
    ...SELECTION,
  },
  examples: [
    "think add --kind hypothesis 'The pool shrank: `max` now reads $PG_POOL_MAX'",
    "think add --refutes 1 'The pool is still 40, so it did not shrink'",
    "think add --branch-from 2 --branch-id demand 'Seen from the demand side'",
    "think add --recaps 1-3 'The pool did not shrink; demand is the suspect'",
    "think add --because 3 --done 'Demand fell'",
  ],
  async run(input, workspace, { stdin }) {
    const warnings: Warning[] = [];
    const { local, outward } = await sortLinks(input, workspace);
    const kind = kindNamed(input.kind ?? "");
    const request: StepRequest = {
      text: acceptText(await textOrStdin(input.text, stdin, "add"), warnings),
      revises: (local.refutes ?? local.revises)?.[0],
      refutes: local.refutes && true,
      kind: input.refutes && !local.refutes ? kindOfRefutation(kind) : kind,
      outward,
      quoted: await quotationLinks(input, workspace),
      branch: input.branchId === undefined
        ? undefined
        : acceptName(input.branchId, "branch name", warnings),
      branchFrom: input.branchFrom,
      because: local.because,
      confirms: local.confirms,
      answers: local.answers,
      amends: local.amends?.[0],
      recaps: input.recaps,
      on: input.on,
      total: input.total,
      done: input.done || undefined,
    };
    // The hook's reminder promised that one call would do.
    const mayStart = isPlain(request) && workspace.sessionState.get("mayStartChain");
    if (
      mayStart && !await workspace.chosen(input)
    ) {
      const { startInStore, newHeader } = await import("../../operations/start_chain.ts");
      await startInStore(
        workspace,
        newHeader(workspace, { goal: "Notes kept before a compaction" }),
        undefined,
      );
    }
    const path = await chainToWrite(workspace, input);
    const quick = isPlain(request) && input.evidence.length === 0 &&
      await addPlainStep(workspace, path, request, warnings);
    if (quick) return jsonLine(quick);
    const { addStep } = await import("../../operations/steps.ts");
    return jsonLine(await addStep(workspace, path, request, input.evidence, warnings));
  },
});
