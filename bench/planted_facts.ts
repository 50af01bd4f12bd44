/** How many planted facts the brief keeps. A scripted agent records them over MCP, among filler. */
import { rangesIn } from "../lib/log/ranges.ts";
import { sampleText } from "./scenes.ts";
import { type Cell, table } from "./table.ts";
import { THINK, Workbench } from "./workbench.ts";

const FACT_KINDS = ["constraint", "dead-end", "next", "decision", "finding"] as const;
type FactKind = typeof FACT_KINDS[number];

const RECAP_BYTES = 800;
const FACT_CODE = /\b[a-z-]+_\d+_\b/g;

/** Of each kind there is about the square root of the chain's length, in all. Findings are commonest. */
function kindAt(step: number, steps: number): FactKind | undefined {
  const spacing = Math.max(1, Math.round(Math.sqrt(steps) / 2));
  if (step % spacing !== 0) return undefined;
  const turn = (step / spacing - 1) % 8;
  return FACT_KINDS[Math.min(turn, FACT_KINDS.length - 1)];
}

function stepText(step: number, kind: FactKind | undefined): string {
  if (!kind) return `Looked at part ${step}. ${sampleText(step).replace(/dead end/i, "so")}`;
  return `The ${kind} about module ${step} is ${kind}_${step}_ and it holds for every region.`;
}

/** It names the facts of its range, the latest first, for as long as it has room. */
function recapText(range: string, facts: readonly string[]): string {
  const codes = facts.filter((code) => {
    const step = Number(/\d+/.exec(code)?.[0]);
    return rangesIn(range).some(([from, to]) => step >= from && step <= to);
  }).reverse();
  const text = `Found ${codes.map((code) => `${code} in its module`).join("; ")}.`;
  return `${text} ${"The rest was routine. ".repeat(40)}`.slice(0, RECAP_BYTES);
}

async function briefAfter(steps: number, obeys: boolean): Promise<[string, string[], number[]]> {
  using bench = new Workbench();
  const server = await bench.serve([THINK, "mcp"]);
  const facts: string[] = [];
  const ordinary: number[] = [];
  async function record(call: object): Promise<{ recap?: string; thoughtHistoryLength: number }> {
    const { stdout } = await server.request("tools/call", {
      name: "sequentialthinking",
      arguments: { ...call, nextThoughtNeeded: true },
    });
    return JSON.parse(stdout);
  }
  for (let count = 1, last = 0; count <= steps; count++) {
    const kind = kindAt(count, steps);
    const thought = stepText(last + 1, kind);
    facts.push(...thought.match(FACT_CODE) ?? []);
    let reply = await record({ thought, kind });
    ordinary.push(reply.thoughtHistoryLength);
    while (obeys && reply.recap) {
      const settled = facts.filter((code) => /^(?:finding|decision)/.test(code));
      reply = await record({ thought: recapText(reply.recap, settled), recaps: reply.recap });
    }
    last = reply.thoughtHistoryLength;
  }
  const { stdout } = await server.request("tools/call", { name: "resumeThinking", arguments: {} });
  await server.close();
  return [stdout, facts, ordinary];
}

/** The most steps in a row that are neither in the brief nor under a recap that is. */
function longestGap(brief: string, steps: readonly number[]): number {
  const ranges = [
    ...brief.matchAll(/^#(\d+)\b/gm),
    ...brief.matchAll(/^#\d+ \([^)]*recaps ([\d,-]+)/gm),
  ].flatMap(([, range = ""]) => rangesIn(range));
  let [longest, run] = [0, 0];
  for (const step of steps) {
    run = ranges.some(([from, to]) => step >= from && step <= to) ? 0 : run + 1;
    longest = Math.max(longest, run);
  }
  return longest;
}

export async function plantedFacts(): Promise<string> {
  const rows: Cell[][] = [];
  for (const steps of [15, 160, 1000]) {
    for (const obeys of [false, true]) {
      const [brief, facts, ordinary] = await briefAfter(steps, obeys);
      const kept = FACT_KINDS.map((kind) => {
        const planted = facts.filter((code) => code.startsWith(kind));
        return `${planted.filter((code) => brief.includes(code)).length} of ${planted.length}`;
      });
      rows.push([steps, obeys ? "yes" : "no", ...kept, longestGap(brief, ordinary)]);
    }
  }
  return table(["steps", "recaps", ...FACT_KINDS, "longest run not represented"], rows);
}
