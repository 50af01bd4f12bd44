import { BRIEF_BYTES } from "../../base/limits.ts";
import { LEAST_BUDGET } from "../../brief/brief.ts";
import { briefOf, briefOfWork, chainsAround, choiceAmong } from "../../operations/brief.ts";
import { readChain } from "../../operations/read_chain.ts";
import { withRules } from "../../operations/rules.ts";
import { workFor } from "../../operations/work.ts";
import type { Work } from "../../session/work.ts";
import { fromWorkingFolder } from "../../store/places.ts";
import type { LogState } from "../../store/reader.ts";
import { defineCommand, SELECTION } from "./command.ts";

export const resume = defineCommand({
  name: "resume",
  summary: "Print a short brief: what stands, what is ruled out, what is open",
  details:
    "It needs no id. It also gives the work so far, from the host's transcript. A session with an id and no chain of its own gets a list of the " +
    "project's latest chains instead, since they may be another task's.",
  params: {
    budget: {
      type: "number",
      value: "BYTES",
      least: LEAST_BUDGET,
      help: `The most to print: ${BRIEF_BYTES} unless given, at least ${LEAST_BUDGET}`,
    },
    transcript: { type: "text", value: "PATH", help: "Read the work so far from this transcript" },
    ...SELECTION,
  },
  examples: ["think resume", "think resume --budget 2000"],
  run: (input, workspace, context) =>
    withRules(workspace, input.budget ?? BRIEF_BYTES, async (budget) => {
      const named = input.transcript && fromWorkingFolder(context, input.transcript);
      const workOn = async (log: LogState | undefined): Promise<Work | undefined> => {
        const { work, faults = [] } = await workFor(workspace, log, { named });
        if (named) faults.forEach(context.notice);
        return work;
      };
      const chosen = await workspace.chosen(input);
      if (!chosen) {
        const { chains, isEnclosing } = await chainsAround(workspace);
        const mayGuess = chains.length > 0 && !workspace.session.variable && !isEnclosing;
        const offer = chains.length > 0
          ? choiceAmong(workspace, chains, isEnclosing, Math.max(LEAST_BUDGET, budget / 8))
          : "";
        const work = mayGuess || workspace.places.unadopted ? undefined : await workOn(undefined);
        const alone = work &&
          briefOfWork(
            workspace,
            work,
            budget > 2 * LEAST_BUDGET ? offer : "",
            input.budget && budget,
          );
        if (alone || (offer && !mayGuess)) return alone ?? offer;
      }
      const log = await readChain(workspace, (chosen ?? await workspace.forReading(input)).path);
      return briefOf(workspace, log, { budget, work: await workOn(log) });
    }),
});
