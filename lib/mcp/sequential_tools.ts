/** `sequentialthinking`, and `resumeThinking` to get it back. */
import { Arguments } from "../base/lenient.ts";
import { BRIEF_BYTES } from "../base/limits.ts";
import { openingSentence } from "../base/text/shorten.ts";
import { LEAST_BUDGET } from "../brief/brief.ts";
import { chainChoice } from "../brief/choice.ts";
import { callerNumber, decideCall, readCall } from "../chain/call.ts";
import { branchNames } from "../chain/chain.ts";
import { reopeningWarning } from "../chain/write_warnings.ts";
import { KINDS } from "../log/kinds.ts";
import { briefOf, offerOfChains } from "../operations/brief.ts";
import { remarksOf } from "../operations/plain_step.ts";
import { readChain } from "../operations/read_chain.ts";
import { relatedTo, relatedToStep } from "../operations/related.ts";
import { withRules } from "../operations/rules.ts";
import { warningsAfter } from "../operations/steps.ts";
import { transactOrStart } from "../operations/transaction.ts";
import { workFor } from "../operations/work.ts";
import { Connection } from "./connection.ts";
import { BOOLEAN, INTEGER, STRING, type Tool } from "./tool.ts";
import { MCP_WORDING } from "./wording.ts";

export const sequentialThinking: Tool = {
  name: "sequentialthinking",
  families: ["sequential"],
  description:
    "Think through a hard problem one step at a time, in a record that survives compaction. " +
    "Thought 1 starts a chain. Revise a thought that proved wrong; branch to try an alternative.",
  fields: {
    thought: { type: "string", description: "Open with a sentence that can stand alone" },
    thoughtNumber: INTEGER,
    totalThoughts: { type: "integer", description: "An estimate" },
    nextThoughtNeeded: { type: "boolean", description: "false concludes" },
    isRevision: BOOLEAN,
    revisesThought: INTEGER,
    branchFromThought: INTEGER,
    branchId: STRING,
    needsMoreThoughts: BOOLEAN,
    kind: { type: "string", enum: [...KINDS] },
    because: { type: "array", items: INTEGER, description: "Thoughts that this one rests on" },
    amends: INTEGER,
    answers: { type: "array", items: INTEGER },
    recaps: { type: "string", description: "Thoughts that this one sums up: 21-35" },
    chain: { type: "string", description: "Id from an earlier result" },
  },
  required: ["thought"],
  isStructured: true,
  async call(args, connection) {
    const call = readCall(args);
    const path = await connection.routeThought(call, args.name("chain"), args.warnings);
    // Looked up before the new chain becomes current, so that it cannot hide the tree.
    const tree = path === undefined
      ? await connection.treeChain().catch(() => undefined)
      : undefined;
    const written = await transactOrStart<"step">(
      connection.workspace,
      path,
      (chain, warnings) => {
        warnings.push(...reopeningWarning(chain, call.concludes));
        return decideCall(chain, call, warnings, connection.briefedUpTo(chain));
      },
      (first) => ({
        goal: openingSentence(first.text),
        goalFrom: 1,
        treeIn: tree?.chain.header.chain,
      }),
    );
    if (path === undefined) connection.started(written.path);
    else connection.wrote(written.path);
    args.warnings.push(...warningsAfter(written));
    const { chain, event } = written;
    const { workspace } = connection;
    const related = path === undefined
      ? await relatedTo(workspace, { query: chain.header.goal, said: "goal", path: written.path })
      : await relatedToStep(workspace, written.path, chain.steps[event.step]);
    return {
      thoughtNumber: callerNumber(event),
      totalThoughts: Math.max(chain.head.total ?? 0, callerNumber(event)),
      nextThoughtNeeded: !call.concludes,
      branches: branchNames(chain),
      thoughtHistoryLength: chain.lastStep,
      chain: chain.header.chain,
      related,
      ...remarksOf(workspace, { ...written, warnings: [] }),
    };
  },
};

export const resumeThinking: Tool = {
  name: "resumeThinking",
  families: ["sequential", "fractal"],
  description:
    "After compaction or a restart, get a brief of your recorded reasoning: what stands, " +
    "is ruled out and is open. Later thoughts continue it.",
  fields: { chain: STRING, budget: { type: "integer", description: "Bytes" } },
  isReadOnly: true,
  async call(args, connection) {
    const budget = Math.max(LEAST_BUDGET, args.count("budget") ?? BRIEF_BYTES);
    await connection.takeRulesNews();
    return withRules(connection.workspace, budget, (left) => resumeBrief(args, connection, left));
  },
};

async function resumeBrief(
  args: Arguments,
  connection: Connection,
  budget: number,
): Promise<string> {
  const { workspace } = connection;
  let path = await connection.named(args.name("chain"), args.warnings);
  if (path === undefined) {
    const open = await connection.openChains();
    if (open.length > 1) {
      const chains = open.slice(0, 5).map(({ chain }) => chain);
      const which = open.length > chains.length
        ? `${open.length} open chains, of which these are the latest`
        : "several open chains";
      return chainChoice(
        `This connection has ${which}:`,
        chains,
        MCP_WORDING.chooseChain({}) + ".",
        budget,
      );
    }
    path = (await connection.lastChain())?.path;
  }
  if (path === undefined) {
    const offer = await offerOfChains(workspace, budget);
    if (offer !== undefined) return offer;
    path = (await workspace.forReading({})).path;
  }
  const log = await readChain(workspace, path);
  connection.resumed(log);
  return briefOf(workspace, log, { budget, work: (await workFor(workspace, log)).work });
}
