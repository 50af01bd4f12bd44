/** What the build scripts share: where things are, and running a program. */
import { fileURLToPath } from "node:url";
import { join } from "../lib/platform/path.ts";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const DIST = join(ROOT, "dist");

export interface Ran {
  ok: boolean;
  /** Stdout and stderr together. */
  output: string;
}

/** A program that is not installed counts as one that failed. */
export async function attempt(
  program: string,
  args: string[],
  options: Deno.CommandOptions = {},
): Promise<Ran> {
  try {
    const { success, stdout, stderr } = await new Deno.Command(program, {
      args,
      cwd: ROOT,
      ...options,
    }).output();
    const decoder = new TextDecoder();
    return { ok: success, output: decoder.decode(stdout) + decoder.decode(stderr) };
  } catch (error) {
    return { ok: false, output: `${program}: ${error instanceof Error ? error.message : error}` };
  }
}

export async function mustRun(
  program: string,
  args: string[],
  options?: Deno.CommandOptions,
): Promise<string> {
  const { ok, output } = await attempt(program, args, options);
  if (!ok) throw new Error(`${program} ${args.join(" ")} failed:\n${output}`);
  return output;
}

/** Runs a script's body, and reports a failure as a message rather than a trace. */
export async function script(body: () => Promise<void>): Promise<void> {
  try {
    await body();
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    Deno.exit(1);
  }
}
