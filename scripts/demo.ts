/** `deno task demo`: the README's examples, run on two made-up sessions in a scratch folder. */
import { shellWord } from "../lib/base/text/wording.ts";
import { run } from "../lib/cli/run.ts";
import { join } from "../lib/platform/path.ts";
import { realProcess } from "../lib/platform/process.ts";

const scratch = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "think-demo-" }));
const project = join(scratch, "shop");

type Message = [type: "user" | "assistant", block: object];

const user = (text: string): Message => ["user", { type: "text", text }];
const agent = (text: string): Message => ["assistant", { type: "text", text }];

function tool(name: string, input: object, content: string, failed = false): Message[] {
  return [
    ["assistant", { type: "tool_use", id: name, name, input }],
    ["user", { type: "tool_result", tool_use_id: name, content, is_error: failed }],
  ];
}

/** In the form of Claude Code's transcripts. */
function writeSession(path: string, day: string, messages: Message[]): void {
  const lines = messages.map(([type, block]) =>
    JSON.stringify({
      type,
      cwd: project,
      timestamp: `${day}T12:00:00Z`,
      message: { content: [block] },
    }) + "\n"
  );
  Deno.writeTextFileSync(path, lines.join(""));
}

function writeHistory(): void {
  const folder = join(scratch, ".claude", "projects", "shop");
  for (const path of [folder, project]) Deno.mkdirSync(path, { recursive: true });
  writeSession(join(folder, "first.jsonl"), "2026-03-02", [
    user("Make the cart survive a restart."),
    agent("I dropped Redis: it evicts carts under memory pressure. They are in Postgres now."),
    user("Open the pull request as a draft."),
  ]);
  writeSession(join(folder, "second.jsonl"), "2026-03-09", [
    user("Drafts only for pull requests, please."),
  ]);
  writeSession(join(project, "session.jsonl"), "2026-03-10", [
    user("Speed up checkout. Don't roll back: the VAT fix must stay live."),
    ...tool("Edit", { file_path: join(project, "src/tax/vat.ts") }, "Edited."),
    ...tool("Bash", { command: "npm test" }, "Exit code 1\nFAILED vat: batches the lookups", true),
  ]);
}

async function think(...args: string[]): Promise<string> {
  let output = "";
  const stdout = { isTerminal: () => false, write: (text: string) => void (output += text) };
  const env = (name: string): string | undefined =>
    name === "HOME" || name === "USERPROFILE" ? scratch : undefined;
  Deno.exitCode ||= await run(args, { ...realProcess(), env, stdout, cwd: () => project });
  return output;
}

async function show(...commands: string[][]): Promise<void> {
  for (const args of commands) {
    console.log(`$ think ${args.map(shellWord).join(" ")}\n${(await think(...args)).trimEnd()}`);
  }
  console.log();
}

/** What the host's model does under `/think-learn`. */
async function learn(): Promise<void> {
  const references = (await think("learn")).match(/^\w+@\w+(?= .*draft)/gim) ?? [];
  await think("rules", "propose", "Open pull requests as drafts.", "--because", references.join());
}

try {
  writeHistory();
  await learn();
  await show(["rules", "suggest"]);
  await show(["recall", "why not redis?"]);
  await show(["resume", "--transcript", "session.jsonl"]);
  await show(
    ["new", "Why did checkout get slow?"],
    ["add", "Hypothesis: the pool shrank."],
    ["add", "Raise the pool.", "--because", "1"],
    ["add", "The pool is still 40.", "--refutes", "1"],
  );
  await show(
    ["fractal", "breakdown", "Speed it up", "--into", "Find the slow call", "--into", "Fix it"],
    ["fractal", "done", "t1.1", "It is the VAT lookup."],
    ["fractal", "tree"],
  );
} finally {
  Deno.removeSync(scratch, { recursive: true });
}
