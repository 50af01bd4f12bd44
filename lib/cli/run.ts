/** Runs one command line: results to stdout, remarks and errors to stderr, and an exit code. */
import { asThinkError, type ThinkError } from "../base/error.ts";
import { worded } from "../base/remedy.ts";
import { maskCredentials } from "../base/text/credentials.ts";
import { oneLine } from "../base/text/safe.ts";
import { HOSTS, sessionIdsIn } from "../hosts/mod.ts";
import { reuniteChains } from "../operations/reunite.ts";
import type { CommandContext, Process } from "../platform/context.ts";
import { Workspace } from "../store/workspace.ts";
import { VERSION } from "../version.ts";
import type { Result } from "./commands/command.ts";
import { dispatch, withoutAgentFlag } from "./dispatch.ts";
import { parseInput } from "./parse.ts";
import { SHELL_WORDING } from "./wording.ts";

async function execute(args: readonly string[], context: CommandContext): Promise<Result> {
  const invocation = dispatch(args);
  if (invocation.type === "version") return `think ${VERSION} (${context.runtime})\n`;
  if (invocation.type === "overview") return (await import("./help.ts")).overview(invocation.group);
  const command = await invocation.load();
  const input = parseInput(command, invocation.words);
  if (!input) return (await import("./help.ts")).commandHelp(command);
  const workspace = new Workspace(context);
  if (command.name !== "hook") await reuniteChains(workspace);
  if (input.file ?? input.transcript) {
    await (await import("./agent_reach.ts")).requireWithinProject(command.name, input, workspace);
  }
  const result = await command.run(input, workspace, context);
  workspace.backUp();
  return result;
}

async function hintFor({ hint }: ThinkError, context: CommandContext): Promise<string> {
  const isBarred = typeof hint === "object" && hint.do === "allowStore";
  const host = isBarred
    ? HOSTS.find((host) => host.explainReadOnly && host.sessionId(context.env, []))
    : undefined;
  return await host?.explainReadOnly?.(context) ?? worded(hint, SHELL_WORDING);
}

export async function run(given: readonly string[], process: Process): Promise<number> {
  const { args, subagent } = withoutAgentFlag(given);
  const remark = (label: string, text: string): void =>
    process.stderr.write(`${label}: ${oneLine(maskCredentials(text).text)}\n`);
  const context: CommandContext = {
    ...process,
    wording: SHELL_WORDING,
    subagent,
    sessionIds: () => sessionIdsIn(process.env, args),
    notice: (text) => remark("think", text),
  };
  try {
    const result = await execute(args, context);
    const { text, exitCode } = typeof result === "string" ? { text: result, exitCode: 0 } : result;
    process.stdout.write(text);
    return exitCode;
  } catch (thrown) {
    const error = asThinkError(thrown);
    remark("think", error.message);
    remark("hint", await hintFor(error, context));
    // A host shows or acts on a hook's failure, even one in how it was called.
    if (args[0] === "hook") return 0;
    return error.category === "usage" ? 2 : 1;
  }
}
