/** Runs one command line: results to stdout, remarks and errors to stderr, and an exit code. */
import type { Result } from "../commands/command.ts";
import { asThinkError } from "../domain/error.ts";
import { maskCredentials } from "../domain/credentials.ts";
import type { CommandContext, Process } from "../platform/context.ts";
import { oneLine } from "../render/safe.ts";
import { Workspace } from "../store/workspace.ts";
import { VERSION } from "../version.ts";
import { dispatch } from "./dispatch.ts";
import { commandHelp, overview } from "./help.ts";
import { parseInput } from "./parse.ts";

function execute(args: readonly string[], context: CommandContext): Result | Promise<Result> {
  const invocation = dispatch(args);
  if (invocation.type === "version") return `think ${VERSION} (${context.runtime})\n`;
  if (invocation.type === "overview") return overview(invocation.group);
  const { command, words } = invocation;
  const input = parseInput(command, words);
  return input ? command.run(input, new Workspace(context), context) : commandHelp(command);
}

export async function run(args: readonly string[], process: Process): Promise<number> {
  const remark = (label: string, text: string): void =>
    process.stderr.write(`${label}: ${oneLine(maskCredentials(text).text)}\n`);
  try {
    const result = await execute(args, { ...process, notice: (text) => remark("think", text) });
    const { text, exitCode } = typeof result === "string" ? { text: result, exitCode: 0 } : result;
    process.stdout.write(text);
    return exitCode;
  } catch (thrown) {
    const error = asThinkError(thrown);
    remark("think", error.message);
    remark("hint", error.hint);
    // A host shows or acts on a hook's failure, even one in how it was called.
    if (args[0] === "hook") return 0;
    return error.category === "usage" ? 2 : 1;
  }
}
