import { usageError } from "../../base/error.ts";
import { BRIEF_BYTES } from "../../base/limits.ts";
import { byteLength } from "../../base/text/shorten.ts";
import { LEAST_BUDGET } from "../../brief/brief.ts";
import { briefOf, briefOfWork, chainsAround, choiceAmong } from "../../operations/brief.ts";
import { readChain } from "../../operations/read_chain.ts";
import { withRules } from "../../operations/rules.ts";
import { workFor } from "../../operations/work.ts";
import type { Work } from "../../session/work.ts";
import { fromWorkingFolder } from "../../store/places.ts";
import type { LogState } from "../../store/reader.ts";
import type { Workspace } from "../../store/workspace.ts";
import { defineCommand, SELECTION } from "./command.ts";

/** A session that has lost nothing needs only a pointer to what came before it. */
const FRESH_START = { bytes: 1200, sessions: 3 };

async function workOn(
  workspace: Workspace,
  log: LogState | undefined,
  named: string | undefined,
): Promise<Work | undefined> {
  const { work, faults } = await workFor(workspace, log, { named });
  if (named) faults.forEach(workspace.context.notice);
  return work;
}

/** `undefined` if the project's last-written chain is a safe guess. */
async function withoutChain(
  workspace: Workspace,
  named: string | undefined,
  budget: number,
  isBudgetGiven: boolean,
): Promise<string | undefined> {
  const { chains, isEnclosing } = await chainsAround(workspace);
  const mayGuess = chains.length > 0 && !workspace.session.variable && !isEnclosing;
  if (mayGuess || workspace.places.unadopted || !workspace.places.project) return undefined;
  const offer = chains.length > 0 ? choiceAmong(workspace, chains, isEnclosing, LEAST_BUDGET) : "";
  const work = await workOn(workspace, undefined, named);
  const isWorkLost = work && (named !== undefined || work.wasCompacted);
  const brief = isWorkLost &&
    briefOfWork(
      workspace,
      work,
      budget > 2 * LEAST_BUDGET ? offer : "",
      isBudgetGiven ? budget : undefined,
    );
  if (brief) return brief;
  const opening = offer || `${workspace.context.wording.startRecording({})}\n`;
  const room = Math.min(budget, FRESH_START.bytes) - byteLength(opening);
  const { latestSessionsText } = await import("../../operations/sessions.ts");
  return opening + await latestSessionsText(workspace, room, FRESH_START.sessions);
}

export const resume = defineCommand({
  name: "resume",
  summary: "Print a short brief: what stands, what is ruled out, what is open",
  details: "It needs no id. It also gives the work so far, from the host's transcript. " +
    "A session with no chain of its own gets a list of the project's latest chains and sessions.",
  params: {
    session: {
      type: "text",
      value: "ID",
      help: "Take up this past session, of any host; the start of its id is enough",
    },
    budget: {
      type: "number",
      value: "BYTES",
      least: LEAST_BUDGET,
      help: `The most to print: ${BRIEF_BYTES} unless given, at least ${LEAST_BUDGET}`,
    },
    transcript: { type: "text", value: "PATH", help: "Read the work so far from this transcript" },
    ...SELECTION,
  },
  examples: ["think resume", "think resume --budget 2000", "think resume --session 4f2a91c0"],
  run: (input, workspace, context) =>
    withRules(workspace, input.budget ?? BRIEF_BYTES, async (budget) => {
      if (input.session !== undefined) {
        if (input.transcript ?? input.chain ?? input.file) {
          throw usageError(
            "--session brings its own transcript and chain",
            "leave out --transcript, --chain and --file",
          );
        }
        return (await import("../../operations/handover.ts")).handover(
          workspace,
          input.session,
          budget,
        );
      }
      const named = input.transcript && fromWorkingFolder(context, input.transcript);
      const chosen = await workspace.chosen(input);
      const text = chosen
        ? undefined
        : await withoutChain(workspace, named, budget, input.budget !== undefined);
      if (text !== undefined) return text;
      const log = await readChain(workspace, (chosen ?? await workspace.forReading(input)).path);
      return briefOf(workspace, log, { budget, work: await workOn(workspace, log, named) });
    }),
});
