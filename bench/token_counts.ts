/** What the 15-step sample costs in tokens (o200k_base), by each way of recording it. */
import { join } from "../lib/platform/path.ts";
import { ROOT } from "../scripts/shell.ts";
import { SAMPLE_CALLS } from "./scenes.ts";
import { quantile } from "./statistics.ts";
import { THINK, type Workbench } from "./workbench.ts";

export interface TokenCounts {
  /** In context on every turn. */
  resident: number;
  /** Loaded once, when it is first used. */
  instructions: number;
  sent: number;
  acknowledgement: number;
  acknowledgements: number;
  /** `undefined` where nothing can be recovered. */
  recovery: number | undefined;
}

type Count = (text: string) => number;

async function counter(): Promise<Count> {
  const { encode } = await import("gpt-tokenizer/encoding/o200k_base");
  return (text) => encode(text).length;
}

function exchange(
  count: Count,
  sent: string[],
  answers: string[],
): Pick<TokenCounts, "sent" | "acknowledgement" | "acknowledgements"> {
  const sum = (texts: string[]): number => texts.reduce((total, text) => total + count(text), 0);
  return {
    sent: sum(sent),
    acknowledgement: quantile(answers.map(count), 0.5),
    acknowledgements: sum(answers),
  };
}

export async function tokensOverMcp(bench: Workbench, command: string[]): Promise<TokenCounts> {
  const count = await counter();
  const server = await bench.serve(command, command.join(" "));
  const listing = (await server.request("tools/list", {})).stdout;
  const answers: string[] = [];
  for (const call of SAMPLE_CALLS) {
    answers.push(
      (await server.request("tools/call", { name: "sequentialthinking", arguments: call })).stdout,
    );
  }
  const brief = listing.includes("resumeThinking")
    ? await server.request("tools/call", { name: "resumeThinking", arguments: {} })
    : undefined;
  await server.close();
  const sent = SAMPLE_CALLS.map((call) => JSON.stringify(call));
  return {
    resident: count(listing),
    instructions: 0,
    ...exchange(count, sent, answers),
    recovery: brief && count(brief.stdout),
  };
}

/** `script` is the sample as shell commands, each run here with its heredoc as stdin. */
export async function tokensOverShell(bench: Workbench, script: string): Promise<TokenCounts> {
  const count = await counter();
  const [, frontmatter = "", body = ""] = Deno.readTextFileSync(join(ROOT, "skill/think/SKILL.md"))
    .split(/^---\n/m);
  const resident = frontmatter.split("\n").filter((line) => /^(name|description):/.test(line)).join(
    "\n",
  );
  const commands = Deno.readTextFileSync(script).split(/^(?=think )/m).slice(1);
  const answers: string[] = [];
  for (const command of commands) {
    answers.push(
      (await bench.run(["sh", "-c", command.replace(/^think/, '"$$0"'), THINK], "tokens")).stdout,
    );
  }
  return {
    resident: count(resident),
    instructions: count(body),
    ...exchange(count, commands, answers),
    recovery: count(await bench.think("tokens", "resume")),
  };
}
