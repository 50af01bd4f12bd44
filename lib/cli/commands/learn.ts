import { ThinkError, usageError } from "../../base/error.ts";
import type { Warning } from "../../base/remedy.ts";
import { acceptText } from "../../base/text/intake.ts";
import { jsonLine } from "../../base/text/safe.ts";
import { kindNamed, kindOfLabel } from "../../log/kinds.ts";
import { scopeOf } from "../../operations/scope.ts";
import { newHeader, startInStore } from "../../operations/start_chain.ts";
import { withProcessLock } from "../../store/process_lock.ts";
import { sessionKey } from "../../store/sessions.ts";
import type { Workspace } from "../../store/workspace.ts";
import { readsTranscripts } from "../../transcripts/known_paths.ts";
import { DATE_FLAGS, defineCommand, type InputOf, type Params } from "./command.ts";
import { citedQuotations, EVIDENCE_FLAG, linkFields } from "./step_links.ts";
import { textOrStdin } from "./text_input.ts";

const NOTE_FLAGS = {
  kind: {
    type: "text",
    value: "KIND",
    choices: ["finding", "decision", "dead-end", "next", "question"],
    help: "What the note is; `next` is work that was left open",
  },
  because: { type: "steps", value: "REF,REF", help: "The quotations that the note rests on" },
  revises: { type: "step", value: "N", help: "The note that this one replaces" },
  refutes: { type: "step", value: "N", help: "The note that this one shows to be wrong" },
  answers: { type: "steps", value: "N,N", help: "Open work that this one settles" },
  evidence: EVIDENCE_FLAG,
} as const satisfies Params;

const NOTE_USAGE = "write `think learn note 'TEXT' --kind finding --because REF,REF`";
const LEARNED_GOAL = "Notes learned from past sessions";

/** Notes may be written in parallel, and their numbers name them only if they share one chain. */
function learnedChain(workspace: Workspace): Promise<{ chain: string; path: string }> {
  return withProcessLock(workspace.places, "learned", async () => {
    const existing = await workspace.learnedChain();
    if (existing) return { chain: existing.header.chain, path: existing.path };
    const header = newHeader(workspace, { goal: LEARNED_GOAL, learned: true });
    const { path } = await startInStore(workspace, header, undefined, { detach: true });
    return { chain: header.chain, path };
  });
}

async function addNote(
  workspace: Workspace,
  typed: string,
  flags: InputOf<typeof NOTE_FLAGS>,
): Promise<object> {
  const warnings: Warning[] = [];
  const text = acceptText(typed, warnings);
  const cited = await citedQuotations(flags, workspace);
  if (cited.length === 0 && flags.evidence.length === 0) {
    throw usageError("a note needs a quotation or --evidence to rest on", NOTE_USAGE);
  }
  const { chain, path } = await learnedChain(workspace);
  const usualKind = flags.revises ? undefined : kindOfLabel(text) ?? "finding";
  const links = await linkFields(
    { ...flags, chain },
    workspace,
    kindNamed(flags.kind ?? "") ?? usualKind,
    cited,
  );
  const saidAt = cited.map(({ at }) => at).sort().at(-1);
  const saidIn = [...new Set(cited.map(({ session }) => sessionKey(session)))].join(" ") ||
    undefined;
  const { addStep } = await import("../../operations/steps.ts");
  const { step, stale, closed } = await addStep(
    workspace,
    path,
    { text, ...links, saidAt, saidIn },
    flags.evidence,
    warnings,
  );
  return { chain, step, stale, closed, warning: workspace.warningOf(warnings) };
}

export const learn = defineCommand({
  name: "learn",
  summary: "Give past sessions to your agent to learn from, and keep its notes",
  details:
    "The skill `/think-learn` runs this. With no ACTION it prints the next batch of unread sessions, of the latest 60.",
  params: {
    action: {
      type: "text",
      positional: true,
      value: "ACTION",
      choices: ["note"],
      help: "Keep a note",
    },
    text: { type: "text", positional: true, value: "TEXT", help: "The note" },
    since: DATE_FLAGS.since,
    done: { type: "text", value: "TOKEN", help: "Mark a batch as read" },
    next: {
      type: "switch",
      help: "Leave out what is already known, which the run's first batch told",
    },
    ...NOTE_FLAGS,
  },
  examples: ["think learn", "think learn --since 2026-01"],
  async run(input, workspace, { stdin }) {
    if (!readsTranscripts(workspace.places)) {
      throw new ThinkError(
        "reading transcripts is turned off",
        "`think setup --transcript` turns it on",
      );
    }
    const hasNoteFlags = input.kind ?? input.because ?? input.revises ?? input.refutes ??
      input.answers ?? input.evidence[0];
    if (input.action ? input.done ?? input.since : hasNoteFlags) {
      throw usageError("a note and a batch take different flags", NOTE_USAGE);
    }
    if (input.action) {
      return jsonLine(
        await addNote(workspace, await textOrStdin(input.text, stdin, "learn note"), input),
      );
    }
    const { finishBatch, nextBatch } = await import("../../operations/learn.ts");
    if (input.done !== undefined) return finishBatch(workspace, input.done);
    return nextBatch(workspace, (await scopeOf(workspace, input)).since, input.next);
  },
});
