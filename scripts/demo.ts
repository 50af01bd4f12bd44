/** `deno task demo`: records a short investigation in a scratch folder, and prints its brief. */
import { shellWord } from "../lib/base/text/wording.ts";
import { run } from "../lib/cli/run.ts";
import { join } from "../lib/platform/path.ts";
import { realProcess } from "../lib/platform/process.ts";

const COMMANDS = [
  ["new", "Why did checkout get slow?"],
  ["add", "Hypothesis: the deploy shrank the connection pool."],
  ["add", "The pool is still 40 in production.", "--refutes", "1"],
  ["resume", "--transcript", "session.jsonl"],
];

/** What the agent went on to do without recording it, in the form of Claude Code's transcript. */
function transcript(cwd: string): string {
  const timestamp = new Date(Date.now() + 60_000).toISOString();
  const record = (type: string, block: object): string =>
    JSON.stringify({ type, cwd, timestamp, message: { content: [block] } }) + "\n";
  const tool = (name: string, input: object, content: string, failed = false): string =>
    record("assistant", { type: "tool_use", id: name, name, input }) +
    record("user", { type: "tool_result", tool_use_id: name, content, is_error: failed });
  return record("user", { type: "text", text: "Don't roll back: the VAT fix must stay live." }) +
    tool("Edit", { file_path: join(cwd, "src/tax/vat.ts") }, "Edited.") +
    tool("Bash", { command: "npm test" }, "Exit code 1\nFAILED vat: batches the lookups", true);
}

const scratch = Deno.makeTempDirSync({ prefix: "think-demo-" });
try {
  Deno.writeTextFileSync(join(scratch, "session.jsonl"), transcript(scratch));
  for (const args of COMMANDS) {
    console.log(`$ think ${args.map(shellWord).join(" ")}`);
    const env = (name: string): string | undefined =>
      name === "XDG_STATE_HOME" ? scratch : undefined;
    Deno.exitCode ||= await run(args, { ...realProcess(), env, cwd: () => scratch });
  }
} finally {
  Deno.removeSync(scratch, { recursive: true });
}
