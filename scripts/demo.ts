/** `deno task demo`: records a short investigation in a scratch folder, and prints its brief. */
import { run } from "../lib/cli/run.ts";
import { shellWord } from "../lib/base/text/wording.ts";
import { realProcess } from "../lib/platform/process.ts";

const COMMANDS = [
  ["new", "Why did checkout get slow?"],
  ["add", "Constraint: do not roll back; the VAT fix must stay live."],
  ["add", "Hypothesis: the deploy shrank the connection pool."],
  ["add", "Decision: raise the pool to 40.", "--because", "2"],
  ["add", "The pool is still 40 in production.", "--refutes", "2"],
  ["add", "Question: what holds connections for so long?"],
  ["resume"],
];

const scratch = Deno.makeTempDirSync({ prefix: "think-demo-" });
try {
  for (const args of COMMANDS) {
    console.log(`$ think ${args.map(shellWord).join(" ")}`);
    const env = (name: string): string | undefined =>
      name === "XDG_STATE_HOME" ? scratch : undefined;
    Deno.exitCode ||= await run(args, { ...realProcess(), env, cwd: () => scratch });
  }
} finally {
  Deno.removeSync(scratch, { recursive: true });
}
