import { BRIEF_BYTES } from "../../base/limits.ts";
import { LEAST_BUDGET } from "../../brief/brief.ts";
import { briefOf, offerOfChains } from "../../operations/brief.ts";
import { readChain } from "../../operations/read_chain.ts";
import { defineCommand, SELECTION } from "./command.ts";

export const resume = defineCommand({
  name: "resume",
  summary: "Print a short brief: what stands, what is ruled out, what is open",
  details: "It needs no id. A session with an id and no chain of its own gets a list of the " +
    "project's latest chains instead, since they may be another task's.",
  params: {
    budget: {
      type: "number",
      value: "BYTES",
      least: LEAST_BUDGET,
      help: `The most to print: ${BRIEF_BYTES} unless given, at least ${LEAST_BUDGET}`,
    },
    ...SELECTION,
  },
  examples: ["think resume", "think resume --budget 2000"],
  async run(input, workspace) {
    const budget = input.budget ?? BRIEF_BYTES;
    const chosen = await workspace.chosen(input);
    const offer = chosen ? undefined : await offerOfChains(workspace, budget);
    if (offer !== undefined) return offer;
    const { path } = chosen ?? await workspace.forReading(input);
    return briefOf(workspace, await readChain(workspace, path), { budget });
  },
});
