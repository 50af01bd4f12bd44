import type { Warning } from "../../base/remedy.ts";
import { acceptName, acceptText } from "../../base/text/intake.ts";
import { jsonLine } from "../../base/text/safe.ts";
import { isPlain, type StepRequest } from "../../chain/request.ts";
import { kindNamed, KINDS } from "../../log/kinds.ts";
import { addPlainStep } from "../../operations/plain_step.ts";
import { chainToWrite } from "../../operations/write_target.ts";
import { defineCommand, SELECTION } from "./command.ts";
import { citedQuotations, EVIDENCE_FLAG, linkFields } from "./step_links.ts";
import { textOrStdin } from "./text_input.ts";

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
      help: "Questions, next items and findings that this step settles",
    },
    recaps: {
      type: "text",
      value: "A-B",
      help: "Earlier steps that this one sums up, and stands for in the brief",
    },
    evidence: EVIDENCE_FLAG,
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
    const cited = await citedQuotations(input, workspace);
    const links = await linkFields(input, workspace, kindNamed(input.kind ?? ""), cited);
    const request: StepRequest = {
      text: acceptText(await textOrStdin(input.text, stdin, "add"), warnings),
      ...links,
      branch: input.branchId === undefined
        ? undefined
        : acceptName(input.branchId, "branch name", warnings),
      branchFrom: input.branchFrom,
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
